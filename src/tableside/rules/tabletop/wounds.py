"""Losing wounds. A guided attack and a recorded result both end here."""

from collections import Counter
from collections.abc import Iterable
from itertools import cycle
from typing import NamedTuple

from tableside.engine.messages import Message, listed, say
from tableside.engine.questions import Field, Form, Pick, choice
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import counted, whole_number
from tableside.engine.view import View
from tableside.rules.core.forces import troopers_first
from tableside.rules.core.stats import ask_for_stats, has_trait, wounds_left
from tableside.rules.tabletop.base import OVERWATCH, REACTED, RULES, TurnPhase, edition_of, exposed
from tableside.rules.tabletop.hooks import LAST_WOUND, LOST_WOUNDS, REMOVED, Cause, Harm, Loss

_MOST_RECORDED = 200


class Wound(NamedTuple):
    """One unsaved wound on a model or a unit."""

    target: str
    damage: int = 1
    overwhelming: bool = False


def _why_no_wound(view: View, thing: str) -> Message | None:
    return None if view.models(thing) else say("{name} is out", name=view.name(thing))


@RULES.action(
    Action(
        id="wound",
        label=say("Record wounds"),
        rule="core.record",
        key="w",
        on=(Kind.MODEL, Kind.UNIT),
        many=True,
        why_not=_why_no_wound,
        weight=0.004,
        rare=True,
        hint=say("wound"),
    )
)
def record_wounds(table: Table, things: tuple[str, ...]) -> None:
    by_phase = {TurnPhase.SHOOTING: Cause.SHOT, edition_of(table).combat_phase: Cause.COMBAT}
    otherwise = Cause.SHOT if table.marked(REACTED) else Cause.HAZARD
    likely = by_phase.get(table.clock.phase, otherwise).value
    fields = (
        Field("wounds", say("Wounds"), "1", hint=say("a number, or all")),
        choice("cause", say("Cause"), list(map(str, Cause)), likely),
    )
    text = f"Wounds lost by {'each of ' if len(things) > 1 else ''}{table.names(things)}"
    form = table.fill_in(Form("core.record", text, things, fields=fields, inline=True))
    cause = Cause(form["cause"])
    every = form["wounds"].casefold() == "all"
    count = 1 if every else whole_number(form["wounds"], say("Wounds"), 1, _MOST_RECORDED)
    wounds = [Wound(thing, 1, every or cause is Cause.KILLED) for thing in things] * count
    if cause is Cause.SHOT:
        table.unmark(things, OVERWATCH)
    table.queue(allocate, "core.record", tuple(wounds), cause)


@RULES.task("allocate")
def allocate(table: Table, rule: str, wounds: tuple[Wound, ...], cause: Cause) -> None:
    """Wounds on a unit fall on its ordinary troopers, unless the owner picks others."""
    placed = []
    for target in dict.fromkeys(wound.target for wound in wounds):
        own = [wound for wound in wounds if wound.target == target]
        placed += _spread(table, rule, target, own) if target in table.game.units else own
    harms: dict[str, Harm] = {}
    for model, damage, overwhelming in placed:
        harm = harms.get(model, Harm(model, 0))
        harms[model] = Harm(
            model, harm.wounds + (0 if overwhelming else damage), harm.overwhelming + overwhelming
        )
    table.queue(lose_wounds, Loss(rule, tuple(harms.values()), cause))


def _spread(table: Table, rule: str, unit: str, wounds: list[Wound]) -> list[Wound]:
    ask_for_stats(table, table.models(unit), "W")
    order = troopers_first(table, exposed(table, unit) or table.models(unit))
    likely = tuple(dict.fromkeys(wound.target for wound in _fill(table, order, wounds)))
    alike = all(table.model(id) == table.model(order[0]) for id in order)
    if len(likely) < len(order) and not alike:
        text = f"Who in {table.name(unit)} takes the {counted(len(wounds), 'wound')}?"
        question = Pick(rule, text, (unit,), options=tuple(order), likely=likely, most=len(wounds))
        picked = table.pick(question)
        order = [*picked, *(id for id in order if id not in picked)]
    return _fill(table, order, wounds)


