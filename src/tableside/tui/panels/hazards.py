"""The hazards screen's body: a panel for each thing in play, and the map."""

from tableside.engine.actions import available
from tableside.engine.hooks import PANELS
from tableside.engine.state import Pending
from tableside.engine.view import View
from tableside.rules.core.ground import CHART
from tableside.tui.panels.map import map_rows, map_width
from tableside.tui.toolkit.frames import Row, framed, heading
from tableside.tui.toolkit.lines import Line, text, wrap_all

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -9_999, "end": 9_999}
_NARROW = 72
_CHANGE_KEY = "H"


def _panel_rows(view: View, width: int) -> list[Row]:
    rows: list[Row] = []
    for panel in sorted(view.gather(PANELS), key=lambda panel: panel.listed):
        rows.append(Row((*heading(panel.title).line, (f"{panel.rule} ", "dim")), True))
        lines = [text(f" {panel.summary}", "status"), *(text(f" {it}") for it in panel.lines)]
        rows += map(Row, wrap_all(lines, width, "  "))
    return rows or [heading("Hazards"), Row(text(" Nothing is in play.", "dim"))]


def _footer(view: View, more: bool) -> Line:
    spans = [(" ▼ more ", "dim")] * more
    for action in available(view):
        if action.key == _CHANGE_KEY:
            spans += [(f" {action.key}", "key"), (f" {action.label.lower()} ", "")]
    return tuple(spans)


class HazardsPanel:
    def __init__(self, opened_at: Pending | None = None) -> None:
        self.opened_at = opened_at
        """The question that was open when the player asked for this screen."""
        self._top = 0

    def press(self, key: str) -> bool:
        self._top += _STEPS.get(key, 0)
        return key in _STEPS

    def lines(self, view: View, width: int, height: int) -> list[Line]:
        """The map stands beside the panels, or on a narrow terminal scrolls above them."""
        chart = next(iter(view.gather(CHART)), None)
        beside: list[list[Row]] = []
        widths = [width - 2]
        if chart and width >= _NARROW:
            room = map_width(chart, (width - 3) * 11 // 20, height - 1)
            beside, widths = [map_rows(view, chart, room, height - 1)], [width - 3 - room, room]
        rows = _panel_rows(view, widths[0])
        if chart and not beside:
            rows[:0] = map_rows(view, chart, widths[0], height - 1)
        self._top = max(0, min(self._top, len(rows) - height + 1))
        footer = _footer(view, self._top + height - 1 < len(rows))
        return framed([rows[self._top :], *beside], widths, height, footer)
