"""The dice field: what the roll needs, its chances, and how what is typed reads, before Enter."""

from collections import Counter
from collections.abc import Iterable

from tableside.engine.dice import ARTILLERY, dice_name
from tableside.engine.errors import Invalid
from tableside.engine.questions import Roll
from tableside.engine.reading import MARKED, Reading, read
from tableside.engine.view import View
from tableside.tui.questions.editor import Editor, Keys, Submit
from tableside.tui.questions.odds import outlook, roll_odds, table_legend
from tableside.tui.questions.typed import TypedText
from tableside.tui.selection import Selection
from tableside.tui.toolkit.lines import Line, clipped, text, width_of, wrap, wrap_all

_MOST_NAMED = 12


def needs_text(roll: Roll) -> str:
    dice = dice_name(roll.dice) + (f"{roll.bonus:+}" if roll.bonus else "")
    if roll.times > 1:
        dice = f"{roll.times} x {dice}"
    if not roll.needs:
        return dice
    needs = "/".join(map(str, sorted(set(roll.needs))))
    return f"{dice} for {needs}{' or less' if roll.under else '+'}"


def beside(line: Line, odds: str, width: int) -> list[Line]:
    """Odds share a line where they fit, so that the question area seldom grows."""
    joined = (*line, (f"  {odds}", "status"))
    if width_of(joined) <= width:
        return [joined]
    return [line, *wrap(text(f" {odds}", "status"), width, " ")]


class DiceEditor(Editor[Roll]):
    takes_digits = True

    def __init__(self, question: Roll, submit: Submit, view: View, opened: set[str]) -> None:
        super().__init__(question, submit)
        self.view = view
        self.typed = TypedText()
        table = view.rulebook.tables.get(question.table)
        self.legend = self.odds = ""
        try:
            if table:
                self.legend = table_legend(table, question)
            else:
                self.odds = f" ({roll_odds(question)})"
        except Invalid as too_many:
            self.legend = str(too_many)
        self.outlook = outlook(view)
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

    def lines(self, width: int, height: int) -> list[Line]:
        lines, field = super().lines(width, height), len(self._field(width))
        above = lines[:-field]
        if not self.outlook or not above:
            return lines
        above[-1:] = beside(above[-1], self.outlook, width)
        return [*clipped(above, width, max(1, height - field)), *lines[-field:]]

    def entry(self, width: int, height: int) -> list[Line]:
        lines = self._field(width)[:height]
        legend = wrap_all(self._legend(), width, " ")
        return [*clipped(legend, width, min(4, height - len(lines))), *lines]

    def _field(self, width: int) -> tuple[Line, ...]:
        prompt = ((f" {needs_text(self.question)}", "heading"), (self.odds, "status"), (" > ", ""))
        field = (*prompt, *self.typed.line(max(10, width - width_of(prompt))))
        return wrap((*field, *self._reading()), width, " ")

    def _legend(self) -> Iterable[Line]:
        roll = self.question
        if roll.each and roll.times <= _MOST_NAMED:
            order = (
                self.view.name(who) + (f" ({roll.need(n)})" if len(set(roll.needs)) > 1 else "")
                for n, who in enumerate(roll.about)
            )
            yield text(f" In order: {', '.join(order)}", "dim")
        if self.legend:
            yield text(f" {self.legend}", "dim")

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
