"""What the screens say about the sirens, the squads, the tools and the purse."""

from collections.abc import Iterator

from tableside.engine.hooks import DUE, FIGURES, HEADLINE, PANELS, STATUS, SUMS, Due, Panel
from tableside.engine.messages import Message, say
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.stats import wounds_left
from tableside.rules.modes.raid.base import (
    ACTIVE,
    ALERTED,
    BRUTES,
    DEATH_SQUAD,
    JUST_ALERTED,
    RAIDERS,
    RULES,
    Turn,
    is_brute,
    is_now,
    squads,
)
from tableside.rules.modes.raid.control import Control, untested
from tableside.rules.modes.raid.goal import Rookie, rookie_fate
from tableside.rules.modes.raid.shop import purse
from tableside.rules.modes.raid.sirens import Sirens, sirens
from tableside.rules.modes.raid.spotting import spotting_sum
from tableside.rules.modes.raid.team import broken_limits
from tableside.rules.modes.raid.tools import Tools, held_by, left, tools_for
from tableside.rules.tabletop.base import Deed, TurnPhase, banned, standing
from tableside.rules.tabletop.numbers import inches


def _is_squad(view: View, thing: str) -> bool:
    is_head = thing != BRUTES and view.head_of(thing) == thing
    return is_head and is_brute(view, thing) and not view.game.in_setup


@RULES.on(HEADLINE)
def _headline(view: View, side: str) -> Iterator[Message]:
    if side == BRUTES and not view.game.in_setup:
        yield counted(sirens(view), "siren")


@RULES.on(FIGURES)
def _figures(view: View, thing: str) -> Iterator[Message]:
    if _is_squad(view, thing) and thing in view.game.units and not view.models(thing):
        yield say("0/{members}  out", members=len(view.roster.members[thing]))
    elif _is_squad(view, thing) and view.models(thing):
        if thing in view.game.units:
            strength = f"{len(view.models(thing))}/{len(view.roster.members[thing])}"
        else:
            wounds = view.model(thing).profile.stats.get("W")
            strength = f"W{wounds_left(view, thing)}/{wounds}" if wounds else "W?"
        yield f"{strength:4} spot {inches(spotting_sum(view, thing)):3}"


@RULES.on(STATUS)
def _status(view: View, thing: str) -> Iterator[Message]:
    if not _is_squad(view, thing) or not standing(view, thing):
        return
    if not view.has(thing, ACTIVE) and not view.has(thing, ALERTED):
        yield say("inactive")
    elif view.has(thing, JUST_ALERTED) and view.clock.side == BRUTES:
        yield say("next turn")
    if view.has(thing, DEATH_SQUAD):
        yield say("death squad")


@RULES.on(SUMS)
def _sums(view: View, thing: str) -> Iterator[Message]:
    if is_brute(view, thing) and (distance := spotting_sum(view, view.head_of(thing))):
        yield say(
            "Spots the raiders at {inches} = {distance}", inches=inches(distance), distance=distance
        )


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    if not is_now(view, BRUTES, TurnPhase.MOVEMENT):
        return
    if waiting := untested(view):
        yield Due("raid.control", say("Control test (m): {waiting}", waiting=view.names(waiting)))
    free = [s for s in squads(view) if not all(banned(view, m, Deed.MOVE) for m in view.models(s))]
    if free:
        yield Due("raid.spot", say("Alerted, and free to move: {free}", free=view.names(free)))


@RULES.on(PANELS)
def _panels(view: View) -> Iterator[Panel]:
    if view.game.in_setup:
        yield from _purse_panels(view)
    else:
        changes = view.piece(Sirens).changes
        causes = tuple(f"Round {it.round}  {it.by:+}  {it.cause}" for it in changes)
        yield Panel("raid.sirens", say("Sirens"), str(sirens(view)), causes)
    for side, title, rule in ((RAIDERS, "Raiders", "raid.slots"), (BRUTES, "Brutes", "raid.purse")):
        if tools := held_by(view, side):
            data = tools_for(view, side)
            states = {tool: _state(view, tool, count) for tool, count in tools.items()}
            summary = ", ".join(f"{data[t]['name'].lower()}{state}" for t, state in states.items())
            lines = (
                f"{data[t]['name']}{s}: {data[t]['does']} (tool.{t})" for t, s in states.items()
            )
            yield Panel(rule, title, summary, tuple(lines))


def _purse_panels(view: View) -> Iterator[Panel]:
    money, limits = purse(view), view.figures("raid-limits")
    sources = (
        say(
            "{from_tools} from the raiders' tools, {from_limits} from limits",
            from_tools=money.from_tools,
            from_limits=money.from_limits,
        ),
    )
    yield Panel(
        "raid.purse",
        say("Purse"),
        say("{left} left of {total}", left=money.left, total=money.total),
        sources,
    )
    if broken := broken_limits(view):
        summary = ", ".join(f"{id} {points}" for id, points in broken.items())
        lines = tuple(f"{points}  {limits[id]['text']}" for id, points in broken.items())
        yield Panel("raid.team", say("Limits broken"), summary, lines)


def _state(view: View, tool: str, count: int) -> str:
    tools, unspent = view.piece(Tools), left(view, tool)
    if tool in view.piece(Turn).tools:
        return " (in play)"
    if tool == "spanner" and (bonus := view.piece(Control).spanners):
        return f" ({bonus:+} declared, {unspent} left)"
    if tool == "tripwires" and tools.tripwires:
        return f" x{tools.tripwires}"
    if tool == "doomsday" and tools.doomsday:
        return " (armed)"
    if tool == "rookie" and rookie_fate(view) is Rookie.DIED:
        return " (dead)"
    return " (spent)" if not unspent else f" x{unspent}" if count > 1 else ""
