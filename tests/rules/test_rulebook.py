"""The rulebook as a whole."""

import ast
import re
from pathlib import Path

from tableside.games.registries import whole_rulebook
from tableside.present.rulebook import rule_page

BOOK = whole_rulebook()
TESTS = Path(__file__).parents[1]


def marked_rules():
    """From every `pytest.mark.rule(...)`, read from the files so that any subset can run this."""
    for path in TESTS.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "rule":
                yield from (arg.value for arg in node.args if isinstance(arg, ast.Constant))


def test_every_rule_has_a_test_marked_with_it_and_every_mark_a_rule():
    assert set(marked_rules()) == set(BOOK.rules)


def test_every_rule_that_a_page_mentions_has_a_page():
    families = "|".join({id.partition(".")[0] for id in BOOK.rules})
    for id in BOOK.rules:
        page = " ".join(rule_page(BOOK, id))
        assert set(re.findall(rf"\b(?:{families})\.[a-z]+(?:-[a-z]+)*", page)) <= set(BOOK.rules)


def test_every_table_belongs_to_a_rule():
    assert {table.rule for table in BOOK.tables.values()} <= set(BOOK.rules)
