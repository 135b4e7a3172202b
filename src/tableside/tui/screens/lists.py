"""Screens that are one list to move through, or one text to read."""

from collections.abc import Sequence

from tableside.tui.questions.editor import Keys
from tableside.tui.screens.page import Page
from tableside.tui.toolkit.frames import Row, framed, heading
from tableside.tui.toolkit.lines import Line, scrolled, text, wrap, wrap_all

_STEPS = {"up": -1, "down": 1, "pageup": -15, "pagedown": 15, "home": -(10**9), "end": 10**9}


class ListPage(Page):
    """Only the items in view are laid out, so a list may be long."""

    caption = ""
    empty = "Nothing here yet."

    def __init__(self) -> None:
        super().__init__()
        self.at = 0
        self._top = 0

    def length(self) -> int:
        raise NotImplementedError

    def item(self, n: int, width: int) -> Line:
        raise NotImplementedError

    def list_title(self) -> str:
        return f"{min(self.at + 1, self.length())} of {self.length()}"

    def top_line(self, width: int) -> Line:
        return text(f" {self.caption}", "title")

    def press(self, key: str) -> bool:
        self.at = max(0, min(self.at + _STEPS.get(key, 0), self.length() - 1))
        return key in _STEPS

    def body(self, width: int, height: int) -> list[Line]:
        room, length = max(1, height - 2), self.length()
        self.at = max(0, min(self.at, length - 1))
        self._top = scrolled(self._top, self.at, length, room)
        while self._top < self.at and len(self._rows(self._top, self.at + 1, width)) > room:
            self._top += 1
        rows = self._rows(self._top, min(length, self._top + room), width)
        rows = rows or [Row(line) for line in wrap(text(f" {self.empty}", "dim"), width - 2, " ")]
        return framed([[heading(self.list_title()), *rows]], [width - 2], height)

    def _rows(self, start: int, stop: int, width: int) -> list[Row]:
        rows: list[Row] = []
        for n in range(start, stop):
            (words, style), *rest = self.item(n, width - 4)
            pointer = ("> " if n == self.at else "  ", "heading")
            line = (pointer, (words, "selected" if n == self.at else style), *rest)
            rows += map(Row, wrap(line, width - 2, "    "))
        return rows


class TextPage(Page):
    def __init__(self, caption: str, lines: Sequence[Line]) -> None:
        super().__init__()
        self.caption = caption
        self.lines = lines
        self._top = 0

    def top_line(self, width: int) -> Line:
        return text(f" {self.caption}", "title")

    def hints(self) -> Keys:
        return [("esc", "back"), ("arrows", "scroll")]

    def press(self, key: str) -> bool:
        if key == "enter":
            self.leave()
        self._top += _STEPS.get("pagedown" if key == " " else key, 0)
        return key in (*_STEPS, " ", "enter")

    def body(self, width: int, height: int) -> list[Line]:
        lines = wrap_all((((" ", ""), *line) for line in self.lines), min(width - 3, 100), " ")
        self._top = max(0, min(self._top, len(lines) - height + 2))
        more = text(" ▼ more ", "dim") if self._top + height - 2 < len(lines) else ()
        return framed([[Row(), *map(Row, lines[self._top :])]], [width - 2], height, more)
