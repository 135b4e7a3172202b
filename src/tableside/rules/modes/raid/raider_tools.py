"""The raider tools that the player chooses when to play, and the camouflage."""

from collections.abc import Iterator

from attrs import evolve

from tableside.engine.hooks import Moment
from tableside.engine.messages import Message, say
from tableside.engine.questions import Pick, YesNo
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core import hooks
from tableside.rules.modes.raid.base import (
    BRUTES,
    RAIDERS,
    RULES,
    Turn,
    change_turn,
    is_now,
    is_raider,
    note,
    squads,
)
from tableside.rules.modes.raid.control import (
    Control,
    switch,
    switchable,
    untested,
    why_stuck,
    why_unsettled,
)
from tableside.rules.modes.raid.sirens import change_sirens, sirens
from tableside.rules.modes.raid.spotting import look_around, sound
from tableside.rules.modes.raid.tools import Tools, change_tools, figure, held, optional, spend
from tableside.rules.tabletop.base import CHARGED, FIRED, FOUGHT, MOVED, TurnPhase
from tableside.rules.tabletop.hooks import HAVE_MOVED, SHELTERS, Shelter

_FIRST = 100


def _why_no_change(view: View) -> Message | None:
    return say("The guard changes only while there are no sirens") if sirens(view) else None


@RULES.action(optional("changing-guard", "Change the guard", "G", _why_no_change))
def change_the_guard(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "changing-guard")
    switch(table, "tool.changing-guard", tuple(switchable(table)), "The guard changes. ")


def _why_no_jamming(view: View) -> Message | None:
    return None if sirens(view) else say("There is no siren to jam")


@RULES.action(optional("jammer", "Use the jammer", "J", _why_no_jamming))
def jam(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "jammer")
    dice = figure(table, "jammer", "dice")
    lost = table.roll_dice("tool.jammer", say("How many sirens are jammed?"), dice, side=RAIDERS)
    change_sirens(table, "tool.jammer", -lost, "The jammer")


def _distractible(view: View) -> tuple[str, ...]:
    return tuple(squad for squad in squads(view) if not why_stuck(view, squad))


def _why_no_distraction(view: View) -> Message | None:
    if sirens(view) >= (most := figure(view, "distraction", "below")):
        return say("A distraction needs fewer than {most} sirens", most=most)
    return why_unsettled(view) or (None if _distractible(view) else say("No squad is left to move"))


@RULES.action(optional("distraction", "Cause a distraction", "X", _why_no_distraction))
def distract(table: Table, things: tuple[str, ...]) -> None:
    rule, inches = "tool.distraction", figure(table, "distraction", "inches")
    spend(table, "distraction")
    dice = figure(table, "distraction", "dice")
    rolled = table.roll_dice(rule, say("How many squads are distracted?"), dice, side=RAIDERS)
    table.log(rule, f"The distraction draws {counted(rolled, 'squad')}")
    options = _distractible(table)
    count = min(rolled, len(options))
    text = f"The brute player picks {counted(count, 'squad')} for the raider player to move"
    moved = table.pick(Pick(rule, text, options=options, least=count, most=count))
    table.mark(moved, MOVED)
    table.log(
        rule,
        say(
            'Distraction: the raider player moves {moved} {inches}"',
            moved=table.names(moved),
            inches=inches,
        ),
        moved,
    )
    table.emit(HAVE_MOVED, tuple(model for squad in moved for model in table.models(squad)))
    table.queue(look_around)


def _why_no_test_ahead(view: View) -> Message | None:
    return why_unsettled(view) or (
        None if untested(view) else say("No control test is left this turn")
    )


@RULES.action(optional("spanner", "Throw a spanner in the works", "N", _why_no_test_ahead))
def throw_spanner(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "spanner")
    control = table.piece(Control)
    bonus = control.spanners + figure(table, "spanner", "bonus")
    table.put(evolve(control, spanners=bonus))
    table.log(
        "tool.spanner",
        say(
            "A spanner: the raider player has {bonus} in the next control test", bonus=f"{bonus:+}"
        ),
    )


@RULES.action(optional("dampers", "Use the dampers", "M", _why_no_test_ahead))
def damp(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "dampers")
    note(table, "tools", "dampers")
    fixed = figure(table, "dampers", "counts-as")
    table.log(
        "tool.dampers",
        say("Dampers: this turn the raider player's control rolls are {fixed}", fixed=fixed),
    )


def _why_no_smoke(view: View) -> Message | None:
    if view.clock.side == BRUTES and view.clock.phase != TurnPhase.MOVEMENT:
        return None
    return say("Smoke is thrown after the brute movement phase")


@RULES.action(optional("smoke", "Throw smoke", "S", _why_no_smoke))
def throw_smoke(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "smoke")
    note(table, "tools", "smoke")
    save = figure(table, "smoke", "save")
    table.log(
        "tool.smoke",
        say("Smoke: the raiders have a {save}+ cover save until their next turn", save=save),
    )


@RULES.on(SHELTERS)
def _smoke(view: View, target: str) -> Iterator[Shelter]:
    if is_raider(view, target) and "smoke" in view.piece(Turn).tools:
        yield Shelter("smoke grenades", figure(view, "smoke", "save"), certain=True)


def _why_no_rush(view: View) -> Message | None:
    return (
        None
        if is_now(view, RAIDERS, TurnPhase.ASSAULT)
        else say("That is for the raiders' assault phase")
    )


@RULES.action(optional("charge", "Sound the charge", "Z", _why_no_rush))
def sound_the_charge(table: Table, things: tuple[str, ...]) -> None:
    spend(table, "charge")
    dice = figure(table, "charge", "dice")
    bonus = table.roll_dice(
        "tool.charge", say("How much further do they charge?"), dice, side=RAIDERS
    )
    note(table, "tools", "charge")
    change_turn(table, charge_bonus=bonus)
    table.log(
        "tool.charge",
        say('This turn the raiders charge {bonus}" further and strike first', bonus=bonus),
    )
    sound(table, "tool.charge", "The war cry")


@RULES.on(hooks.CHARGE)
def _further(view: View, case: Case) -> Iterator[Term]:
    if is_raider(view, case.subject):
        yield Term(say("the charge tool"), view.piece(Turn).charge_bonus)


@RULES.on(hooks.STRIKE_ORDER)
def _first(view: View, case: Case) -> Iterator[Term]:
    if is_raider(view, case.subject) and "charge" in view.piece(Turn).tools:
        yield Term(say("the charge tool"), _FIRST, Op.SET)


@RULES.at(Moment.TURN_END, "lie-low")
def lie_low(table: Table) -> None:
    """The marks of a fight are gone by the brute turn, so they are read now."""
    if table.clock.side != RAIDERS or not held(table, "camouflage"):
        return
    turn = table.piece(Turn)
    deeds = any(table.marked(mark, RAIDERS) for mark in (MOVED, FIRED, CHARGED, FOUGHT))
    # In their first turn all of them come on from the edge.
    stirred = table.clock.round == 1 or deeds or turn.shot or turn.fighting
    change_tools(table, lay_low=0 if stirred else table.clock.round)


@RULES.at(Moment.TURN_START, "camouflage", order=20)
def camouflage(table: Table) -> None:
    lay_low = table.piece(Tools).lay_low == table.clock.round
    if table.clock.side != BRUTES or not lay_low or not sirens(table):
        return
    text = say("Camouflage: did the raiders keep still, and neither shoot nor fight?")
    if table.confirm(
        YesNo("tool.camouflage", text, notes=(say("Yes discards a siren."),), likely=False)
    ):
        change_sirens(table, "tool.camouflage", -1, "Camouflage")
