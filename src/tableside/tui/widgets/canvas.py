"""The widget that every screen draws on. It repaints only the lines that changed."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, ClassVar, cast

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tableside.engine.text import printable
from tableside.tui.lines import BLANK, Line, fit, text, width_of, wrap_all
from tableside.tui.plain import in_ascii

if TYPE_CHECKING:
    from tableside.tui.app import Tableside

STYLES = (
    "title", "heading", "frame", "dim", "key", "selected", "marked", "subject", "status", "gone",
    "question", "field", "cursor", "good", "notice", "error",
)  # fmt: skip


class Canvas(Widget):
    COMPONENT_CLASSES: ClassVar[set[str]] = {f"canvas--{name}" for name in STYLES}
    ALLOW_SELECT = False

    def __init__(self, draw: Callable[[int, int], Sequence[Line]], plain: bool) -> None:
        super().__init__()
        self._draw = draw
        self._plain = plain
        self.lines: list[Line] = []

    def on_resize(self) -> None:
        self.lines = []
        self.redraw()

    def redraw(self) -> None:
        width, height = self.size
        if not width or not height:
            return
        old = self.lines
        self.lines = [fit(line, width) for line in self._drawn(width, height)[:height]]
        if len(old) != len(self.lines):
            self.refresh()
            return
        regions = [
            Region(0, y, _changed_width(before, after), 1)
            for y, (before, after) in enumerate(zip(old, self.lines, strict=True))
            if before != after
        ]
        if regions:
            self.refresh(*regions)

    def _drawn(self, width: int, height: int) -> Sequence[Line]:
        try:
            return self._draw(width, height)
        except Exception as error:
            message = printable(cast("Tableside", self.app).explain(error))
            way_out = "This screen cannot be drawn. u undoes the last step, and ctrl+c quits."
            return wrap_all([text(message, "error"), text(way_out)], width)

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else fit(BLANK, self.size.width)
        segments = [
            Segment(in_ascii(words) if self._plain else words, self._style(name))
            for words, name in line
        ]
        return Strip(Segment.simplify(segments), self.size.width)

    def _style(self, name: str) -> Style:
        return self.get_component_rich_style(f"canvas--{name}") if name else self.rich_style


def _changed_width(before: Line, after: Line) -> int:
    """Textual writes a line from its start, so only an unchanged end can be spared."""
    same = 0
    while same < min(len(before), len(after)) and before[-1 - same] == after[-1 - same]:
        same += 1
    return width_of(after[: len(after) - same])
