"""The rulebook: an index to search, and a page for each rule."""

import re

from tableside.engine.messages import say
from tableside.engine.questions import Field, Form
from tableside.engine.rulebook import Rulebook
from tableside.rules.pages import rule_page
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage, TextPage
from tableside.tui.toolkit.lines import Line, cut


def rule_screen(rulebook: Rulebook, id: str) -> TextPage:
    title, _, *paragraphs = rule_page(rulebook, id)
    return TextPage(title, [_marked(paragraph) for paragraph in paragraphs])


def _marked(paragraph: str) -> Line:
    """Ruling and Default stand out, so that nobody takes them for the authors' words."""
    parts = re.split(r"\*\*(.+?)\*\*", paragraph)
    return tuple((part, "notice" if n % 2 else "") for n, part in enumerate(parts))


class RulebookScreen(ListPage):
    caption = "Rulebook"
    empty = "No rule has those words. Press / to search again."

    def __init__(self, rulebook: Rulebook) -> None:
        super().__init__()
        self.rulebook = rulebook
        self.rules = list(rulebook.rules.values())

    def length(self) -> int:
        return len(self.rules)

    def item(self, n: int, width: int) -> Line:
        return (
            (cut(self.rules[n].id, min(26, width // 2)), "key"),
            (f" {self.rules[n].title}", ""),
        )

    def hints(self) -> Keys:
        return [("enter", "read"), ("/", "search"), ("esc", "back")]

    def press(self, key: str) -> bool:
        if key == "enter" and self.rules:
            self.app.push_screen(rule_screen(self.rulebook, self.rules[self.at].id))
        elif key == "/":
            self.fill_in(
                Form("", say("Search the rules"), fields=(Field("words", say("Words")),)),
                self._find,
            )
        else:
            return super().press(key)
        return True

    def _find(self, form: dict[str, str]) -> None:
        words = form["words"].casefold().split()
        rules = self.rulebook.rules.values()
        found = [rule for rule in rules if all(word in " ".join(rule).casefold() for word in words)]
        self.rules = sorted(found, key=lambda rule: not all(word in rule.id for word in words))
        self.at = 0
