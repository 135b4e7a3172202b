import pytest

from tests.kit import model
from tests.rules.modes.battle import SOLDIER, battle

SEER = model("Seer", SOLDIER, traits="psyker-2")


@pytest.mark.parametrize(("red", "dice"), [([], ("D6",)), ([SEER], ("D6", "D6"))])
@pytest.mark.rule("second.psychic")
def test_warp_cards_are_one_die_for_one_psyker_and_two_for_more(red, dice):
    game = battle([SEER], red).to("psychic")
    assert game.question.dice == dice
    assert game.dice(5).logged("second.psychic") == ["Deal 5 warp cards"]


@pytest.mark.rule("second.psychic")
def test_there_is_no_roll_once_the_last_psyker_is_gone():
    assert battle([SEER]).do("wound", "Seer").enter().to("psychic").question is None
