"""The dice field: what the roll needs, and how what is typed reads, before Enter."""

from collections import Counter
from collections.abc import Iterable

from tableside.engine.dice import ARTILLERY, dice_name
from tableside.engine.errors import Invalid
from tableside.engine.questions import Roll
from tableside.engine.reading import MARKED, Reading, read
from tableside.engine.view import View
from tableside.rules.pages import band
from tableside.tui.lines import Line, text, wrap, wrap_all
from tableside.tui.questions.editor import Editor, Keys, Submit
from tableside.tui.questions.typed import TypedText
from tableside.tui.selection import Selection

_MOST_NAMED = 12


def needs_text(roll: Roll) -> str:
    dice = dice_name(roll.dice) + (f"{roll.bonus:+}" if roll.bonus else "")
    if roll.times > 1:
        dice = f"{roll.times} x {dice}"
    if not roll.needs:
        return dice
    needs = "/".join(map(str, sorted(set(roll.needs))))
    return f"{dice} for {needs}{' or less' if roll.under else '+'}"


class DiceEditor(Editor[Roll]):
    takes_digits = True

    def __init__(self, question: Roll, submit: Submit, view: View, opened: set[str]) -> None:
        super().__init__(question, submit)
        self.view = view
        self.typed = TypedText()
        self.marking = "passed" if question.mark_passes else "failed"
        if question.each and question.needs and not question.faces:
            self.selection = Selection(opened, frozenset(question.about))

    @property
    def values(self) -> tuple[str, ...] | None:
        if self.typed.value.strip():
            return (self.typed.value,)
        return (MARKED, *self.selection.marks) if self.selection and self.selection.marks else None

    def press(self, key: str) -> bool:
        if key == "enter":
            self.submit(self.values)
        elif key == " " and not self.typed.value:
            if not self.selection:
                return False
            self.selection.toggle(self.view)
        elif key in tuple("0123456789=, ") or (key == "m" and ARTILLERY in self.question.dice):
            self.typed.insert(key)
        elif key == "escape" and self.typed.value:
            self.typed = TypedText()
        else:
            return len(key) > 1 and bool(self.typed.value) and self.typed.press(key)
        return True

    def paste(self, pasted: str) -> None:
        self.typed.insert(pasted)

    def keys(self) -> Keys:
        keys = [("enter", "confirm" if self.values else "roll"), ("r", "roll the rest")]
        if self.selection:
            return [*keys, ("space", f"mark who {self.marking}")]
        pool = self.question.needs and not self.question.faces and self.question.times > 1
        return [*keys, ("=2", "two passed")] if pool else keys

    def entry(self, width: int, height: int) -> list[Line]:
        roll = self.question
        prompt = f" {needs_text(roll)} > "
        field = ((prompt, "heading"), *self.typed.line(max(10, width - len(prompt))))
        lines = wrap((*field, *self._reading()), width, " ")[:height]
        return [*wrap_all(self._legend(), width, " ")[: height - len(lines)][:3], *lines]

    def _legend(self) -> Iterable[Line]:
        roll = self.question
        if roll.each and roll.times <= _MOST_NAMED:
            order = (
                self.view.name(who) + (f" ({roll.need(n)})" if len(set(roll.needs)) > 1 else "")
                for n, who in enumerate(roll.about)
            )
            yield text(f" In order: {', '.join(order)}", "dim")
        if table := self.view.rulebook.tables.get(roll.table):
            yield text(" " + "  ".join(f"{band(row)} {row.id}" for row in table.rows), "dim")

    def _reading(self) -> Line:
        if (values := self.values) is None:
            return text(" type your dice, or Enter rolls", "dim")
        try:
            return text(f"  {self._said(read(self.question, values))}", "good")
        except Invalid as error:
            return text(f"  {error}", "notice")

    def _said(self, reading: Reading) -> str:
        roll = self.question
        if table := self.view.rulebook.tables.get(roll.table):
            rows = Counter(table.row_for(total).id for total in reading.totals)
            if roll.times == 1:
                return f"{reading.total}: {next(iter(rows))}"
            return ", ".join(f"{count} {row}" for row, count in rows.items())
        if not roll.needs:
            each = reading.faces if roll.faces else reading.totals
            return f"reads {', '.join(map(str, each))}"
        if roll.times > 1:
            return f"{reading.successes} of {roll.times} pass"
        verdict = "passes" if reading.passed else "fails"
        return f"{reading.total}: {verdict}" if reading.totals else verdict
