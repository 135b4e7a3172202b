"""How a raid ends, and what a tournament keeps of it."""

from enum import StrEnum
from typing import NoReturn

from attrs import frozen

from tableside.engine.messages import say
from tableside.engine.ruleset import Action
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.modes.raid.base import BRUTES, RAIDERS, RULES, boss_of, lingers
from tableside.rules.modes.raid.boss import leave_the_table
from tableside.rules.modes.raid.tools import Tools, held


class Ending(StrEnum):
    OBJECTIVE = "objective"
    WIPED_OUT = "wiped-out"
    DOOMSDAY = "doomsday"


class Rookie(StrEnum):
    NONE = "none"
    SURVIVED = "survived"
    DIED = "died"


@frozen
class Outcome:
    won: bool
    """By the raiders."""
    turns: int
    rookie: Rookie = Rookie.NONE

    def __str__(self) -> str:
        rookie = "" if self.rookie is Rookie.NONE else f", rookie {self.rookie}"
        return f"{'won in' if self.won else 'stopped after'} {counted(self.turns, 'turn')}{rookie}"


_ENDINGS = {
    Ending.OBJECTIVE: "The raiders reach their objective in {turns}",
    Ending.WIPED_OUT: "No raider is left after {turns}: the brutes win",
    Ending.DOOMSDAY: "The doomsday device goes off after {turns}: the raid has failed",
}


def rookie_fate(view: View) -> Rookie:
    rookie = view.piece(Tools).rookie
    if not held(view, "rookie") or rookie not in view.game.models:
        return Rookie.NONE
    return Rookie.SURVIVED if view.models(rookie) else Rookie.DIED


def outcome_of(view: View) -> Outcome | None:
    """None until the game is over. A game called as a draw is a raid that did not succeed."""
    if (result := view.game.result) is None:
        return None
    return Outcome(RAIDERS in result.winners, view.clock.round, rookie_fate(view))


def end_raid(table: Table, ending: Ending) -> NoReturn:
    if lingers(table, boss := boss_of(table)):
        leave_the_table(table, "tool.still-alive", boss, "dead at last")
    if (fate := rookie_fate(table)) is Rookie.SURVIVED:
        table.log("tool.rookie", say("The rookie survives: three tools in this player's next raid"))
    elif fate is Rookie.DIED:
        table.log(
            "tool.rookie", say("The rookie is dead: no other for this player in the tournament")
        )
    text = _ENDINGS[ending].format(turns=counted(table.clock.round, "turn"))
    winner = RAIDERS if ending is Ending.OBJECTIVE else BRUTES
    rule = "tool.doomsday" if ending is Ending.DOOMSDAY else "raid.goal"
    table.end_game(rule, text, [winner], ending.value)


@RULES.action(
    Action(
        id="objective",
        label=say("The raiders reach the objective"),
        rule="raid.goal",
        key="o",
        weight=0,
        rare=True,
        final=True,
        hint=say("objective"),
    )
)
def reach_objective(table: Table, things: tuple[str, ...]) -> None:
    end_raid(table, Ending.OBJECTIVE)
