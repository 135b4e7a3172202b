"""Which squads are active, and the control test that decides who moves each."""

from typing import NamedTuple

from attrs import Factory, evolve, frozen

from tableside.engine.hooks import Moment
from tableside.engine.messages import Message, say
from tableside.engine.questions import Pick, Roll, YesNo
from tableside.engine.ruleset import Action
from tableside.engine.run import DICE
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.modes.raid.base import (
    ACTIVE,
    ALERTED,
    BRUTES,
    FLEEING,
    RAIDERS,
    RULES,
    Turn,
    change_turn,
    is_brute,
    is_now,
    note,
    squads,
)
from tableside.rules.modes.raid.sirens import sirens
from tableside.rules.modes.raid.spotting import (
    doubt,
    fooled_earlier,
    is_looking,
    rule_out,
    spot,
    spotting_sum,
)
from tableside.rules.modes.raid.tools import figure
from tableside.rules.tabletop import numbers
from tableside.rules.tabletop.base import MOVED, Deed, TurnPhase, standing
from tableside.rules.tabletop.hooks import ABOUT_TO_MOVE, HAVE_MOVED
from tableside.rules.tabletop.melees import foes


class Contest(NamedTuple):
    """One control test: each player's die, and what is added to it."""

    brute_die: int
    sirens: int
    raider_die: int
    spanners: int
    rerolled: bool = False

    @property
    def brute(self) -> int:
        return self.brute_die + self.sirens

    @property
    def raider(self) -> int:
        return self.raider_die + self.spanners


@RULES.piece("raid-control")
@frozen
class Control:
    spanners: int = 0
    """What those declared will add to the raider player's next roll."""
    open: dict[str, Contest] = Factory(dict)
    """By squad: tests that are rolled, and whose move is being made."""


def switchable(view: View) -> list[str]:
    return [squad for squad in squads(view) if not view.has(squad, ALERTED)]


def switch(table: Table, rule: str, switched: tuple[str, ...], opening: str = "") -> None:
    waking = [squad for squad in switched if not table.has(squad, ACTIVE)]
    resting = [squad for squad in switched if squad not in waking]
    table.mark(waking, ACTIVE)
    table.unmark(resting, ACTIVE)
    parts = {"Now active": waking, "Now inactive": resting}
    text = ". ".join(f"{state}: {table.names(them)}" for state, them in parts.items() if them)
    table.log(rule, opening + (text or "No squad is switched"), switched)


@RULES.at(Moment.TURN_START, "activate", order=60)
def activate(table: Table) -> None:
    if not is_now(table, BRUTES, TurnPhase.MOVEMENT) or not switchable(table):
        return
    text = say("How many squads may the brute player switch?")
    most = table.roll(Roll("raid.activate", text, chore=True, side=BRUTES)).total
    text = f"Switch up to {counted(most, 'squad')} between inactive and active"
    picked = table.pick(Pick("raid.activate", text, options=tuple(switchable(table)), most=most))
    switch(table, "raid.activate", picked)


@RULES.at(Moment.PHASE_START, "squads-settled", phase=TurnPhase.MOVEMENT, order=-50)
def squads_settled(table: Table) -> None:
    change_turn(table, settled=table.clock.side == BRUTES)


def why_unsettled(view: View) -> Message | None:
    if is_now(view, BRUTES, TurnPhase.MOVEMENT) and view.piece(Turn).settled:
        return None
    return say("That is for the brute movement phase, once the active squads are settled")


def why_stuck(view: View, squad: str) -> Message | None:
    """Why nobody can move a squad now."""
    name, models = view.name(squad), standing(view, squad)
    if not models:
        return say("{name} is out", name=name)
    if view.has(squad, FLEEING) or foes(view, squad):
        return f"{name} is {'fleeing' if view.has(squad, FLEEING) else 'in close combat'}"
    if all(view.barred(model, Deed.MOVE) for model in models):
        return (
            say("{name} has already moved", name=name)
            if view.has(squad, MOVED)
            else say("{name} cannot move", name=name)
        )
    return None


def why_no_test(view: View, thing: str) -> Message | None:
    squad = view.head_of(thing)
    if not is_brute(view, squad) or not is_now(view, BRUTES, TurnPhase.MOVEMENT):
        return say("Brute squads take control tests in the brute movement phase")
    if view.has(squad, ALERTED) or not view.has(squad, ACTIVE):
        return f"{view.name(squad)} is {'alerted' if view.has(squad, ALERTED) else 'inactive'}"
    return why_stuck(view, squad)


def untested(view: View) -> list[str]:
    return [squad for squad in view.heads(BRUTES) if not why_no_test(view, squad)]


def uncalled(view: View) -> tuple[str, ...]:
    return tuple(squad for squad in untested(view) if squad not in view.piece(Turn).called)


@RULES.task("call-next")
def call_next(table: Table) -> None:
    # Each test is a procedure of its own: rolling the rest of one must not take the next one's
    # choice of squad and tools away. Where all dice roll by themselves, a question keeps it open.
    table.rolling = False
    waiting = uncalled(table)
    if waiting and table.setting(DICE) == "all":
        text = say("Which squad takes its control test next?")
        question = Pick("raid.control", text, options=waiting, likely=waiting[:1], most=1)
        waiting = table.pick(question) or waiting
    if waiting:
        note(table, "called", waiting[0])
        table.queue(control_test, waiting[0], False)


