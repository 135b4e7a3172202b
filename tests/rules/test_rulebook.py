"""The rulebook as a whole."""

import re
from pathlib import Path

from tableside.games.registries import whole_rulebook
from tableside.present.rulebook import rule_page

BOOK = whole_rulebook()
TESTS = Path(__file__).parents[1]


def test_every_rule_is_named_by_a_test():
    written = "".join(path.read_text(encoding="utf-8") for path in TESTS.rglob("*.py"))
    named = set(re.findall(r"[a-z]+\.[a-z]+(?:-[a-z]+)*", written.replace("\\.", ".")))
    assert [id for id in BOOK.rules if id not in named] == []


def test_every_rule_that_a_page_mentions_has_a_page():
    families = "|".join({id.partition(".")[0] for id in BOOK.rules})
    for id in BOOK.rules:
        page = " ".join(rule_page(BOOK, id))
        assert set(re.findall(rf"\b(?:{families})\.[a-z]+(?:-[a-z]+)*", page)) <= set(BOOK.rules)


def test_every_table_belongs_to_a_rule():
    assert {table.rule for table in BOOK.tables.values()} <= set(BOOK.rules)
