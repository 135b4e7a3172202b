import pytest

from tests.rules.addons.conditions.kit import (
    hazards,
    move,
    next_round,
    panels,
    sight,
    soldier,
    to_hit,
    under,
)


def numbers(game):
    return move(game, "Vex"), sight(game, "Vex"), to_hit(game, "Vex")


@pytest.mark.rule("event.cyclone")
def test_the_d3_is_rolled_once_no_device_helps_and_a_6_ends_it():
    game = under("cyclone", 2, 5, ours=[soldier("Vex", traits="power-armour")])
    assert numbers(game) == (2, 12, 5)
    assert numbers(next_round(game).dice(1)) == (2, 12, 5)
    assert numbers(next_round(game).dice(6)) == (4, None, 4)


@pytest.mark.rule("event.cyclone")
def test_the_penalty_comes_off_before_a_run_doubles():
    assert 'run 6"' in under("cyclone", 1, 1).do("run", "Vex").logged("skirmish.run")[0]


@pytest.mark.rule("event.cyclone")
def test_it_clears_crate_smoke_early():
    game = under("cyclone", 1, 1, addons=["crates"]).do("crates.add").fill(piles="3")
    game.to("shooting").do("crates.hit", "Crates A").dice(4)
    assert "Smoke" in panels(game.to("end", "Cult"))
    assert "blows away" in game.next().logged("crates.smoke")[-1]


@pytest.mark.rule("event.cyclone")
def test_players_change_it():
    assert move(hazards(under("cyclone", 1, 1), "Change: Cyclone").fill(inches=3), "Vex") == 1
