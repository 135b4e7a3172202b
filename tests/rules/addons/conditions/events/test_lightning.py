import pytest
from attrs import evolve

from tests.rules.addons.conditions.kit import under, vehicle


def storm():
    ours = vehicle("Tank", "tracked"), vehicle("Car", "rubber-tyres"), vehicle("Kite", "skimmer")
    return under("lightning", mode="battle", ours=ours, theirs=[vehicle("Wagon")])


@pytest.mark.rule("event.lightning")
def test_only_vehicles_on_the_ground_roll_and_only_a_6_strikes():
    game = storm()
    assert game.question.about == (game.id("Tank"), game.id("Wagon"))
    assert (game.dice("5 1").question, game.last[0].text) == (None, "Lightning: 0 of 2 struck")


@pytest.mark.rule("event.lightning")
def test_a_strike_rolls_location_6_plus_2d6_and_d6_minus_2():
    game = storm().dice("6 1", 4, 9)
    assert "Does 15 penetrate Tank at location 4" in game.question.text
    assert "result 3" in game.yes().dice(5).question.text
    assert "track gone" in game.fill(note="track gone").status("Tank")


@pytest.mark.rule("event.lightning")
def test_the_card_may_say_that_it_is_destroyed():
    assert storm().dice("6 1", 4, 9).yes().dice(6).fill(destroyed="yes").status("Tank") == ["out"]


@pytest.mark.rule("event.lightning")
def test_armour_that_holds_and_a_damage_roll_under_1_do_nothing():
    assert storm().dice("6 1", 4, 9).no().question is None
    assert storm().dice("6 1", 4, 9).yes().dice(2).question is None


@pytest.mark.rule("event.lightning")
@pytest.mark.parametrize(("dice", "likely"), [(5, False), (6, True)])
def test_enter_says_no_when_even_the_thinnest_armour_would_hold(dice, likely):
    tank = evolve(vehicle("Tank"), details={"Armour": "front 18, rear 12"})
    assert under("lightning", 6, 1, dice, mode="battle", ours=[tank]).question.likely == likely
