"""Screens that are one list to move through, or one text to read."""

from collections.abc import Sequence

from tableside.engine.messages import NOTHING, say, say_as
from tableside.tui.bindings import STEPS, Anywhere
from tableside.tui.screens.page import Page
from tableside.tui.toolkit.frames import Row, framed, heading
from tableside.tui.toolkit.keys import Keys
from tableside.tui.toolkit.lines import Line, inset, scrolled, spans, wrap, wrap_all

MORE_BELOW = say("▼ more")


class ListPage(Page):
    """Only the items in view are laid out, so a list may be long."""

    caption: str = NOTHING
    empty: str = say("Nothing here yet.")

    def __init__(self) -> None:
        super().__init__()
        self.at = 0
        self._top = 0

    def length(self) -> int:
        raise NotImplementedError

    def item(self, n: int, width: int) -> Line:
        raise NotImplementedError

    def list_title(self) -> str:
        return say("{place} of {total}", place=min(self.at + 1, self.length()), total=self.length())

    def top_line(self, width: int) -> Line:
        return inset(self.caption, "title")

    def press(self, key: str) -> bool:
        self.at = max(0, min(self.at + STEPS.get(key, 0), self.length() - 1))
        return key in STEPS

    def body(self, width: int, height: int) -> list[Line]:
        room, length = max(1, height - 2), self.length()
        self.at = max(0, min(self.at, length - 1))
        self._top = scrolled(self._top, self.at, length, room)
        while self._top < self.at and len(self._rows(self._top, self.at + 1, width)) > room:
            self._top += 1
        rows = self._rows(self._top, min(length, self._top + room), width)
        rows = rows or [Row(line) for line in wrap(inset(self.empty, "dim"), width - 2, " ")]
        return framed([[heading(self.list_title()), *rows]], [width - 2], height)

    def _rows(self, start: int, stop: int, width: int) -> list[Row]:
        rows: list[Row] = []
        for n in range(start, stop):
            (words, style), *rest = self.item(n, width - 4)
            pointer = ("> " if n == self.at else "  ", "heading")
            line = spans(pointer, (words, "selected" if n == self.at else style), *rest)
            rows += map(Row, wrap(line, width - 2, "    "))
        return rows


class TextPage(Page):
    def __init__(self, caption: str, lines: Sequence[Line]) -> None:
        super().__init__()
        self.caption = caption
        self.lines = lines
        self._top = 0

    def top_line(self, width: int) -> Line:
        return inset(self.caption, "title")

    def hints(self) -> Keys:
        return [Anywhere.BACK.hint, ("arrows", say_as("hint", "scroll"))]

    def press(self, key: str) -> bool:
        if key == "enter":
            self.leave()
        self._top += STEPS.get("pagedown" if key == " " else key, 0)
        return key in (*STEPS, " ", "enter")

    def body(self, width: int, height: int) -> list[Line]:
        lines = wrap_all((spans(" ", *line) for line in self.lines), min(width - 3, 100), " ")
        self._top = max(0, min(self._top, len(lines) - height + 2))
        more = (*inset(MORE_BELOW, "dim"), (" ", "")) if self._top + height - 2 < len(lines) else ()
        return framed([[Row(), *map(Row, lines[self._top :])]], [width - 2], height, more)
