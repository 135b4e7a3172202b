"""Slips that a player who does not program makes in the form of a file."""

import tomllib

import pytest

from tableside.house_rules.syntax import explained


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
        ("rows = [\n  { roll = 5, },\n]", "Delete the comma"),
        ("rows = [\n  { roll = 5,\n id = 'a' },\n]", "each row on one line"),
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
