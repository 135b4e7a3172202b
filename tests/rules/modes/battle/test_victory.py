import pytest

from tableside.engine.errors import Invalid
from tableside.engine.hooks import HEADLINE
from tests.rules.modes.battle import battle


def played_out(game):
    while not game.game.result:
        game.next()
    return game


@pytest.mark.parametrize(
    ("settings", "rounds"), [({}, 4), ({"edition": 4}, 6), ({"edition": 4, "rounds": 2}, 2)]
)
@pytest.mark.rule("battle.turn")
def test_the_battle_lasts_its_rounds(settings, rounds):
    game = played_out(battle(**settings))
    assert (game.game.clock.round, game.turn, game.game.result.winners) == (rounds, "Red", ())


@pytest.mark.rule("battle.units")
def test_points_are_awarded_with_a_reason_and_can_be_taken_back():
    game = battle().do("award", "Axes").fill(points=3, reason="the bridge")
    game.do("award", "Spears").fill(points=-1, reason="miscounted", side="2 Red")
    assert game.logged("battle.units")[0] == "Red +3 for the bridge: 3 victory points"
    assert game.view.gather_for(HEADLINE, game.id("Red")) == ["4/4", "2 VP"]


@pytest.mark.parametrize("typed", [{"points": 0}, {"points": "lots"}, {"reason": " "}])
def test_an_award_needs_points_and_a_reason(typed):
    with pytest.raises(Invalid):
        battle().do("award", "Axes").fill(**typed)


@pytest.mark.rule("battle.turn")
def test_points_counted_after_the_end_decide_it_and_players_can_still_play_on():
    game = played_out(battle(rounds=1)).do("award", "Axes").fill(points=2)
    assert game.game.result.text == "Victory for Red, 2 to 0 on victory points"
    game.do("play-on").to("movement", "Red").to("movement", "Blue")
    assert (game.game.clock.round, game.game.result) == (3, None)


@pytest.mark.rule("battle.turn")
def test_players_can_end_it_sooner_on_points():
    game = battle().do("award", "Spears").enter()
    assert game.do("battle.end").no().game.result is None
    assert game.do("battle.end").yes().game.result.winners == (game.id("Blue"),)


@pytest.mark.rule("battle.turn")
def test_the_last_army_wins_whatever_the_points():
    game = battle().do("award", "Axes").enter().do("wound", "Axes").fill(wounds=4)
    assert game.game.result.winners == (game.id("Blue"),)
