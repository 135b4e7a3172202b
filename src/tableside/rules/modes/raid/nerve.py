"""Morale: the raiders have no fear, and the brutes flee to an edge or to the objective."""

from tableside.engine.hooks import Moment
from tableside.engine.messages import say
from tableside.engine.table import Table
from tableside.rules.modes.raid.base import (
    ACTIVE,
    BRUTES,
    FLEEING,
    RULES,
    heads_of,
    is_brute,
    squads,
)
from tableside.rules.modes.raid.boss import leave_the_table
from tableside.rules.modes.raid.spotting import doubt
from tableside.rules.tabletop.base import MOVED, TurnPhase
from tableside.rules.tabletop.hooks import LAID_LOW, MORALE_TEST, REMOVED, Test
from tableside.rules.tabletop.melees import disengage, foes
from tableside.rules.tabletop.morale import leadership_tests

_ENDS = {
    "open": "Short of both: it is still fleeing",
    "objective": "At the objective: it regroups",
    "edge": "At the table edge: it is removed",
}


@RULES.on(MORALE_TEST)
def _tested(table: Table, test: Test) -> None:
    if is_brute(table, test.who):
        table.queue(test_morale, test)
    else:
        table.log(
            "raid.morale",
            say("{who} {why}, but raiders are fearless", who=table.name(test.who), why=test.why),
        )


@RULES.task("test-morale")
def test_morale(table: Table, test: Test) -> None:
    squad = test.who
    if not table.models(squad):
        return
    if table.has(squad, FLEEING):
        failed = bool(foes(table, squad))
    else:
        failed = bool(leadership_tests(table, "raid.morale", f"Morale, {test.why}", [squad]))
    if failed:
        table.mark(squad, FLEEING)
        disengage(table, [squad])
        table.emit(LAID_LOW, tuple(table.models(squad)))
        table.queue(fall_back, squad)


@RULES.task("fall-back")
def fall_back(table: Table, squad: str) -> None:
    table.require("raid.fleeing", squad)
    name = table.name(squad)
    inches = table.roll_dice(
        "raid.fleeing",
        say("How far does {name} fall back?", name=name),
        table.figures("raid")["fall-back"],
        about=(squad,),
        chore=True,
        side=BRUTES,
    )
    table.log("raid.fleeing", say('{name} falls back {inches}"', name=name, inches=inches), [squad])
    text = say(
        '{name} falls back {inches}" toward the nearest edge, or the objective if that is nearer',
        name=name,
        inches=inches,
    )
    end = table.choose("raid.fleeing", text, _ENDS, "open", about=(squad,))
    if end == "edge":
        leave_the_table(table, "raid.fleeing", squad, "off the table")
    elif end == "objective":
        _regroup(table, "raid.fleeing", squad, " at the objective")


def _regroup(table: Table, rule: str, squad: str, where: str = "") -> None:
    table.unmark(squad, FLEEING)
    doubt(table, [squad])
    table.log(rule, say("{squad} regroups{where}", squad=table.name(squad), where=where), [squad])


@RULES.on(REMOVED)
def _wiped_out(table: Table, models: tuple[str, ...]) -> None:
    # It stays alerted, so that a model put back by the players does not give its siren again.
    gone = [squad for squad in heads_of(table, models, BRUTES) if not table.models(squad)]
    table.unmark(gone, ACTIVE, FLEEING)


@RULES.at(Moment.PHASE_START, "rally", phase=TurnPhase.MOVEMENT)
def rally(table: Table) -> None:
    if table.clock.side != BRUTES:
        return
    fleeing = [s for s in squads(table) if table.has(s, FLEEING) and not foes(table, s)]
    table.mark(fleeing, MOVED)
    failed = leadership_tests(table, "raid.morale", "To regroup", fleeing)
    for squad in fleeing:
        if squad in failed:
            table.queue(fall_back, squad)
        else:
            _regroup(table, "raid.morale", squad)
