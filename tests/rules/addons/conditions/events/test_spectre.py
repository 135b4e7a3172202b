import pytest

from tests.kit import squad
from tests.rules.addons.conditions.kit import hazards, soldier, under


def haunted(die=6, stats="4 3 3 3 3 1 3 1 7 5+", **more):
    seer = soldier("Seer", "Power blade", "Pistol", traits="psyker-2", stats=stats)
    return under("spectre", die, theirs=[seer, soldier("Ket")], **more)


def stats(game):
    return [game.stat("Seer", stat) for stat in ("WS", "S", "T", "I", "A", "Ld")]


@pytest.mark.rule("event.spectre")
def test_only_a_6_possesses():
    assert (haunted(5).question, haunted(5).status("Seer")) == (None, [])


@pytest.mark.rule("event.spectre")
def test_its_characteristics_rise_to_at_most_10():
    assert stats(haunted()) == [5, 5, 4, 5, 2, 10]
    assert stats(haunted(stats="4 9 3 9 10 1 9 1 7 5+")) == [10, 10, 10, 10, 2, 10]


@pytest.mark.rule("event.spectre")
def test_it_attacks_a_friend_in_the_enemy_turn_with_its_own_strength():
    game = haunted().pick("Ket")
    assert (game.turn, game.status("Ket")) == ("Dogs", ["fights 2a"])
    assert (game.to("combat").question.times, game.question.needs) == (3, (3,))
    assert "S5 against T3" in game.dice("611").question.text
    assert game.dice(2).question.needs == (5,), "its power blade does not count"


@pytest.mark.rule("event.spectre")
def test_after_the_combat_d6_plus_its_level_frees_it_on_5():
    game = haunted().pick("Ket").to("combat").dice("111", 1, 3)
    assert (stats(game)[0], game.status("Ket")) == (3, [])


@pytest.mark.rule("event.spectre")
def test_otherwise_it_fights_on_in_the_next_turn_without_charging():
    game = haunted().pick("Ket").to("combat").dice("111", 1, 2).to("movement", "Cult")
    assert "fighting Seer" in game.why_not("move", "Ket")
    assert "possessed" in game.why_not("move", "Seer")
    assert game.to("combat").question.times == 2


@pytest.mark.rule("event.spectre")
def test_if_it_reaches_nobody_it_still_rolls_and_then_rushes_again():
    game = haunted().pick().to("combat").dice(2).to("movement", "Cult")
    assert "Seer rushes" in game.question.text


@pytest.mark.rule("event.spectre")
def test_in_2nd_edition_it_cannot_parry_and_fights_one_model_of_a_unit():
    game = haunted(mode="battle", ours=[squad("Able", soldier("Vex"), soldier("Mora"))])
    game.pick("Mora").next().next().dice("2 2", 4)
    assert game.logged("event.spectre")[-1] == "Seer beats Mora 8 to 7: 1 hit"


@pytest.mark.rule("event.spectre")
def test_players_free_it():
    assert hazards(haunted().pick(), "Change: Spectre").pick().status("Seer") == []


@pytest.mark.rule("event.spectre")
def test_two_that_are_possessed_have_one_fight_in_which_both_strike():
    ours, theirs = ([soldier(name, traits="psyker")] for name in ("Witch", "Seer"))
    game = under("spectre", 66, mode="battle", ours=ours, theirs=theirs).pick("Seer")
    assert game.question is None, "Seer has no need to look for the nearest model"
    game.next().next().dice("2 2", "5 2")
    assert game.logged("event.spectre")[-1] == "Seer beats Witch 10 to 8: 2 hits"
    assert "throw off" in game.dice("11").question.text


@pytest.mark.rule("event.spectre")
def test_one_that_a_crawler_holds_fights_that_and_rushes_at_nobody():
    game = hazards(haunted(5), "Start: Crawlers").do("crawler", "Seer").fill(wounds=2)
    hazards(game, "Change: Spectre").pick("Seer").to("combat").dice(1)
    assert (game.question.text, game.question.times) == ("To hit: Seer against Crawler 2a", 2)
    assert game.dice("11", "111").to("movement", "Cult").question is None
