"""A list of lines to choose from."""

from collections.abc import Sequence

from tableside.engine.questions import Pick
from tableside.tui.questions.editor import Editor, Keys, Submit
from tableside.tui.questions.typed import TypedText
from tableside.tui.toolkit.lines import Line, cut, scrolled, text

_STEPS = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "pageup": -8, "pagedown": 8}
_NUMBERS = "123456789"


class MenuEditor(Editor[Pick]):
    """A line's shortcut chooses it, or with `search`, typing narrows the list."""

    takes_digits = True

    def __init__(
        self,
        question: Pick,
        submit: Submit,
        *,
        shortcuts: Sequence[str] | None = None,
        remarks: Sequence[str] = (),
        search: bool = False,
    ) -> None:
        super().__init__(question, submit)
        options = question.options
        self.labels = dict(zip(options, question.labels or options, strict=True))
        self.shortcuts = dict(
            zip(options, _NUMBERS if shortcuts is None else shortcuts, strict=False)
        )
        self.remarks = dict(zip(options, remarks, strict=False))
        """Why a line is not allowed."""
        self.search = TypedText() if search else None
        self.marks = set() if question.single else set(question.likely)
        self.at = options.index(question.likely[0]) if question.likely else 0
        self._top = 0

    @property
    def takes_letters(self) -> bool:
        return self.search is not None

    @property
    def shown(self) -> list[str]:
        words = self.search.value.casefold().split() if self.search else []
        return [
            id for id, label in self.labels.items() if all(w in label.casefold() for w in words)
        ]

    def press(self, key: str) -> bool:
        shown = self.shown
        if key in _STEPS:
            at = self.at + _STEPS[key]
            wrapped = at % max(1, len(shown))
            self.at = wrapped if abs(_STEPS[key]) == 1 else max(0, min(at, len(shown) - 1))
        elif key == "enter" and not self.question.single:
            marked = tuple(id for id in self.labels if id in self.marks)
            self.submit(marked or tuple(shown[self.at :][: min(1, self.question.least)]))
        elif self.search and key != "enter":
            handled = self.search.press(key)
            self.at = 0 if handled else self.at
            return handled
        elif key in ("enter", " "):
            if shown:
                self._choose(shown[self.at])
        elif chosen := [id for id in shown if self.shortcuts.get(id) == key]:
            self.at = shown.index(chosen[0])
            self._choose(chosen[0])
        else:
            return False
        return True

    def _choose(self, id: str) -> None:
        if self.question.single:
            self.submit((id,))
        else:
            self.marks ^= {id}

    def paste(self, pasted: str) -> None:
        if self.search:
            self.search.insert(pasted)
            self.at = 0

    def keys(self) -> Keys:
        if not self.question.single:
            return [("space", "mark"), ("enter", "confirm"), ("arrows", "move")]
        return [
            ("enter", "choose"),
            ("arrows", "move"),
            *([("type", "to search")] * bool(self.search)),
        ]

    def entry(self, width: int, height: int) -> list[Line]:
        head: list[Line] = (
            [((" > ", "heading"), *self.search.line(width - 3))] if self.search else []
        )
        shown, room = self.shown, max(1, height - len(head))
        self._top = scrolled(self._top, self.at, len(shown), room)
        lines: list[Line] = []
        for n, id in list(enumerate(shown))[self._top : self._top + room]:
            more = " "
            if n == self._top > 0 or n == self._top + room - 1 < len(shown) - 1:
                more = "▲" if n == self._top else "▼"
            tick = "" if self.question.single else "[x] " if id in self.marks else "[ ] "
            remark = self.remarks.get(id, "")
            style = "selected" if n == self.at else "dim" if remark else ""
            lines.append(
                (
                    (f"{more}{'>' if n == self.at else ' '} ", "heading"),
                    (cut(self.shortcuts.get(id, ""), 2), "key"),
                    (f"{tick}{self.labels[id]}", style),
                    (f"  no: {remark}" if remark else "", "dim"),
                )
            )
        return head + (lines or [text("   Nothing matches.", "dim")])
