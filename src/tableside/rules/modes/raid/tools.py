"""Which tools each side holds, and which are spent."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from attrs import Factory, evolve, frozen

from tableside.engine.messages import Message, say
from tableside.engine.ruleset import Action, Setting
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.raid.base import RAIDERS, RULES

SLOTS = RULES.setting(Setting("raider_tools", say("Raider tools allowed"), "2", span=(0, 14)))
ROOKIE = RULES.setting(Setting("rookie", say("The rookie"), "allowed", ("allowed", "barred")))


@RULES.piece("raid-tools")
@frozen
class Tools:
    held: dict[str, int] = Factory(dict)
    spent: dict[str, int] = Factory(dict)
    rookie: str = ""
    """The model, once it is on the table."""
    extra_squads: int = 0
    """Those of them that are on the table."""
    tripwires: int = 0
    doomsday: int = 0
    """The turn of the game in which it was armed."""
    lay_low: int = 0
    """The last round in which the raiders did nothing that we were told of."""
    last_turn: int = 0
    """The turn of the game in which the slain boss acts."""
    boss_gone: bool = False
    """He has fled, or had his last turn."""


def change_tools(table: Table, **fields: Any) -> None:
    table.put(evolve(table.piece(Tools), **fields))


def tools_for(view: View, side: str) -> Mapping[str, Any]:
    listed: Mapping[str, Any] = view.figures("raider-tools" if side == RAIDERS else "brute-tools")
    return listed


def figure(view: View, tool: str, key: str) -> Any:
    return (view.figures("raider-tools").get(tool) or view.figures("brute-tools")[tool])[key]


def held(view: View, tool: str) -> int:
    return view.piece(Tools).held.get(tool, 0)


def held_by(view: View, side: str) -> dict[str, int]:
    return {tool: count for tool in tools_for(view, side) if (count := held(view, tool))}


def left(view: View, tool: str) -> int:
    return max(0, held(view, tool) - view.piece(Tools).spent.get(tool, 0))


def spend(table: Table, tool: str) -> None:
    change_tools(table, spent=dict(Counter(table.piece(Tools).spent) + Counter([tool])))


def optional(tool: str, label: str, key: str, why_not: Callable[[View], str | None]) -> Action:
    """The action that plays a tool. The screen offers it whenever it is allowed."""

    def spent_or_untimely(view: View, thing: str) -> Message | None:
        return (
            why_not(view)
            if left(view, tool)
            else say("Already spent: {figure}", figure=figure(view, tool, "name"))
        )

    return Action(
        id=tool,
        label=label,
        rule=f"tool.{tool}",
        key=key,
        why_not=spent_or_untimely,
        exists=lambda view: bool(held(view, tool)),
        weight=0.3,
        hint=tool.replace("-", " "),
        offered=True,
    )
