import pytest

from tableside.engine.machine import arrange
from tableside.rules.modes.chase.base import BAILED
from tests.rules.modes.chase.kit import (
    chase,
    damage,
    dials,
    next_turn,
    occupant,
    structure,
    vehicle,
)

pytestmark = pytest.mark.rule("chase.fire")

HITS = {"minor": 10, "major": 30, "catastrophic": 50}


def fuel_hit(game, severity):
    return damage(game, "Car", HITS[severity], "behind").dice(1)


def burning(severity="minor", **details):
    car = vehicle("Car", occupant("Ada"), occupant("Bo", armour=8), **details)
    return fuel_hit(chase(car), severity).dice(1)


@pytest.mark.parametrize(
    ("severity", "chance"), [("minor", 25), ("major", 50), ("catastrophic", 50)]
)
@pytest.mark.rule("chase.effects")
def test_fuel_catches_fire_on_its_chance(severity, chance):
    game = fuel_hit(chase(), severity)
    assert dials(game.dice(chance + 1), "Car").fire is None
    assert dials(game.undo().dice(chance), "Car").fire == severity


def test_a_fire_does_3d6_less_armour_each_round_without_being_asked():
    game = next_turn(burning(), "Car")
    assert game.question.dice == ("D6",) * 3
    next_turn(game.dice(10, 99), "Car").dice(7, 99)
    assert (game.wounds("Ada"), game.wounds("Bo")) == (13, 28)


@pytest.mark.parametrize(
    ("severity", "extinguishers", "chance", "dice"),
    [
        ("minor", "no", 25, 4),
        ("minor", "yes", 5, 4),
        ("major", "no", 50, 6),
        ("major", "yes", 10, 6),
        ("catastrophic", "no", 75, 10),
        ("catastrophic", "yes", 30, 10),
    ],
)
def test_the_chance_and_force_of_an_explosion(severity, extinguishers, chance, dice):
    game = next_turn(burning(severity, extinguishers=extinguishers), "Car").dice(3)
    assert game.dice(chance + 1).status("Car") == ["on fire"]
    assert game.undo().dice(chance).question.dice == ("D6",) * dice


def test_an_explosion_hits_everyone_somewhere_ends_the_fire_and_wrecks_the_vehicle():
    game = next_turn(burning(), "Car").dice(8, 1, 22, "1 9")
    assert game.logged("chase.fire")[-2:] == [
        "In the head: Ada takes 22 (out)",
        "In the left leg: Bo takes 14 (16 left)",
    ]
    assert (game.status("Car"), structure(game, "Car")) == (["exploded"], 0)


def test_the_body_locations():
    table = chase().view.rulebook.table("body-location")
    assert [table.row_for(die).id for die in range(1, 11)] == [
        "head",
        *["torso"] * 3,
        "right-arm",
        "left-arm",
        *["right-leg"] * 2,
        *["left-leg"] * 2,
    ]


def test_a_worse_fire_replaces_a_lesser_one_and_not_the_reverse():
    game = fuel_hit(burning("minor"), "major").dice(1)
    assert dials(fuel_hit(game, "minor").dice(1), "Car").fire == "major"


def test_those_who_bail_out_are_safe_even_with_the_roll_open():
    game = next_turn(burning(), "Car").do("bail", "Car").pick("Ada").dice(18)
    assert (game.wounds("Ada"), game.wounds("Bo")) == (30, 20)


def test_an_empty_vehicle_burns_on_and_explodes():
    game = next_turn(burning().do("bail", "Car").enter(), "Car").dice(1)
    assert (game.question, game.status("Car")) == (None, ["exploded"])


def test_the_referee_can_put_a_fire_out_even_with_the_roll_open():
    game = next_turn(burning(), "Car").do("put-out", "Car")
    assert (game.question, game.status("Car"), game.phase) == (None, [], "driving")


def test_a_wreck_goes_on_burning():
    game = damage(burning(), "Car", 200).dice(5, 10)
    assert next_turn(game, "Car").question.rule == "chase.fire"


def test_one_can_climb_back_into_a_vehicle_that_was_emptied_as_a_whole():
    game = burning()
    game.take(arrange(game.view, lambda table: table.mark(game.id("Car"), BAILED)))
    game.do("board", "Ada").enter()
    assert (game.status("Ada"), game.status("Bo")) == (["driver"], ["bailed out"])


@pytest.mark.parametrize("dice", [(), (1,), (2,), (6,)], ids=["place", "fuel", "engine", "hull"])
def test_an_owed_hit_cannot_burn_or_explode_what_has_exploded(dice):
    game = damage(chase(), "Car", 30, "side").dice(*dice).skip()
    damage(game, "Car", 30).dice(1, 1).finish()
    game.do("owed").enter()
    assert game.question is None
    assert game.last[-1].text == "Nothing is left of Car to damage"
