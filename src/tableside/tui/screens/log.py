"""The whole log. Each line names its rule, and Enter shows that rule."""

from collections.abc import Sequence

from tableside.engine.log import Entry
from tableside.engine.rulebook import Rulebook
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage
from tableside.tui.screens.rulebook import rule_screen
from tableside.tui.toolkit.lines import Line


class LogScreen(ListPage):
    caption = "Log"

    def __init__(self, entries: Sequence[Entry], rulebook: Rulebook) -> None:
        super().__init__()
        self.entries = entries
        self.rulebook = rulebook
        self.at = len(entries) - 1

    def length(self) -> int:
        return len(self.entries)

    def item(self, n: int, width: int) -> Line:
        entry = self.entries[n]
        how = "rolled" if any(throw.rolled for throw in entry.dice) else "typed"
        return (
            (entry.text, "heading" if entry.rule == "core.turn" else ""),
            (f" [{how} {entry.dice_text}]" if entry.dice else "", "status"),
            (f" {entry.rule or 'note'}", "dim"),
        )

    def hints(self) -> Keys:
        return [("enter", "its rule"), ("arrows", "move"), ("esc", "back")]

    def press(self, key: str) -> bool:
        if key == "l":
            self.leave()
        elif key in ("enter", "k") and self.entries and (rule := self.entries[self.at].rule):
            self.app.push_screen(rule_screen(self.rulebook, rule))
        else:
            return super().press(key)
        return True
