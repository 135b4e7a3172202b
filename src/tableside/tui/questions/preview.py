"""What a form's answer would lead to, worked out as it is typed."""

from tableside.engine.commands import Reply, Skip
from tableside.engine.errors import Refused
from tableside.engine.machine import Step, apply
from tableside.engine.questions import Form, Question, Roll, YesNo
from tableside.engine.state import Kind, kind_of
from tableside.engine.view import View
from tableside.tui.questions.dice import beside, needs_text
from tableside.tui.questions.odds import outlook
from tableside.tui.toolkit.lines import Line, text

_MOST_STEPS_AHEAD = 12
_USUAL_WIDTH = 80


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
            return self._sequel(self._own_question(form, step))
        return [()]

    def _own_question(self, form: Form, step: Step) -> Step:
        """A unit with several weapons has a line for each, so pass over the others' questions."""
        first_roll = None
        for _ in range(_MOST_STEPS_AHEAD):
            question = step.game.question
            if not self._is_for_others(question, form):
                break
            if isinstance(question, Roll):
                first_roll = first_roll or step
            command = Reply() if isinstance(question, Form) and question.live else Skip()
            try:
                step = apply(self.view.of(step.game), command, may_roll=False)
            except Refused:
                break
        reached = step.game.question
        return step if reached and set(reached.about) & set(form.about) else first_roll or step

    def _is_for_others(self, question: Question | None, form: Form) -> bool:
        """Whether it is for other models of the same side."""
        if not (question and question.about and form.about):
            return False
        own, other = form.about[0], question.about[0]
        comrades = kind_of(own) == Kind.MODEL and self.view.side_of(own) == self.view.side_of(other)
        return comrades and other not in form.about

    def _sequel(self, step: Step) -> list[Line]:
        question, said = step.game.question, ""
        if isinstance(question, YesNo) and question.notes:
            said = " ".join(question.notes)
        elif isinstance(question, Roll) and not (question.chore and step.entries):
            said, notes = needs_text(question), " ".join(question.notes)
            need, equals, why = notes.partition(" = ")
            same = equals and said.removesuffix("+").endswith(f" {need.removesuffix('+')}")
            said += f" = {why}" if same else f"  {notes}".rstrip()
        elif step.entries and (question is None or isinstance(question, Roll)):
            said = step.entries[0].text
        line, odds = text(f" {said}", "good"), outlook(self.view.of(step.game))
        if said and odds:
            return beside(line, odds, _USUAL_WIDTH)
        return [text(f" {odds}", "status") if odds else line]
