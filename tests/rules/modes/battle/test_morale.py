import pytest

from tests.rules.modes.battle import battle, left, shot_down, unit


def broken():
    return shot_down(battle(), "Axes", 1).dice(8)


def falling_back(lost=1):
    return shot_down(battle(edition=4), "Axes", lost).dice(12, 7)


@pytest.mark.rule("second.morale")
def test_less_than_a_quarter_lost_is_no_test():
    assert shot_down(battle(red=[unit("Clubs", "Club", 5)]), "Clubs", 1).question is None


@pytest.mark.rule("second.morale")
def test_a_quarter_lost_is_an_unmodified_test_even_under_half_strength():
    game = shot_down(battle(), "Axes", 3)
    assert (game.question.rule, game.question.needs) == ("second.morale", (7,))
    assert game.dice(7).status("Axes") == []


@pytest.mark.rule("second.morale")
def test_a_broken_unit_flees_each_turn_until_it_rallies_in_cover():
    game = broken()
    assert (game.status("Axes"), game.question) == (["broken"], None)
    game.to("movement", "Red").dice(9)
    assert game.last[0].text == 'Flight: Axes 9"'
    assert "broken" in game.next().why_not("shoot", "Axes")
    assert game.to("rally").no().question is None
    game.to("movement", "Red").dice(5).to("rally").yes().dice(8)
    assert "broken" in game.status("Axes")
    game.to("movement", "Red").dice(5).to("rally").yes().dice(7)
    assert "broken" not in game.status("Axes")


@pytest.mark.rule("second.morale")
def test_several_broken_units_flee_and_rally_in_one_question_each():
    game = battle(red=[unit("Clubs", "Club"), unit("Pikes", "Pike")])
    game.do("status", "Axes", "Clubs").pick("broken")
    game.to("movement", "Red").dice("4 11")
    assert game.last[0].text == 'Flight: Axes 4", Clubs 11"'
    assert game.why_not("overwatch", "Pikes") is None
    game.to("rally").enter().dice("12 2")
    assert ["broken" in game.status(it) for it in ("Axes", "Clubs")] == [True, False]


@pytest.mark.rule("second.morale")
def test_a_broken_unit_that_is_caught_stands_and_one_that_leaves_is_lost():
    game = battle(red=[unit("Clubs", "Club")]).do("status", "Axes").pick("broken")
    game.do("charge", "Spears").pick("Axes").yes()
    assert game.to("movement", "Red").question is None
    assert game.why_not("leave", "Clubs")
    assert left(game.do("leave", "Axes"), "Axes") == 0


@pytest.mark.rule("fourth.morale")
def test_the_fearless_do_not_break():
    game = shot_down(battle(red=[unit("Mad", "Man", traits="fearless")], edition=4), "Mad", 2)
    assert (game.question, game.status("Mad")) == (None, [])


@pytest.mark.rule("fourth.morale")
def test_a_unit_falls_back_at_once_and_each_turn_until_it_regroups():
    game = falling_back(lost=2)
    assert game.last[0].text == 'Falling back: Axes 7"'
    assert 'more than 6" from every enemy' in game.to("movement", "Red").question.text
    assert game.no().dice(4).last[0].text == 'Falling back: Axes 4"'
    assert game.next().why_not("shoot", "Axes") is None
    game.to("movement", "Red").yes().dice(8, 3)
    assert "falling back" in game.status("Axes")
    game.to("movement", "Red").yes().dice(7)
    assert (game.question, game.why_not("move", "Axes")) == (None, None)


@pytest.mark.rule("fourth.morale")
def test_under_half_strength_is_minus_one_and_cannot_regroup():
    game = shot_down(battle(edition=4), "Axes", 3)
    assert game.question.needs == (6,)
    assert game.dice(7, 5).to("movement", "Red").question.text.startswith("Falling back")


@pytest.mark.rule("fourth.combat", "fourth.morale")
def test_the_unit_that_loses_a_combat_falls_back_out_of_it():
    game = battle(edition=4).to("assault").do("charge", "Spears").yes().do("fight", "Spears")
    assert game.enter().question.times == 8
    game.dice("=2", "=1", "=0")
    assert game.question.times == 4
    game.dice("=0", 8, 6)
    assert left(game, "Axes") == 3
    assert game.status("Axes") == ["falling back"]


@pytest.mark.rule("battle.units", "flora.vine")
def test_a_trapped_model_stays_behind_when_its_unit_flees():
    game = battle(edition=4, addons=["flora"]).do("status", "Axe").pick("trapped")
    shot_down(game, "Axes", 1).dice(12, 7)
    assert game.logged("fourth.morale")[1:] == ['Falling back: Axes 7"']
    assert game.logged("core.unable")[0].startswith("Axe 2a.a: held fast")
    assert left(game.do("leave", "Axes"), "Axes") == 1
    game.next().dice(1)
    assert (game.phase, game.question) == ("movement", None)
