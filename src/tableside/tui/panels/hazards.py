"""The hazards screen's body: a panel for each thing in play."""

from tableside.engine.hooks import PANELS
from tableside.engine.view import View
from tableside.tui.frames import Row, framed, heading
from tableside.tui.lines import Line, text, wrap_all

_STEPS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10}


class HazardsPanel:
    def __init__(self) -> None:
        self._top = 0

    def press(self, key: str) -> bool:
        self._top += _STEPS.get(key, 0)
        return key in _STEPS

    def lines(self, view: View, width: int, height: int) -> list[Line]:
        rows: list[Row] = []
        for panel in view.gather(PANELS):
            rows.append(Row((*heading(panel.title).line, (f"{panel.rule} ", "dim")), True))
            lines = [text(f" {panel.summary}", "status"), *(text(f" {it}") for it in panel.lines)]
            rows += map(Row, wrap_all(lines, width - 2, "  "))
        if not rows:
            rows = [heading("Hazards"), Row(text(" Nothing is in play.", "dim"))]
        self._top = max(0, min(self._top, len(rows) - height + 1))
        more = text(" ▼ more ", "dim") if self._top + height - 1 < len(rows) else ()
        return framed([rows[self._top :]], [width - 2], height, more)
