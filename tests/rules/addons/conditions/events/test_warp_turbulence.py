import pytest

from tests.rules.addons.conditions.kit import soldier, under


def psychic_phase(psykers):
    ours = [soldier(f"Seer {n}", traits="psyker") for n in range(psykers)]
    return under("warp-turbulence", mode="battle", ours=ours).to("psychic")


@pytest.mark.rule("event.warp-turbulence")
@pytest.mark.parametrize(("psykers", "die", "dice"), [(2, 3, 3), (2, 4, 1), (1, 1, 2)])
def test_1_to_3_adds_a_die_and_4_to_6_takes_one(psykers, die, dice):
    assert len(psychic_phase(psykers).dice(die).question.dice) == dice


@pytest.mark.rule("event.warp-turbulence")
def test_that_can_leave_no_dice_and_each_phase_rolls_anew():
    game = psychic_phase(1).dice(6)
    assert (game.question, "No warp cards" in game.logged("second.psychic")[0]) == (None, True)
    assert len(game.to("psychic", "Cult").dice(1).question.dice) == 2
