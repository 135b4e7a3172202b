import subprocess
import sys

import pytest

from tableside.rules.catalogue import MODES

SKIRMISH = ("--mode", "skirmish", "--with", "crates", "--seed", 1)


def test_new_makes_a_game_in_its_first_round(tableside):
    assert tableside("new", "Dock", *SKIRMISH, "--set", "Crate_Bonus=Original").status == 0
    shown = tableside("show", "Dock", "--json").json
    assert (shown["name"], shown["mode"], shown["round"]) == ("Dock", "skirmish", 1)
    assert (shown["phase"], shown["steps"], shown["over"]) == ("movement", 0, False)
    assert shown["question"] is None
    vex = shown["sides"][0]["models"][0]
    assert (vex["name"], vex["wounds"], vex["status"]) == ("Vex", 2, ["leader"])
    assert shown["log"][-1]["text"] == "Round 1: Rust Dogs"
    assert "Crates: A x3  B x9  C x1*" in tableside("show", "dock").out


def test_new_never_overwrites(tableside, tmp_path):
    tableside("new", "Dock", *SKIRMISH)
    before = (tmp_path / "saves/Dock.json").read_bytes()
    assert "already a game" in tableside("new", "Dock", *SKIRMISH).err
    assert (tmp_path / "saves/Dock.json").read_bytes() == before


@pytest.mark.parametrize(
    "name", ["../x", 'Ada\'s "finale" 1/2', ".hidden", "影" * 200, "50%2F", "[b]x[/b]", ".."]
)
def test_a_name_is_text_and_stays_in_the_folder(tableside, tmp_path, name):
    tableside("new", name, *SKIRMISH)
    assert [path.parent.name for path in tmp_path.rglob("*.json")] == ["saves"]
    assert [game["name"] for game in tableside("list", "--json").json] == [name]
    assert tableside("show", name, "--json").json["name"] == name


def test_copying_the_file_moves_the_game(tableside, tmp_path):
    tableside("new", "Dock", *SKIRMISH)
    tableside("autoplay", "Dock", "--steps", 30)
    moved = tmp_path / "Moved.json"
    moved.write_bytes((tmp_path / "saves/Dock.json").read_bytes())
    assert tableside("show", moved, "--json").json["steps"] == 30
    assert "Moved" in tableside("--saves", tmp_path, "list").out
    assert "Moved" in tableside("list", "--saves", tmp_path).out


def test_autoplay_is_repeatable_and_stops_when_the_game_is_over(tableside):
    for name in "ab":
        tableside("new", name, *SKIRMISH)
        tableside("autoplay", name, "--steps", 5000, "--seed", 7)
    first, second = (tableside("show", name, "--json").json for name in "ab")
    assert first["log"] == second["log"]
    assert (first["over"], first["log"][-1]["rule"]) == (True, "skirmish.turn")
    assert "Played 0 steps" in tableside("autoplay", "a", "--steps", 5).out


@pytest.mark.parametrize("mode", MODES)
def test_every_mode_can_be_made_played_and_shown(tableside, mode):
    tableside("new", "g", "--mode", mode, "--seed", 2)
    assert tableside("autoplay", "g", "--steps", 25).status == 0
    assert tableside("show", "g", "--json").json["steps"] == 25
    assert mode in tableside("show", "g").out


def test_roll_looks_up_typed_dice_or_rolls(tableside):
    looked_up = tableside("roll", "crate", 3, "--mod", 1, "--json").json
    assert (looked_up["table"], looked_up["dice"], looked_up["row"]) == ("crate", [3], "s5")
    assert tableside("roll", "injury", "--json").json["row"] in ("out", "down", "flesh-wound")


def test_rules_lists_ids_and_prints_one(tableside):
    assert "skirmish.overwatch" in tableside("rules").out
    assert "Ruling:" in tableside("rules", "skirmish.recover").out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (("new", " ", *SKIRMISH), "cannot be empty"),
        (("new", "x" * 201, *SKIRMISH), "at most 200"),
        (("new", "x", "--mode", "skirmsh"), "Did you mean skirmish?"),
        (("new", "x", *SKIRMISH, "--with", "crate"), "Did you mean crates?"),
        (("new", "x", *SKIRMISH, "--set", "round=3"), "Did you mean rounds?"),
        (("new", "x", *SKIRMISH, "--set", "rounds=soon"), "whole number"),
        (("new", "x", *SKIRMISH, "--set", "smoke_crates=maybe"), "on or off"),
        (("new", "x", *SKIRMISH, "--set", "rounds"), "KEY=VALUE"),
        (("new", "x"), "--mode"),
        (("show", "nothing"), "no game 'nothing'"),
        (("show", "x" * 5000), "no game"),
        (("roll", "injury", 7), "1 to 6"),
        (("roll", "injury", 1, 2), "1 die"),
        (("roll", "injry"), "Did you mean injury?"),
        (("rules", "skirmish.hid"), "Did you mean skirmish.hide?"),
        (("autoplay", "x", "--steps", "-1"), "whole number"),
        ((), "needs a terminal"),
    ],
)
def test_an_error_is_a_line_or_two(tableside, args, message):
    ran = tableside(*args)
    assert ran.status != 0
    assert message in ran.err
    assert (ran.out, len(ran.err.splitlines()) <= 2) == ("", True)


def test_only_the_screens_import_textual(tableside):
    tableside("new", "Dock", *SKIRMISH)
    script = "import sys; from tableside.cli import main; main(['show', 'Dock']); "
    script += "sys.exit('textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0
