"""What a form's answer would lead to, worked out as it is typed."""

from tableside.engine.commands import Reply
from tableside.engine.errors import Refused
from tableside.engine.machine import apply
from tableside.engine.questions import Form, Roll
from tableside.engine.view import View
from tableside.tui.lines import Line, text
from tableside.tui.questions.dice import needs_text


class FormPreview:
    def __init__(self, view: View) -> None:
        self.view = view
        self.ahead = view
        """In setup, the game as the last sound answer would leave it."""
        self._values: tuple[str, ...] | None = None
        self._lines: list[Line] = []

    def __call__(self, values: tuple[str, ...]) -> list[Line]:
        if values != self._values:
            self._values, self._lines = values, self._work_out(values)
        return self._lines

    def _work_out(self, values: tuple[str, ...]) -> list[Line]:
        form = self.view.game.question
        if not isinstance(form, Form) or not form.live:
            return []
        try:
            game = apply(self.view, Reply(values), may_roll=False).game
        except Refused as error:
            return [text(f" {error}" if values != form.default() or form.inline else "", "notice")]
        if game.in_setup:
            self.ahead = self.view.of(game)
        elif form.inline and isinstance(roll := game.question, Roll):
            return [text(f" {needs_text(roll)}  {' '.join(roll.notes)}", "good")]
        return [()]
