"""The right editor for a game's open question."""

from collections.abc import Sequence
from typing import Any

from attrs import evolve

from tableside.engine.hooks import WORDS
from tableside.engine.questions import Form, Pick, Question, Roll, YesNo
from tableside.engine.view import View
from tableside.tui.questions.dice import DiceEditor
from tableside.tui.questions.editor import Editor, Submit, YesNoEditor
from tableside.tui.questions.form import FormEditor, Preview
from tableside.tui.questions.menu import MenuEditor
from tableside.tui.questions.pick import PickEditor


def editor_for(
    question: Question, submit: Submit, view: View, opened: set[str], preview: Preview
) -> Editor[Any]:
    def complete(vocabulary: str, typed: str) -> Sequence[str]:
        return view.gather_for(WORDS, vocabulary)

    match question:
        case Roll():
            return DiceEditor(question, submit, view, opened)
        case YesNo():
            return YesNoEditor(question, submit)
        case Form():
            return FormEditor(question, submit, complete, preview)
        case Pick(labels=()) if all(map(view.label, question.options)):
            return PickEditor(question, submit, view, opened)
        case Pick():
            labels = question.labels or tuple(map(view.name, question.options))
            return MenuEditor(evolve(question, labels=labels), submit)
    raise TypeError(f"no editor for {type(question).__name__}")
