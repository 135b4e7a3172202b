import pytest

from tests.rules.addons.conditions.kit import hazards, next_round, panels, soldier, under, where


@pytest.mark.rule("event.ion-clouds")
def test_d3_are_placed_before_deployment_and_roll_as_blind_clouds():
    game = under("ion-clouds", 2, "1 2 3  6 6 6")
    assert where(game) == {"Ion cloud 1": (3, 0), "Ion cloud 2": (0, -12)}
    assert (game.question.table, game.question.times) == ("blind", 2)


@pytest.mark.rule("event.ion-clouds")
def test_the_event_ends_with_the_last_cloud():
    game = next_round(under("ion-clouds", 1, "1 2 3", 1))
    assert (panels(game), game.question) == ({}, None)


@pytest.mark.rule("event.ion-clouds")
def test_a_call_keeps_the_worse_of_two_dice():
    ours = soldier("Vex", traits="comm-link"), soldier("Mora")
    game = under("ion-clouds", 1, "1 2 3", 3, ours=ours).do("conditions.call", "Vex").dice("5 2")
    assert game.logged("event.ion-clouds")[-1] == "The call of Vex counts as a 2"
    assert "no comm-link" in game.why_not("conditions.call", "Mora")


@pytest.mark.rule("event.ion-clouds")
def test_ending_it_frees_those_inside():
    game = under("ion-clouds", 1, "1 2 3", 3).do("cloud", "Vex")
    assert (where(hazards(game, "End: Ion")), game.status("Vex")) == ({}, [])
