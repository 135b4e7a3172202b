"""Fields to fill in. Enter takes them all as they stand."""

from collections.abc import Callable, Sequence

from tableside.engine.questions import Field, Form
from tableside.tui.questions.editor import Editor, Keys, Submit
from tableside.tui.questions.typed import TypedText
from tableside.tui.toolkit.lines import (
    Line,
    cells,
    clipped,
    cut,
    scrolled,
    text,
    width_of,
    wrap_all,
)

Complete = Callable[[str, str], Sequence[str]]
"""Given a vocabulary's name and what is typed, the words that it might become."""
Preview = Callable[[tuple[str, ...]], list[Line]]

_MOVES = {"tab": 1, "down": 1, "shift+tab": -1, "up": -1}
_TURNS = {"right": 1, " ": 1, "left": -1}


class FormEditor(Editor[Form]):
    takes_digits = True

    def __init__(
        self,
        question: Form,
        submit: Submit,
        complete: Complete = lambda vocabulary, typed: (),
        preview: Preview = lambda values: [],
    ) -> None:
        super().__init__(question, submit)
        self.complete = complete
        self.preview = preview
        self.texts = [
            TypedText(f.value, f.fresh or bool(f.span) or question.inline) for f in question.fields
        ]
        self.at = next((n for n, f in enumerate(question.fields) if len(f.options) != 1), 0)
        self._top = 0

    @property
    def field(self) -> Field:
        return self.question.fields[self.at]

    @property
    def values(self) -> tuple[str, ...]:
        return tuple(typed.value for typed in self.texts)

    @property
    def takes_letters(self) -> bool:
        """Anywhere in a form with text, so that one Tab too few cannot make commands of a word."""
        texts = any(not (field.options or field.span) for field in self.question.fields)
        return texts and not (self.field.options or self.question.inline)

    def press(self, key: str) -> bool:
        field, typed = self.field, self.texts[self.at]
        if key == "enter":
            self.submit(self.values)
        elif key in ("tab", "right") and (completed := self._completed()):
            self.texts[self.at] = TypedText(completed)
        elif key in _MOVES:
            self.at = (self.at + _MOVES[key]) % len(self.texts)
        elif field.options:
            return self._turn(field.options, key)
        elif len(key) == 1 and not self.takes_letters:
            # Short fields leave u, x, q and the rest their usual meaning.
            return key in ("0123456789-" if field.span else "0123456789-+adDl") and typed.press(key)
        else:
            return typed.press(key)
        return True

    def _turn(self, options: tuple[str, ...], key: str) -> bool:
        at = options.index(self.texts[self.at].value)
        if key in _TURNS:
            chosen = options[(at + _TURNS[key]) % len(options)]
        elif len(key) == 1 and key not in "uUxq?":
            ahead = options[at + 1 :] + options[: at + 1]
            chosen = next((option for option in ahead if option.casefold().startswith(key)), "")
        else:
            return False
        if chosen:
            self.texts[self.at] = TypedText(chosen)
        return bool(chosen)

    def paste(self, pasted: str) -> None:
        if not self.field.options:
            self.texts[self.at].insert(pasted.strip())

    def _completed(self) -> str:
        """The field's text with its last word finished, if a word fits."""
        typed = self.texts[self.at]
        if not self.field.words or typed.at < len(typed.value):
            return ""
        start = typed.value.rpartition(",")[2].lstrip()
        words = self.complete(self.field.words, start) if start else ()
        fitting = [word for word in words if word.casefold().startswith(start.casefold())]
        if not fitting or any(len(word) == len(start) for word in fitting):
            return ""
        return typed.value.removesuffix(start) + fitting[0]

    def keys(self) -> Keys:
        keys = [("enter", "confirm")]
        if self._completed():
            keys.append(("tab", "complete"))
        elif len(self.texts) > 1:
            keys.append(("tab", "next field"))
        return [*keys, ("space", "change")] if self.field.options else keys

    def entry(self, width: int, height: int) -> list[Line]:
        preview = wrap_all(self.preview(self.values), width, " ")
        preview = clipped(preview, width, min(3, height - 1))
        lines = self._inline(width) if self.question.inline else self._stacked(width)
        room = height - len(preview)
        if not self.question.inline:
            self._top = scrolled(self._top, self.at, len(lines), room, margin=1)
        return lines[self._top : self._top + room] + preview

    def _value(self, n: int, width: int) -> Line:
        field, typed = self.question.fields[n], self.texts[n]
        if field.options:
            return (
                text(f"<{typed.value}>", "selected") if n == self.at else text(typed.value, "field")
            )
        hint = field.hint or (field.span and "{} to {}".format(*field.span)) or ""
        if n != self.at:
            return text(typed.value, "field") if typed.value else text(field.hint, "dim")
        ghost = self._completed()[len(typed.value) :] or (f"  {hint}" if hint else "")
        return typed.line(width, ghost)

    def _stacked(self, width: int) -> list[Line]:
        fields = self.question.fields
        labels = min(width // 2, max(cells(field.label) for field in fields))
        lines = []
        for n, field in enumerate(fields):
            label = (f" {'>' if n == self.at else ' '} {cut(field.label, labels)}  ", "heading")
            others = [option for option in field.options if option != self.texts[n].value]
            more = text(f"  or {', '.join(others)}", "dim") if others and n == self.at else ()
            about = text(f"  ({field.hint})", "dim") if field.options and field.hint else ()
            lines.append((label, *self._value(n, width - labels - 5), *more, *about))
        return lines

    def _inline(self, width: int) -> list[Line]:
        lines: list[Line] = [()]
        for n, field in enumerate(self.question.fields):
            part = ((f" {field.label} ", "heading"), *self._value(n, width // 2), (" ", ""))
            if lines[-1] and width_of(lines[-1]) + width_of(part) > width:
                lines.append(())
            lines[-1] += part
        return lines
