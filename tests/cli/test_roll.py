"""`tableside roll` on every kind of table, and `--rules` on the command line."""

import json

import pytest

from tableside.cli import main
from tableside.games.registries import whole_rulebook


@pytest.fixture
def run(capsys, tmp_path):
    def run(*words):
        status = main(["--saves", str(tmp_path), *words])
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


@pytest.mark.parametrize(
    ("words", "row"),
    [
        ("flora 12", "mantrap"),
        ("flora 1 2", "choking-fungi"),
        ("event 46", "lightning"),
        ("event 5 1", "lightning"),
        ("landing 10", "upright"),
        ("landing 0", "upright"),
        ("hit-location 2 --mod -2", "fuel"),
        ("crate 6 --mod 8", "s7"),
        ("crate --mod 1 2", "s4"),
        ("severity 36", "catastrophic"),
        ("wound -4", "cannot-wound"),
        ("crate 2 --rules gentle-crates", "empty"),
        ("acid-rain 6 --rules acid-rain", "downpour"),
    ],
)
def test_typed_dice_find_their_row(run, words, row):
    assert json.loads(run("roll", *words.split(), "--json"))["row"] == row


def test_every_table_is_rolled_or_asks_for_its_number(run):
    for id, table in whole_rulebook().tables.items():
        assert (f"{id} " if table.dice else "Give one number") in run("roll", id)


def test_dice_that_a_table_cannot_give_are_refused(run):
    assert "two digits from 1 to 6" in run("roll", "event", "17")
    assert "totals 2 to 12" in run("roll", "flora", "19")


def test_digits_that_cannot_be_a_total_are_dice_run_together(run):
    assert run("roll", "flora", "34") == run("roll", "flora", "3", "4")


def test_a_game_resumes_without_its_file(run, tmp_path):
    file = tmp_path / "club.toml"
    file.write_text(run("rules", "gang.points", "--toml").replace("160", "200"))
    assert "200 in place of 160" in run("rules", "gang.points", "--rules", str(file))
    run("new", "Game", "--mode", "skirmish", "--rules", str(file))
    file.unlink()
    assert "Played 20 steps" in run("autoplay", "Game", "--steps", "20")
    assert "Our house rules" in run("report", "Game")
