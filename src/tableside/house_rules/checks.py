"""Hazards in play: starting, checking and ending them."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from attrs import evolve

from tableside.engine.dice import parse_dice
from tableside.engine.hooks import Moment
from tableside.engine.messages import say
from tableside.engine.questions import Pick
from tableside.engine.ruleset import Action, Stage
from tableside.engine.table import Table
from tableside.engine.text import MAX_DICE
from tableside.engine.view import View
from tableside.house_rules.effects import NEXT_CHECK, Status
from tableside.house_rules.hazards import Hazard, When
from tableside.house_rules.state import (
    HOUSE_RULE,
    RULES,
    Running,
    checked_at,
    house_of,
    in_play,
    put_running,
    running,
    touches,
    unused,
)
from tableside.rules.addons.cadence.events import EVENTS, Event, submenus
from tableside.rules.tabletop.base import EDITION_PLAYED, OVERWATCH, Deed
from tableside.rules.tabletop.blows import hit

_PHASES = {
    "movement": When.MOVEMENT,
    "driving": When.MOVEMENT,
    "shooting": When.SHOOTING,
    "combat": When.COMBAT,
    "assault": When.COMBAT,
    "hand-to-hand": When.COMBAT,
}
_MOST_NAMED = 4


def comes_round(view: View, when: When) -> bool:
    """A chase, for one, has no combat phase."""
    return when not in _PHASES.values() or any(_PHASES.get(it.id) is when for it in view.phases)


# Starting and ending


def start(id: str, table: Table) -> None:
    put_running(table, id, running(table).get(id, Running()))


def end(id: str, table: Table) -> None:
    if id in running(table):
        _lift(table, house_of(table).hazards[id], list(table.game.models))
        put_running(table, id, None)


def _in_force(id: str, view: View) -> bool:
    return id in running(view)


@RULES.at(Moment.NEW_GAME, "begin", order=-200)
def begin(table: Table) -> None:
    house = house_of(table)
    table.log(HOUSE_RULE, say("House rules: {house}", house=house.name))
    if idle := unused(table):
        table.log(HOUSE_RULE, idle)
    for id, hazard in house.hazards.items():
        if house.starts_in_play(hazard):
            start(id, table)


@RULES.on(EVENTS)
def _events(view: View) -> Iterator[Event]:
    for id, it in house_of(view).hazards.items():
        yield Event(
            id, it.rule, it.title, partial(_in_force, id), partial(start, id), partial(end, id)
        )


def _has_no_other_menu(view: View) -> bool:
    # The add-on lists every event, these included, in menus of its own.
    return bool(house_of(view).hazards) and "conditions" not in view.game.addons


@RULES.action(
    Action(
        id="switch",
        label=say("Start or end a hazard"),
        rule=HOUSE_RULE,
        key="H",
        stage=Stage.SETUP | Stage.PLAY,
        exists=_has_no_other_menu,
        weight=0.002,
        rare=True,
    )
)
def switch(table: Table, things: tuple[str, ...]) -> None:
    hazards = house_of(table).hazards
    labels = {
        id: f"{'End' if id in running(table) else 'Start'}: {hazard.title}"
        for id, hazard in hazards.items()
    }
    labels |= {id: it.label for id, it in submenus(table).items()}
    id = table.choose(HOUSE_RULE, say("Which hazard?"), labels)
    if submenu := submenus(table).get(id):
        table.queue(submenu.open, ())
        return
    ending = id in running(table)
    (end if ending else start)(id, table)
    verb = "ended" if ending else "started"
    table.log(
        hazards[id].rule,
        say("{hazards}: {verb} by the players", hazards=hazards[id].title, verb=verb),
    )


# Checking


def _due(table: Table, when: When | None) -> None:
    for hazard in in_play(table):
        if hazard.table and checked_at(table, hazard) is when:
            whole = not hazard.each or when in (When.ROUND_START, When.ROUND_END)
            table.queue(check, hazard.id, "" if whole else table.clock.actor)


for _moment, _when in (
    (Moment.ROUND_START, When.ROUND_START),
    (Moment.TURN_START, When.TURN_START),
    (Moment.TURN_END, When.TURN_END),
    (Moment.ROUND_END, When.ROUND_END),
):
    RULES.at(_moment, _when.replace(" ", "-"), order=-40)(partial(_due, when=_when))


@RULES.at(Moment.PHASE_START, "phase", order=-40)
def phase_begins(table: Table) -> None:
    _due(table, _PHASES.get(table.clock.phase))


@RULES.task("check")
def check(table: Table, id: str, actor: str) -> None:
    """With an actor, only its models are checked."""
    if id not in running(table):
        return
    hazard = house_of(table).hazards[id]
    if hazard.each:
        _check_each(table, hazard, actor)
        return
    (row,) = table.look_up(id, hazard.title, chore=True)
    if id not in running(table):
        return
    effect = hazard.effects[row.id]
    _lift(table, hazard, list(table.game.models))
    put_running(table, id, evolve(running(table)[id], row=row.id))
    table.log(hazard.rule, f"{hazard.title}, {effect.under(row.id)}")
    if effect.hit or effect.status or (hazard.who and effect.modifiers):
        table.queue(fall_on_the_table, id, row.id)
    elif effect.ends:
        end(id, table)


@RULES.task("fall")
def fall_on_the_table(table: Table, id: str, row: str) -> None:
    hazard = house_of(table).hazards[id]
    _apply(table, hazard, dict.fromkeys(_reached(table, hazard, ""), row))
    if hazard.effects[row].ends:
        end(id, table)


def _check_each(table: Table, hazard: Hazard, actor: str) -> None:
    reached = _reached(table, hazard, actor)
    if hazard.table and hazard.id in running(table):
        _lift(table, hazard, table.models(actor))
        for models in _batches(reached, MAX_DICE // len(parse_dice(hazard.table.dice)[0])):
            table.queue(roll_for_each, hazard.id, actor, models)


def _batches(models: tuple[str, ...], size: int) -> Iterator[tuple[str, ...]]:
    """One roll has a limit on its dice, which a large game must not trip over."""
    return (models[n : n + size] for n in range(0, len(models), size))


@RULES.task("roll-for-each")
def roll_for_each(table: Table, id: str, actor: str, reached: tuple[str, ...]) -> None:
    hazard = house_of(table).hazards[id]
    models = tuple(model for model in reached if table.models(model))
    if id not in running(table):
        return
    rows = table.look_up(
        id,
        f"{hazard.title}: {_whom(table, models)}",
        about=models,
        times=len(models),
        each=len(models) > 1,
        side=table.side_of(actor),
        chore=True,
    )
    if id not in running(table):
        return
    fallen = {model: row.id for model, row in zip(models, rows, strict=True)}
    told = [
        f"{_whom(table, [m for m in fallen if fallen[m] == row])}, {effect.under(row)}"
        for row, effect in hazard.effects.items()
        if row in fallen.values() and (effect.reminder or any(effect.words()))
    ]
    if models:
        table.log(hazard.rule, f"{hazard.title}: {'; '.join(told) or 'no effect'}", models)
    _apply(table, hazard, fallen)
    if any(hazard.effects[row].ends for row in fallen.values()):
        end(id, table)


def _reached(table: Table, hazard: Hazard, actor: str) -> tuple[str, ...]:
    models = tuple(model for model in table.models(actor) if touches(table, hazard, model))
    if not hazard.who or hazard.id not in running(table):
        return models
    likely = tuple(model for model in running(table)[hazard.id].exposed if model in models)
    text = f"{hazard.title}. {hazard.who}"
    picked = table.pick(Pick(hazard.rule, text, options=models, likely=likely))
    if state := running(table).get(hazard.id):
        others = tuple(model for model in state.exposed if model not in models)
        put_running(table, hazard.id, evolve(state, exposed=(*others, *picked)))
    return picked


def _lift(table: Table, hazard: Hazard, models: Sequence[str]) -> None:
    """Take from models what lasts only until the hazard's next check."""
    state, lifted = running(table)[hazard.id], set(models)
    rows = {model: row for model, row in state.rows.items() if model not in lifted}
    put_running(table, hazard.id, evolve(state, rows=rows))
    for row, effect in hazard.effects.items():
        if (status := effect.status) and status.until == NEXT_CHECK:
            had = (model for model in models if state.rows.get(model) == row)
            table.unmark([it for it in had if not _still_given(table, it, status)], status.mark)


