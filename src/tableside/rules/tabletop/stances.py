"""Hiding and overwatch, in the modes that have them."""

from collections.abc import Iterable, Iterator

from tableside.engine.hooks import DUE, Due
from tableside.engine.ruleset import Action
from tableside.engine.state import MODEL
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.tabletop.base import (
    CHARGED,
    FELL_SHORT,
    HIDDEN,
    HIDE,
    MOVED,
    MOVEMENT,
    OVERWATCH,
    RAN,
    RULES,
    WAITING,
    WATCH,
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


def _why_no_hiding(view: View, model: str) -> str | None:
    if view.has(model, HIDDEN):
        return f"{view.name(model)} is already hidden"
    return cannot(view, model, HIDE, MOVEMENT)


@RULES.action(
    Action("hide", "Hide", "skirmish.hide", "i", (MODEL,), True, why_not=_why_no_hiding,
           exists=_has_stances, weight=0.04, hint="hide")
)  # fmt: skip
def hide(table: Table, models: tuple[str, ...]) -> None:
    table.mark(models, HIDDEN)
    table.log("skirmish.hide", f"{who(table, models)}: hidden", models)


def _why_not_found(view: View, model: str) -> str | None:
    return None if view.has(model, HIDDEN) else f"{view.name(model)} is not hidden"


@RULES.action(
    Action("found", "Found, or leaves cover", "skirmish.hide", "i", (MODEL,), True,
           why_not=_why_not_found, exists=_has_stances, weight=0.1, hint="found")
)  # fmt: skip
def found(table: Table, models: tuple[str, ...]) -> None:
    table.unmark(models, HIDDEN)
    table.log("skirmish.hide", f"{who(table, models)}: no longer hidden", models)


def _why_no_overwatch(view: View, model: str) -> str | None:
    if why := cannot(view, model, WATCH, MOVEMENT):
        return why
    moves = {mark.id for mark in (MOVED, RAN, CHARGED, FELL_SHORT)}
    side = view.side_of(model)
    if any(view.side_of(id) == side and moves & set(own) for id, own in view.game.marks.items()):
        return f"Overwatch is declared before any model moves ({view.cite('skirmish.move-order')})"
    return None


@RULES.action(
    Action("overwatch", "Go on overwatch", "skirmish.overwatch", "o", (MODEL,), True,
           why_not=_why_no_overwatch, exists=_has_stances, weight=0.1, hint="overwatch")
)  # fmt: skip
def overwatch(table: Table, models: tuple[str, ...]) -> None:
    table.mark(models, OVERWATCH)
    if table.is_turn_of(models[0]):
        table.mark(models, WAITING)
    table.log("skirmish.overwatch", f"{who(table, models)}: on overwatch", models)


@RULES.on(DUE)
def _watchers(view: View) -> Iterator[Due]:
    watching = [id for id, marks in view.game.marks.items() if OVERWATCH.id in marks]
    if ready := tuple(id for id in watching if not view.is_turn_of(id) and view.models(id)):
        yield Due("skirmish.overwatch", f"May fire at any time: {who(view, ready)}")
