import pytest

from tests.rules.addons.conditions.kit import hazards, next_round, panels, soldier, under, where


def two():
    return under("whirlwinds", 2, "3 4 3  2 2 12")


@pytest.mark.rule("event.whirlwinds")
def test_d3_form_2d6_from_the_centre_and_a_double_does_not_count():
    assert where(two()) == {"Whirlwind 1": (7, 0), "Whirlwind 2": (0, 4)}


@pytest.mark.rule("event.whirlwinds")
def test_each_travels_from_where_it_lies_or_ends_on_a_double_without_moving():
    game = next_round(two().pick()).dice("2 3 6  5 5 1")
    assert where(game) == {"Whirlwind 1": (7, -5)}
    assert game.question.notes == ("Whirlwind 1 travels 5\" toward 6 o'clock",)


@pytest.mark.rule("event.whirlwinds")
def test_the_event_ends_with_the_last_of_them():
    game = next_round(two().pick()).dice("1 1 6  5 5 1")
    assert (panels(game), game.question, next_round(game).question) == ({}, None, None)


@pytest.mark.rule("event.whirlwinds")
def test_each_model_touched_has_its_own_strength_and_is_thrown_that_far():
    game = two().do("hide", "Vex").pick("Vex", "Oru").dice("5 2  1 9")
    assert game.logged("event.whirlwinds")[-1] == (
        "2 thrown: Vex 5\" toward 2 o'clock at S5, Oru 1\" toward 9 o'clock at S1"
    )
    assert (game.status("Vex"), game.question.needs) == ([], (2,))
    assert game.dice(1).question.needs == (6,)


@pytest.mark.rule("event.whirlwinds")
def test_a_model_can_walk_into_one():
    game = two().pick().do("whirlwind", "Mora").dice("3 3", 4, 1)
    assert game.question.rule == "skirmish.injury"


@pytest.mark.rule("event.whirlwinds")
def test_only_autosenses_see_through():
    ours = soldier("Vex", "Rifle"), soldier("Mora", "Rifle", traits="power-armour")
    game = under("whirlwinds", 1, "3 4 3", ours=ours).pick().to("shooting")
    assert "block" in game.do("shoot", "Vex").pick("Oru").question.notes[0]
    assert game.skip().do("shoot", "Mora").pick("Oru").question.notes == ()


@pytest.mark.rule("event.whirlwinds")
def test_started_in_mid_game_they_form_at_once():
    game = hazards(under("off").to("shooting"), "Start: Whirlwinds").dice(1, "1 2 9")
    assert where(game) == {"Whirlwind 1": (-3, 0)}


@pytest.mark.rule("event.whirlwinds")
def test_an_owed_forming_adds_none_to_those_that_have_formed_since():
    game = next_round(under("whirlwinds").skip()).dice(1, "3 4 12").pick()
    game.do("owed").pick("Make")
    assert (game.question, list(where(game))) == (None, ["Whirlwind 1"])
