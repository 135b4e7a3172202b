import pytest

from tests.kit import model
from tests.rules.modes.battle import SOLDIER, battle


def stupid(engaged=False):
    game = battle(red=[model("Oaf", SOLDIER, "Rifle", traits="psyker")], dice="none")
    game.do("status", "Oaf").pick("stupid")
    if engaged:
        game.do("engage", "Oaf").pick("Spears")
    return game.to("psychic").dice(1).to("movement", "Red")


@pytest.mark.rule("second.stupidity")
def test_a_stupid_model_that_passes_acts_as_usual():
    game = stupid().dice(7)
    assert (game.question, game.why_not("move", "Oaf")) == (None, None)


@pytest.mark.rule("second.stupidity")
def test_one_that_fails_stands_still_on_four_or_more_and_neither_shoots_nor_casts():
    game = stupid().dice(8, 4)
    assert "dazed" in game.why_not("move", "Oaf")
    assert "dazed" in game.next().why_not("shoot", "Oaf")
    assert game.to("psychic").dice(2).last[0].text == "Deal 2 warp cards. No powers for Oaf"


@pytest.mark.rule("second.stupidity")
def test_on_three_or_less_it_wanders_even_if_the_roll_was_owed():
    game = stupid().dice(8).skip().do("owed").enter().dice(3, 11)
    assert "moves 4\" toward 11 o'clock" in game.last[0].text
    assert game.why_not("overwatch", "Axes") is None


@pytest.mark.parametrize(("die", "fights"), [(3, False), (4, True)])
@pytest.mark.rule("second.stupidity")
def test_in_combat_three_or_less_means_it_does_not_fight(die, fights):
    game = stupid(engaged=True).dice(8, die).to("hand-to-hand").do("fight", "Oaf").enter()
    assert ("dice of Oaf" in game.question.text) == fights
