"""The widget that every screen draws on. It repaints only the lines that changed."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget

from tableside.tui.lines import BLANK, Line, fit, width_of

STYLES = (
    "title", "heading", "frame", "dim", "key", "selected", "marked", "subject", "status", "gone",
    "question", "field", "cursor", "good", "notice", "error",
)  # fmt: skip

_ASCII = str.maketrans("─│┌┐└┘├┤┬┴┼…·▲▼", "-|+++++++++~.^v")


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
        self.lines = [fit(line, width) for line in self._draw(width, height)[:height]]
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

    def render_line(self, y: int) -> Strip:
        line = self.lines[y] if y < len(self.lines) else fit(BLANK, self.size.width)
        segments = [
            Segment(words.translate(_ASCII) if self._plain else words, self._style(name))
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