@RULES.action(
    Action(
        id="test",
        label=say("Take its control test now"),
        rule="raid.control",
        key="m",
        on=(Kind.UNIT, Kind.MODEL),
        why_not=why_no_test,
        exists=lambda view: view.clock.side == BRUTES,
        weight=0.05,
        hint=say("control test"),
    )
)
def test_now(table: Table, things: tuple[str, ...]) -> None:
    if not is_brute(table, things[0]):
        table.drop("raid.control", say("Raiders take no control tests"))
    table.queue(control_test, table.head_of(things[0]), bool(why_no_test(table, things[0])))


def is_damped(view: View) -> bool:
    return "dampers" in view.piece(Turn).tools


@RULES.task("control-test")
def control_test(table: Table, squad: str, forced: bool) -> None:
    if why_no_test(table, squad) and not forced:
        return
    table.require("raid.control", squad)
    alarm, spanners, damped = sirens(table), table.piece(Control).spanners, is_damped(table)
    fixed = figure(table, "dampers", "counts-as")
    raider = (f"{fixed} (dampers)" if damped else "D6") + (
        f" + {spanners} (spanner)" * bool(spanners)
    )
    notes = [f"Brutes D6 + {counted(alarm, 'siren')}, raiders {raider}. Brutes win ties."]
    if len(untested(table)) > 1:
        notes.append("For another squad first, select it and press m.")
    dice = "the brute die" if damped else "the brute die, then the raider die"
    text = say("Control of {squad}: {dice}", squad=table.name(squad), dice=dice)
    roll = Roll("raid.control", text, (squad,), tuple(notes), times=1 if damped else 2, faces=True)
    faces = table.roll(roll).faces
    contest = Contest(faces[0], alarm, fixed if damped else faces[1], spanners)
    table.put(evolve(table.piece(Control), spanners=0))
    table.mark(squad, MOVED)
    _decide(table, "raid.control", squad, contest)
    table.emit(ABOUT_TO_MOVE, tuple(table.models(squad)))
    table.queue(patrol, squad)


def _decide(table: Table, rule: str, squad: str, contest: Contest) -> None:
    control = table.piece(Control)
    table.put(evolve(control, open=control.open | {squad: contest}))
    totals = f"{max(contest.brute, contest.raider)} to {min(contest.brute, contest.raider)}"
    table.log(rule, f"{_verdict(table, squad, contest)} ({totals})", [squad])


def _verdict(view: View, squad: str, contest: Contest) -> str:
    moves = filter(None, (numbers.move(view, model) for model in view.models(squad)))
    inches = min([max(contest.brute, contest.raider), *(move.value for move in moves)])
    winner = "brute" if contest.brute >= contest.raider else "raider"
    return f'{view.name(squad)}: the {winner} player moves it up to {inches}"'


@RULES.task("patrol")
def patrol(table: Table, squad: str) -> None:
    contest, distance = table.piece(Control).open.get(squad), spotting_sum(table, squad)
    spotted = False
    if contest and distance and is_looking(table, squad) and table.models(RAIDERS):
        text = say(
            '{verdict}. A raider within {distance}"?',
            verdict=_verdict(table, squad, contest),
            distance=distance.value,
        )
        notes = (
            say(
                "Brutes {brute}, raiders {raider}. Spotting: {distance}.",
                brute=contest.brute,
                raider=contest.raider,
                distance=distance,
            ),
        )
        spotted = table.confirm(YesNo("raid.spot", text, (squad,), notes, likely=False))
    control = table.piece(Control)
    table.put(evolve(control, open={id: it for id, it in control.open.items() if id != squad}))
    if spotted:
        table.queue(spot, (squad,))
    table.emit(HAVE_MOVED, tuple(table.models(squad)))
    rule_out(table, [squad])


def _why_no_reroll(view: View, thing: str) -> Message | None:
    contests = list(view.piece(Control).open.values())
    if not contests:
        return say("A control roll is rolled again straight after it is made")
    return say("The second result stands") if contests[-1].rerolled else None


@RULES.action(
    Action(
        id="re-roll",
        label=say("Roll the brute die again"),
        rule="tool.bulletin",
        key="R",
        why_not=_why_no_reroll,
        exists=lambda view: "bulletin" in view.piece(Turn).tools,
        hint=say("re-roll"),
        offered=True,
    )
)
def reroll(table: Table, things: tuple[str, ...]) -> None:
    if not (tests := table.piece(Control).open):
        table.drop("tool.bulletin", say("There is no control roll to make again"))
    squad, first = list(tests.items())[-1]
    # Used up before the roll, so that it is not on offer again in the middle of it.
    table.put(evolve(table.piece(Control), open=tests | {squad: first._replace(rerolled=True)}))
    text = say("The brute die for {squad}, again", squad=table.name(squad))
    needs = (first.raider,)
    roll = Roll(
        "tool.bulletin", text, (squad,), bonus=first.sirens, needs=needs, faces=True, side=BRUTES
    )
    (die,) = table.roll(roll).faces
    _decide(table, "tool.bulletin", squad, first._replace(brute_die=die, rerolled=True))


@RULES.at(Moment.PHASE_END, "patrols-over", phase=TurnPhase.MOVEMENT, order=20)
def patrols_over(table: Table) -> None:
    """Those that took their test were asked about as they moved, so only the others are now."""
    if table.clock.side == BRUTES:
        doubt(table, [*untested(table), *fooled_earlier(table)])
