"""Beside the roster once the game is over: who won, and how each side fared."""

from collections.abc import Iterable

from tableside.engine.hooks import HEADLINE
from tableside.engine.log import Entry
from tableside.engine.state import Result
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.tui.panels.sidebar import log_tail
from tableside.tui.toolkit.frames import Row, heading
from tableside.tui.toolkit.lines import text, wrap_all


def result_sidebar(
    view: View, result: Result, newest_first: Iterable[Entry], width: int, height: int
) -> list[Row]:
    lines = [text(result.text, "good"), text(f"After {counted(view.clock.round, 'round')}", "dim")]
    for side in view.game.sides:
        out = len(view.roster.members[side]) - len(view.models(side))
        figures = ", ".join([*view.gather_for(HEADLINE, side), f"{out} out"])
        won = " (winner)" if side in result.winners else ""
        lines.append(((f"{view.name(side)}{won} ", "heading"), (figures, "")))
    rows = [heading("Result"), *map(Row, wrap_all(lines, width, " ")), heading("Log")]
    return rows + list(map(Row, log_tail(newest_first, width, height - len(rows))))
