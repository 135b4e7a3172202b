"""The boss: joining a squad, and his last turn once he is slain."""

from tableside.engine.errors import Invalid
from tableside.engine.hooks import Moment
from tableside.engine.messages import Message, say
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.stats import wounds_left
from tableside.rules.modes.raid.base import (
    ACTIVE,
    ALERTED,
    BRUTES,
    DEATH_SQUAD,
    FLEEING,
    JUST_ALERTED,
    LAST_TURN,
    RULES,
    SLAIN,
    boss_of,
    lingers,
    transfer,
)
from tableside.rules.modes.raid.spotting import alert
from tableside.rules.modes.raid.tools import Tools, change_tools, held, left, spend
from tableside.rules.tabletop.hooks import REMOVED
from tableside.rules.tabletop.melees import disengage, foes
from tableside.rules.tabletop.wounds import remove

_ALONE = "alone"


def boss_lives(view: View) -> bool:
    boss = boss_of(view)
    return bool(boss and view.models(boss)) and not lingers(view, boss)


def _why_no_join(view: View, thing: str) -> Message | None:
    if thing != boss_of(view) or not boss_lives(view):
        return say("Only a living boss joins and leaves squads")
    if view.has(thing, FLEEING):
        return say("The boss is fleeing")
    return say("The boss is in close combat") if foes(view, thing) else None


@RULES.action(
    Action(
        id="join",
        label=say("Join or leave a squad"),
        rule="raid.brutes",
        key="j",
        on=(Kind.MODEL,),
        stage=Stage.SETUP | Stage.PLAY,
        why_not=_why_no_join,
        weight=0.01,
        rare=True,
        hint=say("join"),
    )
)
def join(table: Table, things: tuple[str, ...]) -> None:
    (boss,) = things
    if table.side_of(boss) != BRUTES:
        raise Invalid(say("Raiders change their sub-squad with p."))
    old = table.unit_of(boss)
    units = [head for head in table.heads(BRUTES) if head in table.game.units and head != old]
    labels = ({_ALONE: "None: on his own"} if old else {}) | {id: table.name(id) for id in units}
    new = table.choose(
        "raid.brutes", say("Which squad does {boss} join?", boss=table.name(boss)), labels
    )
    states = [mark for mark in (ACTIVE, ALERTED, JUST_ALERTED) if table.has(boss, mark)]
    disengage(table, [boss])
    transfer(table, boss, "" if new == _ALONE else new)
    table.unmark(boss, ACTIVE, ALERTED, JUST_ALERTED)
    if new == _ALONE:
        for mark in states:
            table.mark(boss, mark)
        table.log(
            "raid.brutes",
            say("{boss} leaves {old}", boss=table.name(boss), old=table.name(old)),
            [boss],
        )
        return
    table.log(
        "raid.brutes",
        say("{boss} joins {new}", boss=table.name(boss), new=table.name(new)),
        [boss, new],
    )
    if ALERTED in states:
        alert(table, new, "is roused by the boss")


def leave_the_table(table: Table, rule: str, thing: str, how: str) -> None:
    """For those who go without being slain, or for good."""
    if boss_of(table) in table.models(thing):
        change_tools(table, boss_gone=True)
    remove(table, rule, table.models(thing), how)


@RULES.on(REMOVED)
def _still_alive(table: Table, models: tuple[str, ...]) -> None:
    boss, tools = boss_of(table), table.piece(Tools)
    if boss not in models or not held(table, "still-alive") or tools.boss_gone:
        return
    if left(table, "still-alive"):
        spend(table, "still-alive")
        text = "is slain, but lies there for one last brute turn"
    elif wounds_left(table, boss) == 0:
        text = "is past harming, and stays until his last turn ends"
    else:
        # No wound took him off this time, so the players did.
        return
    model = table.model(boss)
    table.change_model(boss, out=False, unit="", lost=model.profile.stats.get("W", 1) - 1)
    table.mark(boss, ALERTED)
    table.mark(boss, LAST_TURN if tools.last_turn == table.clock.turn else SLAIN)
    if model.unit and table.has(model.unit, DEATH_SQUAD):
        table.mark(boss, DEATH_SQUAD)
    table.log("tool.still-alive", f"{table.name(boss)} {text}", [boss])


@RULES.at(Moment.TURN_START, "boss-rises", order=30)
def boss_rises(table: Table) -> None:
    if table.clock.side == BRUTES and (slain := table.marked(SLAIN, BRUTES)):
        table.unmark(slain, SLAIN)
        table.mark(slain, LAST_TURN)
        change_tools(table, last_turn=table.clock.turn)
        table.log(
            "tool.still-alive",
            say("{slain} acts for one last turn", slain=table.names(slain)),
            slain,
        )


@RULES.at(Moment.TURN_END, "boss-falls")
def boss_falls(table: Table) -> None:
    for boss in table.marked(LAST_TURN, BRUTES):
        leave_the_table(table, "tool.still-alive", boss, "dead at last")
