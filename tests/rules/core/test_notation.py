import pytest

from tableside.engine.errors import Invalid
from tableside.engine.forces import Weapon
from tableside.rules.books import read_data
from tableside.rules.core.notation import (
    parse_stats,
    parse_traits,
    parse_weapon,
    stats_text,
    weapon_text,
)
from tableside.rules.core.stats import psychic_level, traits_of
from tests.kit import army, in_setup, model

FIGURES = read_data("core", "tables.toml")["figures"]
VEX = {"WS": 4, "BS": 4, "S": 3, "T": 3, "W": 1, "I": 3, "A": 1, "Ld": 8, "Sv": 4}


@pytest.mark.parametrize(
    ("line", "stats"),
    [
        ("4 4 3 3 1 3 1 8 4+", VEX),
        (" 4,4,3,3,1,3,1,8,4 ", VEX),
        ('5" 4 4 3 3 1 3 1 8 4+/5++', VEX | {"M": 5, "Inv": 5}),
        ("4 4 3 3 1 3 1 8 -", VEX | {"Sv": 7}),
        ("? ? ? 4 ? ? ? ? 3+", {"T": 4, "Sv": 3}),
        ("t4, SV 3+", {"T": 4, "Sv": 3}),
        ("", {}),
    ],
)
def test_stat_lines(line, stats):
    assert parse_stats(line) == stats
    assert parse_stats(stats_text(stats)) == stats


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("4 4 3 3 1 3 1 8", "that is 8"),
        ("4 4 3 33 1 3 1 8 4+", "T must be"),
        ("4 4 3 3 0 3 1 8 4+", "W must be"),
        ("4 4 3 3 1 3 1 8 9+", "Sv must be"),
        ("4 4 3 3 1 3 1 4+ 5++", "9 values"),
        ("Q4", "no stat 'q'"),
    ],
)
def test_bad_stat_lines(line, message):
    with pytest.raises(Invalid, match=message):
        parse_stats(line)


@pytest.mark.parametrize(
    "line",
    ['Gun: 36" S4 AP5 heavy 2', "Gun: 36, s 4, ap 5, Heavy2", 'Gun 36" S4 AP5 heavy x2'],
)
def test_weapons_as_people_type_them(line):
    assert parse_weapon(line, {}) == Weapon("Gun", "heavy", 36, 4, 2, 5)


def test_every_weapon_of_the_armoury_reads_back_the_same():
    for name in FIGURES["armoury"]:
        weapon = parse_weapon(name.upper(), FIGURES["armoury"])
        assert weapon.type
        assert set(weapon.traits) <= {"template", "blast", "laser", "power", "parry", "launcher"}
        assert parse_weapon(weapon_text(weapon), {}) == weapon


def test_known_traits_take_their_spelling_and_unknown_ones_are_kept():
    typed = "Power Armour, leader fearless; Psyker (2), Old Grudge"
    assert parse_traits(typed, FIGURES["traits"]) == (
        "power-armour",
        "leader",
        "fearless",
        "psyker-2",
        "Old Grudge",
    )


def test_a_forces_traits_hold_for_its_models_and_imply_others():
    force = army("A", model("Seer", traits="power-armour psyker-3"), traits="space-wolf")
    game = in_setup("skirmish", force)
    assert traits_of(game.view, "m1") >= {"marine", "autosenses", "respirator", "psyker"}
    assert psychic_level(game.view, "m1") == 3
