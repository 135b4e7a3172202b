"""What all editors share. A key is one printable character, or a name such as "enter"."""

from collections.abc import Callable
from typing import Generic, TypeVar

from tableside.engine.messages import say, say_as
from tableside.engine.questions import Question, YesNo
from tableside.present.language import shown
from tableside.tui.selection import Selection
from tableside.tui.toolkit.keys import Keys as Keys
from tableside.tui.toolkit.lines import Line, cells, clipped, inset, spread, text, wrap, wrap_all

Q = TypeVar("Q", bound=Question)
Submit = Callable[[tuple[str, ...] | None], None]
"""Takes the answer, or None for the default or a roll. It may raise Refused."""

CONFIRM = ("enter", say_as("hint", "confirm"))
_YES, _NO = say("yes"), say("no")


class Editor(Generic[Q]):
    selection: Selection | None = None
    """Its own cursor and marks in the roster, if it uses them."""
    takes_digits = False

    def __init__(self, question: Q, submit: Submit) -> None:
        self.question = question
        self.submit = submit

    @property
    def takes_letters(self) -> bool:
        return False

    def press(self, key: str) -> bool:
        """Whether the key was the editor's."""
        raise NotImplementedError

    def paste(self, pasted: str) -> None:
        """Pasted text is never taken as keys."""

    def keys(self) -> Keys:
        raise NotImplementedError

    def entry(self, width: int, height: int) -> list[Line]:
        """The lines under the question."""
        raise NotImplementedError

    def lines(self, width: int, height: int) -> list[Line]:
        question = self.question
        asked, rule = inset(question.text, "question"), text(f" {question.rule} ", "dim")
        if cells(question.text) + len(question.rule) + 3 <= width:
            head = [spread(asked, rule, width)]
        else:
            head = clipped(wrap((*asked, *rule), width, " "), width, max(1, height // 3))
        notes = wrap_all((inset(note, "dim") for note in question.notes), width, " ")
        head += clipped(notes, width, max(1, height // 3))
        return head + self.entry(width, max(1, height - len(head)))


class YesNoEditor(Editor[YesNo]):
    def press(self, key: str) -> bool:
        if key not in ("y", "n", "enter"):
            return False
        self.submit(self.question.default() if key == "enter" else (key,))
        return True

    def keys(self) -> Keys:
        return [("y", _YES), ("n", _NO), ("enter", _YES if self.question.likely else _NO)]

    def entry(self, width: int, height: int) -> list[Line]:
        yes, no = shown(_YES), shown(_NO)
        return [text(f" [{yes}]  {no} " if self.question.likely else f"  {yes}  [{no}]")]
