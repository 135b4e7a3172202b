"""The body of the setup, turn and result screens: the roster, a sidebar and the selection."""

from collections.abc import Collection

from tableside.engine.hooks import DETAIL
from tableside.engine.messages import NOTHING
from tableside.engine.view import View
from tableside.storage.history import History
from tableside.tui.panels.result import result_sidebar
from tableside.tui.panels.roster import RosterPanel
from tableside.tui.panels.sidebar import (
    hazard_lines,
    log_tail,
    play_sidebar,
    problem_lines,
    setup_sidebar,
)
from tableside.tui.selection import Selection
from tableside.tui.toolkit.frames import Row, framed
from tableside.tui.toolkit.lines import Line, clipped, cut, text, width_of, wrap_all

_NARROW = 72


def _cut_status(rows: list[Row], width: int) -> str:
    """The selected line's statuses, if the line has no room for them."""
    lines = (row.line for row in rows if row.line and row.line[0][0].startswith(">"))
    return next((line[-1][0] for line in lines if width_of(line) > width), "")


class Board:
    def __init__(self) -> None:
        self._roster = RosterPanel()

    def lines(
        self,
        view: View,
        history: History,
        selection: Selection,
        subjects: Collection[str],
        width: int,
        height: int,
    ) -> list[Line]:
        thing = selection.cursor if view.exists(selection.cursor) else ""
        first, *rest = view.gather_for(DETAIL, thing) or [NOTHING]
        name = cut(view.bare_name(thing), 16).rstrip() if thing else ""
        footer = ((f" {name} ", "title"), (f" {first} " if first else "", "")) if thing else ()
        under = clipped(
            [text(f"  {line}") for line in rest or [NOTHING]], width, min(3, height - 8)
        )
        if width < _NARROW:
            digest = self._digest(view, history, thing, width)
            under += clipped(digest, width, height - len(under) - 7)
        inner = height - len(under) - 1
        side_width = 0 if width < _NARROW else min(60, (width - 3) * 2 // 5)
        widths = [width - 3 - side_width, side_width] if side_width else [width - 2]
        columns = [self._roster.rows(view, selection, subjects, widths[0], max(1, inner))]
        if under and (status := _cut_status(columns[0], widths[0])):
            under[0] = ((f"  {status}", "status"), *under[0])
        if side_width:
            columns.append(self._sidebar(view, history, thing, side_width, inner))
        return framed(columns, widths, inner + 1, footer) + under

    def _sidebar(
        self, view: View, history: History, thing: str, width: int, height: int
    ) -> list[Row]:
        if view.game.result:
            return result_sidebar(view, view.game.result, history.log_backward(), width, height)
        if view.game.in_setup:
            return setup_sidebar(view, view.side_of(thing), width)
        return play_sidebar(view, history.log_backward(), width, height)

    def _digest(self, view: View, history: History, thing: str, width: int) -> list[Line]:
        """What stands in for the sidebar on a narrow terminal."""
        if view.game.in_setup:
            return clipped(wrap_all(problem_lines(view, view.side_of(thing)), width, " "), width, 4)
        hazards = tuple(span for line in hazard_lines(view) for span in (*line, ("  ", "")))
        return [*([hazards] if hazards else []), *log_tail(history.log_backward(), width, 2)]
