import pytest
from attrs import evolve

from tests.rules.addons.conditions.kit import soldier, under, vehicle


def storm():
    ours = vehicle("Tank", "tracked"), vehicle("Car", "rubber-tyres"), vehicle("Kite", "skimmer")
    return under("lightning", mode="battle", ours=ours, theirs=[vehicle("Wagon")])


@pytest.mark.rule("event.lightning")
def test_only_vehicles_on_the_ground_roll_and_only_a_6_strikes():
    game = storm()
    assert game.question.about == (game.id("Tank"), game.id("Wagon"))
    assert (game.dice("5 1").question, game.last[0].text) == (None, "Lightning: 0 of 2 struck")


def struck(**settings):
    tank = evolve(vehicle("Tank"), details={"Armour": "front 18, side 15, rear 12"})
    return under("lightning", 6, ours=[tank, soldier("Vex")], **{"mode": "battle"} | settings)


@pytest.mark.rule("event.lightning", "vehicle.damage")
@pytest.mark.parametrize("settings", [{}, {"edition": 4}, {"mode": "skirmish"}])
@pytest.mark.parametrize(
    ("location", "die", "status"),
    [(1, 2, []), (1, 3, ["stunned"]), (1, 5, ["immobilised"]), (4, 4, ["shaken"])],
)
def test_it_goes_through_location_and_6_plus_2d6_to_damage_at_minus_2(
    settings, location, die, status
):
    game = struck(**settings).dice(location, 9, die)
    assert (game.status("Tank"), game.question) == (status, None)


@pytest.mark.rule("event.lightning")
def test_armour_that_holds_ends_it():
    game = struck().dice(4, 8)
    assert (game.last[-1].text, game.question) == ("The armour of Tank holds", None)