def _still_given(view: View, model: str, status: Status) -> bool:
    """Two hazards may give the same status."""
    effects = (it.effects.get(running(view)[it.id].rows.get(model, "")) for it in in_play(view))
    return any(effect and effect.status == status for effect in effects)


def _apply(table: Table, hazard: Hazard, fallen: Mapping[str, str]) -> None:
    if not (state := running(table).get(hazard.id)):
        return
    put_running(table, hazard.id, evolve(state, rows=state.rows | dict(fallen)))
    for row, effect in hazard.effects.items():
        models = tuple(model for model in fallen if fallen[model] == row and table.models(model))
        if models and effect.status:
            table.mark(models, effect.status.mark)
            if Deed.SHOOT in effect.status.forbids:
                table.unmark(models, OVERWATCH)
            if not hazard.each:
                table.log(hazard.rule, f"{_whom(table, models)}: {effect.status.id}", models)
        if models and effect.hit:
            table.queue(strike, hazard.id, effect.hit, models)


@RULES.task("strike")
def strike(table: Table, id: str, dice: str, models: tuple[str, ...]) -> None:
    hazard = house_of(table).hazards[id]
    strength = table.roll_dice(
        hazard.rule, say("{hazard}: the Strength of the hit", hazard=hazard.title), dice
    )
    text = say(
        "{hazard} hits {whom} at S{strength}",
        hazard=hazard.title,
        whom=_whom(table, models),
        strength=strength,
    )
    if not table.hooked(EDITION_PLAYED):
        table.log(hazard.rule, say("{text}: the referee says what that does", text=text), models)
        return
    if not hazard.each or not dice.isdigit():
        table.log(hazard.rule, text, models)
    for batch in _batches(models, MAX_DICE):
        hit(table, batch, strength)


def _whom(view: View, models: Sequence[str]) -> str:
    return view.names(models) if len(models) <= _MOST_NAMED else f"{len(models)} models"
