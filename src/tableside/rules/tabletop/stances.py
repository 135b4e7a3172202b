"""Hiding and overwatch, in the modes that have them."""

from collections.abc import Iterable, Iterator

from tableside.engine.hooks import DUE, Due
from tableside.engine.messages import Message, say
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.tabletop.base import (
    CHARGED,
    FELL_SHORT,
    HIDDEN,
    MOVED,
    OVERWATCH,
    RAN,
    RULES,
    WAITING,
    Deed,
    TurnPhase,
    cannot,
    edition_of,
)
from tableside.rules.tabletop.hooks import LAID_LOW
from tableside.rules.tabletop.moving import who


def _has_stances(view: View) -> bool:
    return edition_of(view).stances


def disturb(table: Table, models: Iterable[str]) -> None:
    """Falling, or being thrown, trapped, possessed or attacked by a creature."""
    table.unmark(models, HIDDEN, OVERWATCH)


@RULES.on(LAID_LOW)
def _laid_low(table: Table, models: tuple[str, ...]) -> None:
    disturb(table, models)


def _why_no_hiding(view: View, model: str) -> Message | None:
    if view.has(model, HIDDEN):
        return say("{model} is already hidden", model=view.name(model))
    return cannot(view, model, Deed.HIDE, TurnPhase.MOVEMENT)


@RULES.action(
    Action(
        id="hide",
        label=say("Hide"),
        rule="skirmish.hide",
        key="i",
        on=(Kind.MODEL,),
        many=True,
        why_not=_why_no_hiding,
        exists=_has_stances,
        weight=0.04,
        hint=say("hide"),
    )
)
def hide(table: Table, models: tuple[str, ...]) -> None:
    table.mark(models, HIDDEN)
    table.log("skirmish.hide", say("{who}: hidden", who=who(table, models)), models)


def _why_not_found(view: View, model: str) -> Message | None:
    return None if view.has(model, HIDDEN) else say("{model} is not hidden", model=view.name(model))


@RULES.action(
    Action(
        id="found",
        label=say("Found, or leaves cover"),
        rule="skirmish.hide",
        key="i",
        on=(Kind.MODEL,),
        many=True,
        why_not=_why_not_found,
        exists=_has_stances,
        weight=0.1,
        hint=say("found"),
    )
)
def found(table: Table, models: tuple[str, ...]) -> None:
    table.unmark(models, HIDDEN)
    table.log("skirmish.hide", say("{who}: no longer hidden", who=who(table, models)), models)


def _why_no_overwatch(view: View, model: str) -> Message | None:
    if why := cannot(view, model, Deed.WATCH, TurnPhase.MOVEMENT):
        return why
    moves = {mark.id for mark in (MOVED, RAN, CHARGED, FELL_SHORT)}
    side = view.side_of(model)
    if any(view.side_of(id) == side and moves & set(own) for id, own in view.game.marks.items()):
        return say(
            "Overwatch is declared before any model moves ({cite})",
            cite=view.cite("skirmish.move-order"),
        )
    return None


@RULES.action(
    Action(
        id="overwatch",
        label=say("Go on overwatch"),
        rule="skirmish.overwatch",
        key="o",
        on=(Kind.MODEL,),
        many=True,
        why_not=_why_no_overwatch,
        exists=_has_stances,
        weight=0.1,
        hint=say("overwatch"),
    )
)
def overwatch(table: Table, models: tuple[str, ...]) -> None:
    table.mark(models, OVERWATCH)
    if table.is_turn_of(models[0]):
        table.mark(models, WAITING)
    table.log("skirmish.overwatch", say("{who}: on overwatch", who=who(table, models)), models)


@RULES.on(DUE)
def _watchers(view: View) -> Iterator[Due]:
    watching = [id for id, marks in view.game.marks.items() if OVERWATCH.id in marks]
    if ready := tuple(id for id in watching if not view.is_turn_of(id) and view.models(id)):
        yield Due("skirmish.overwatch", say("May fire at any time: {who}", who=who(view, ready)))
