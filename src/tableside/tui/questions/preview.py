"""What a form's answer would lead to, worked out as it is typed."""

from tableside.engine.commands import Reply, Skip
from tableside.engine.errors import Refused
from tableside.engine.machine import Step, apply
from tableside.engine.questions import Form, Roll
from tableside.engine.view import View
from tableside.tui.lines import Line, text
from tableside.tui.questions.dice import needs_text
from tableside.tui.questions.odds import outlook

_MOST_STEPS_AHEAD = 12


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
            step = apply(self.view, Reply(values), may_roll=False)
        except Refused as error:
            return [text(f" {error}" if values != form.default() or form.inline else "", "notice")]
        if step.game.in_setup:
            self.ahead = self.view.of(step.game)
        elif form.inline:
            return [self._sequel(self._own_question(form, step))]
        return [()]

    def _own_question(self, form: Form, step: Step) -> Step:
        """A unit with several weapons has a line for each, so pass over the others' questions."""
        first_roll = None
        for _ in range(_MOST_STEPS_AHEAD):
            question = step.game.question
            if question is None or not form.about or set(question.about) & set(form.about):
                break
            if isinstance(question, Roll):
                first_roll = first_roll or step
            command = Reply() if isinstance(question, Form) and question.live else Skip()
            try:
                step = apply(self.view.of(step.game), command, may_roll=False)
            except Refused:
                break
        else:
            return first_roll or step
        return step if step.game.question else first_roll or step

    def _sequel(self, step: Step) -> Line:
        roll, needs = step.game.question, ""
        if isinstance(roll, Roll):
            needs, notes = needs_text(roll), " ".join(roll.notes)
            need, equals, why = notes.partition(" = ")
            needs += f" = {why}" if equals and needs.endswith(need) else f"  {notes}".rstrip()
        elif roll is None and step.entries:
            needs = step.entries[0].text
        odds = outlook(self.view.of(step.game))
        return ((f" {needs} " if needs else "", "good"), (f" {odds}" if odds else "", "status"))
