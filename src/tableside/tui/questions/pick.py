"""Picking things in the roster itself, so that their state stays in view."""

from collections import Counter

from tableside.engine.messages import listed
from tableside.engine.questions import Pick
from tableside.engine.view import View
from tableside.tui.questions.editor import Editor, Keys, Submit
from tableside.tui.selection import Selection
from tableside.tui.toolkit.lines import Line, clipped, text, wrap


class PickEditor(Editor[Pick]):
    selection: Selection

    def __init__(self, question: Pick, submit: Submit, view: View, opened: set[str]) -> None:
        super().__init__(question, submit)
        self.view = view
        # Units that the question opens close again with it.
        self.selection = Selection(set(opened), frozenset(question.options))
        self._count: str | None = None
        if likely := question.default():
            head = view.head_of(likely[0])
            whole = set(view.models(head)) <= set(likely) and not question.single
            self.selection.go_to(view, head if whole else likely[0])
        if not question.single:
            self.selection.marks = dict.fromkeys(question.likely)

    @property
    def values(self) -> tuple[str, ...]:
        selection = self.selection
        if selection.marks or not self.question.least:
            return tuple(selection.marks)
        return tuple(selection.offered(self.view, selection.cursor)[-1:]) or (selection.cursor,)

    def press(self, key: str) -> bool:
        view, selection = self.view, self.selection
        count, self._count = self._count, None
        if key == "enter" or (key == " " and self.question.single):
            self.submit(self.values)
        elif self.question.single:
            return False
        elif key == " ":
            selection.toggle(view)
        elif key == "a":
            every = len(selection.marks) == len(self.question.options)
            selection.marks = {} if every else dict.fromkeys(self.question.options)
        elif key in ("+", "-"):
            marked = selection.marked_in(view, view.head_of(selection.cursor))
            selection.mark_count(view, marked + int(f"{key}1"))
        elif key == "=" or (count is not None and key in tuple("0123456789")):
            self._count = "" if key == "=" else f"{count}{key}"[:4]
            selection.mark_count(view, int(self._count or 0))
        else:
            return False
        return True

    def keys(self) -> Keys:
        if self.question.single:
            return [("enter", "pick"), ("arrows", "or a label select")]
        view, options = self.view, self.question.options
        members = view.registry.mode.by_unit and any(view.head_of(it) != it for it in options)
        counts = [("=3", "three of a unit")] * members
        roll = [("r", "confirm and roll")] * self.question.before_roll
        return [("space", "mark"), ("enter", "confirm"), *roll, *counts, ("a", "all")]

    def entry(self, width: int, height: int) -> list[Line]:
        values = self.values
        view, heads = self.view, Counter(map(self.view.head_of, values))
        names = view.names(values)
        if len(values) > 3:
            counts = (f"{n} of " * (h not in values) + view.name(h) for h, n in heads.items())
            names = f"{len(values)}: {listed(counts)}"
        picked = text(names, "good")
        return clipped(wrap(((" > ", "heading"), *picked), width, "   "), width, min(2, height))
