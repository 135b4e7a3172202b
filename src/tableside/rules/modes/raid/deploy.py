"""Deployment: what the tools put on the table, and where everybody starts."""

from collections.abc import Iterator

from tableside.engine.hooks import DUE, Due, Moment
from tableside.engine.messages import say
from tableside.engine.state import Model
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.forces import profile_from
from tableside.rules.core.stats import ask_for_stats
from tableside.rules.modes.raid.base import BRUTES, DEATH_SQUAD, RAIDERS, RULES, is_now, squads
from tableside.rules.modes.raid.brutes import Kind, add_brute_squad
from tableside.rules.modes.raid.spotting import rule_out
from tableside.rules.modes.raid.tools import Tools, change_tools, figure, held
from tableside.rules.tabletop.base import TurnPhase


@RULES.at(Moment.READY, "deploy", order=40)
def deploy(table: Table) -> None:
    table.log(
        "raid.deploy", say('The brutes deploy within 12" of the objective, at least 4" apart')
    )
    table.queue(equip)
    table.queue(stand_guard)


@RULES.task("equip")
def equip(table: Table) -> None:
    """Put on the table whatever has been bought and is not there yet."""
    every = table.piece(Kind).flamer_every
    for n in range(table.piece(Tools).extra_squads + 1, held(table, "extra-squad") + 1):
        flamer = bool(every) and n % every == 0
        squad = add_brute_squad(table, flamer)
        change_tools(table, extra_squads=n)
        text = f"An extra squad{', with a flamer' * flamer}: {table.name(squad)}"
        table.log("tool.extra-squad", text, [squad])
    tools = table.piece(Tools)
    if held(table, "rookie") and not tools.rookie:
        table.queue(add_rookie)
    if held(table, "tripwires") and not tools.tripwires:
        table.queue(lay_tripwires)
    if held(table, "death-squad") and not any(
        DEATH_SQUAD.id in m for m in table.game.marks.values()
    ):
        table.queue(pick_death_squad)


@RULES.task("add-rookie")
def add_rookie(table: Table) -> None:
    units = {head: table.name(head) for head in table.heads(RAIDERS) if head in table.game.units}
    unit = next(iter(units), "")
    if len(units) > 1:
        unit = table.choose("tool.rookie", say("Which sub-squad does the rookie join?"), units)
    profile = profile_from(table, figure(table, "rookie", "model"))
    (rookie,) = table.add_models([Model(RAIDERS, profile, unit)])
    change_tools(table, rookie=rookie)
    table.log("tool.rookie", f"The rookie joins {table.name(unit or RAIDERS)}", [rookie])


@RULES.task("lay-tripwires")
def lay_tripwires(table: Table) -> None:
    dice = figure(table, "tripwires", "dice")
    lines = table.roll_dice(
        "tool.tripwires", say("How many tripwires?"), dice, chore=True, side=BRUTES
    )
    change_tools(table, tripwires=lines)
    text = f'The brute player lays {counted(lines, "tripwire")}, each 6" long, anywhere'
    table.log("tool.tripwires", text)


@RULES.task("pick-death-squad")
def pick_death_squad(table: Table) -> None:
    squad = table.pick_one("tool.death-squad", say("Which is the death squad?"), squads(table))
    table.mark(squad, DEATH_SQUAD)
    table.log(
        "tool.death-squad", say("{squad} is the death squad", squad=table.name(squad)), [squad]
    )


@RULES.task("stand-guard")
def stand_guard(table: Table) -> None:
    # The raiders are not on the table yet, so nobody has them in range.
    rule_out(table, squads(table))
    ask_for_stats(table, table.models(BRUTES), "I")
    rule_out(table, squads(table))


@RULES.on(DUE)
def _come_on(view: View) -> Iterator[Due]:
    if view.clock.round == 1 and is_now(view, RAIDERS, TurnPhase.MOVEMENT):
        yield Due("raid.deploy", say("Every raider comes on now, from one edge of their choice"))
