"""Slips that a player who does not program makes in the form of a file."""

import sys
import tomllib

import pytest

from tableside.engine.errors import Invalid
from tableside.house_rules.syntax import check_key_depth, explained


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("name = “Club”", "line 1, column 8: Use straight quotes"),
        ("name = Club rules", "inside quotes"),
        ("forbids = [shoot]", "inside quotes"),
        ("dice = 2D6", "inside quotes"),
        ("stats = 3 3 3 3 1 3 1 7 5+", "inside quotes"),
        ("rows = [\n  { roll = 1-5 },\n]", "inside quotes"),
        ("rows = [\n  { roll = 6+ },\n]", "inside quotes"),
        ("rows = [\n  { ends = True },\n]", "small letters"),
        ("rows = [\n  { roll = 5 }\n  { roll = 6 }\n]", "a comma after each"),
        ("rows = [\n  { roll = 5 id = 'a' },\n]", "A comma is missing"),
        ("rows = [\n  { roll = 5 },\n[hazards.hail]", "needs its closing ]"),
        ('reminder = "Push 2" back"', "A quote ends the text too soon"),
        ("reminder = 'Don't move'", "A quote ends the text too soon"),
        ('text = "One line\nand another"', "A closing quote is missing"),
        ('modifier = { sight = 12" }', "A number stands alone"),
        ("points = 1,000", "A number stands alone"),
        ("points = 200 pts", "A number stands alone"),
        ("modifier = { move = –1 }", "plain minus"),
        ("modifier = { to hit = -1 }", "with hyphens"),
        ("[hazards.acid rain]", "with hyphens"),
        ('name: "Club"', "not a colon"),
        ("// ours", "A comment starts with #"),
        ("```toml", "Delete the lines"),
        ("[figures.gang]\n[figures.gang]\n", "line 2, column 14: This [section] is there twice"),
        ("points = 1\npoints = 2\n", "This key is there twice"),
    ],
)
def test_the_cure_is_named(text, advice):
    with pytest.raises(tomllib.TOMLDecodeError) as error:
        tomllib.loads(text)
    assert advice in explained(str(error.value), text)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("rows = [{ roll = 5, id = 'a', }]", "Delete the comma"),
        ("rows = [\n  { roll = 5,\n id = 'a' },\n]", "each row on one line"),
    ],
)
def test_what_only_newer_toml_allows_is_read_or_explained(text, advice):
    if sys.version_info >= (3, 15):
        assert tomllib.loads(text) == {"rows": [{"roll": 5, "id": "a"}]}
    else:
        test_the_cure_is_named(text, advice)


@pytest.mark.parametrize("part", ["a", " a ", '"a"', "'a'", '"#"', '"="', '"\\""'])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "[[{}]]", "x = {{ {} = 1 }}"])
def test_a_key_has_at_most_20_parts(part, line):
    def with_parts(count):
        return 'about = """It\'s\n"long"."""\n' + line.format(".".join([part] * count))

    check_key_depth(with_parts(20))
    assert tomllib.loads(with_parts(20))
    with pytest.raises(Invalid, match=r"line 3: .* at most 20 parts"):
        check_key_depth(with_parts(21))


def test_dots_in_text_comments_and_numbers_are_not_parts_of_a_key():
    dots = "So. " * 50
    check_key_depth(f'# {dots}\na = \'{dots}\'\nb = """\n{dots}"""\nc = [{"1.5, " * 50}]')