def _fill(view: View, order: list[str], wounds: list[Wound]) -> list[Wound]:
    """Each model in turn takes wounds until it has none left."""
    placed: list[Wound] = []
    for model in order:
        left = wounds_left(view, model) or 1
        while left > 0 and len(placed) < len(wounds):
            placed.append(wounds[len(placed)]._replace(target=model))
            left -= left if placed[-1].overwhelming else placed[-1].damage
    spare = zip(wounds[len(placed) :], cycle(order))
    return placed + [wound._replace(target=model) for wound, model in spare]


@RULES.task("lose-wounds")
def lose_wounds(table: Table, loss: Loss) -> None:
    """The way in for anything that costs wounds without a roll to wound or a save."""
    victims = [harm.model for harm in loss.harms if table.models(harm.model)]
    if loss.cause is Cause.KILLED:
        remove(table, loss.rule, victims, "killed outright")
        return
    ask_for_stats(table, (m for m in victims if not has_trait(table, m, "vehicle")), "W")
    lost, last = [], []
    for model, wounds, overwhelming in loss.harms:
        left = wounds_left(table, model)
        if not table.models(model):
            continue
        if left is None and overwhelming:
            remove(table, loss.rule, [model], "destroyed")
            continue
        if left is None:
            text = say(
                "{model} is damaged: note it with e, or destroy it with w and all",
                model=table.name(model),
            )
            table.log(loss.rule, text, [model])
            continue
        beyond = overwhelming + max(0, wounds - max(0, left - 1))
        taken = left if overwhelming else min(left, wounds)
        table.change_model(model, lost=table.model(model).lost + taken)
        lost.append(Harm(model, max(taken, wounds + overwhelming)))
        if beyond:
            last.append(Harm(model, beyond))
    if not lost:
        return
    injuries = bool(table.hooked(LAST_WOUND))
    told = [h for h in lost if injuries or wounds_left(table, h.model)]
    if told:
        parts = (f"{table.name(h.model)} loses {counted(h.wounds, 'wound')}" for h in told)
        table.log(loss.rule, f"{listed(parts)} ({loss.cause})", (h.model for h in told))
    # Listeners to the loss see the models before they fall, yet their work runs after the fall.
    if last:
        table.queue(fall, loss.rule, tuple(last))
    table.emit(LOST_WOUNDS, loss._replace(harms=tuple(lost)))


@RULES.task("fall")
def fall(table: Table, rule: str, harms: tuple[Harm, ...]) -> None:
    if table.hooked(LAST_WOUND):
        table.emit(LAST_WOUND, harms)
    else:
        remove(table, rule, (harm.model for harm in harms), "removed")


def _by_unit(view: View, models: tuple[str, ...]) -> str:
    """Where a unit is one line, its like models are counted and not named."""
    alike = Counter((view.head_of(model), view.bare_name(model)) for model in models)
    parts = []
    for head in dict.fromkeys(head for head, _ in alike):
        own = [f"{n} x {name}" if n > 1 else name for (it, name), n in alike.items() if it == head]
        parts.append(view.name(head) if head in models else f"{listed(own)} of {view.name(head)}")
    return listed(parts)


def remove(table: Table, rule: str, models: Iterable[str], how: str) -> None:
    """Take models off the table, with no injury roll."""
    gone = tuple(model for model in dict.fromkeys(models) if table.models(model))
    if not gone:
        return
    for model in gone:
        table.change_model(model, out=True)
    table.change(marks={id: marks for id, marks in table.game.marks.items() if id not in gone})
    many = say(
        "{gone} models {how}: {by_unit}", gone=len(gone), how=how, by_unit=_by_unit(table, gone)
    )
    table.log(
        rule,
        many if len(gone) > 1 else say("{gone} is {how}", gone=table.name(gone[0]), how=how),
        gone,
    )
    table.emit(REMOVED, gone)
