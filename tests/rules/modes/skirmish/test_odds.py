from fractions import Fraction as F

import pytest

from tableside.engine.forecasts import forecast
from tableside.rules.modes.skirmish.base import DOWN, FLESH_WOUNDS
from tests.every_roll import foreseen, played_out
from tests.kit import TROOPER, army, model, started


def gangs(weapon, stats=TROOPER):
    red = army("Red", model("Vex", TROOPER, weapon), model("Pike"))
    return started(
        "skirmish", red, army("Blue", model("Oru", stats), model("Ket", TROOPER, "Rifle"))
    )


def shot(game, **aim):
    return game.to("shooting").do("shoot", "Vex").pick("Oru").fill(**aim)


def fate_since(game):
    oru, before = game.id("Oru"), game.view

    def fate(view):
        if view.model(oru).out:
            return "out"
        if view.has(oru, DOWN):
            return "stays down" if before.has(oru, DOWN) else "down"
        if view.count(oru, FLESH_WOUNDS) > before.count(oru, FLESH_WOUNDS):
            return "flesh wound"
        return "wounded" if view.model(oru).lost > before.model(oru).lost else "unhurt"

    return fate


def agrees_with_play(game, checked=lambda game: True):
    def at_morale(game):
        return game.question.rule in ("core.leadership", "skirmish.leader")

    return foreseen(game) == played_out(game.view, fate_since(game), at_morale, checked)


def test_one_unsaved_wound_is_a_third_each():
    """skirmish.injury: 4+ to hit, 3+ to wound, and AP5 leaves no save."""
    game = shot(gangs("Long rifle"))
    assert foreseen(game) == {
        "out": F(1, 9),
        "down": F(1, 9),
        "flesh wound": F(1, 9),
        "unhurt": F(2, 3),
    }


@pytest.mark.parametrize(
    ("weapon", "stats"),
    [
        ("Rifle", TROOPER),
        ("Rifle", "2 2 3 3 1 3 1 7 -"),
        ("Rifle", "0 0 3 3 1 3 1 7 -"),
        ("Rifle", "3 3 3 3 2 3 1 7 5+"),
        ('Gun: 24" S6 assault x2', "3 3 3 3 3 3 1 7 5+"),
        ("Grenade launcher", "1 3 3 3 1 3 1 7 -"),
    ],
)
def test_every_question_of_a_shot_foresees_what_play_gives(weapon, stats):
    """skirmish.injury, skirmish.extra-wounds"""
    assert agrees_with_play(shot(gangs(weapon, stats)))


@pytest.mark.parametrize("earlier", [3, 5])
def test_an_earlier_injury_counts(earlier):
    game = gangs("Long rifle", "2 2 3 3 1 3 1 7 -").do("wound", "Oru").enter().dice(earlier)
    assert agrees_with_play(shot(game))


def test_a_shot_into_close_combat_may_stray():
    """skirmish.into-melee"""
    game = shot(gangs("Long rifle").do("engage", "Pike").pick("Oru"))
    assert foreseen(game)["out"] == F(1, 18)
    pike = game.id("Pike")
    assert agrees_with_play(game, lambda game: pike not in game.question.about)


def test_overwatch_fire_in_the_middle_of_a_roll_has_its_own_forecast():
    """skirmish.overwatch"""
    game = gangs("Long rifle").to("movement", "Blue").do("overwatch", "Ket").to("movement", "Red")
    interrupted = foreseen(shot(game))
    game.do("shoot", "Ket").pick("Pike").fill(range="long")
    assert foreseen(game)["out"] == F(1, 2) * F(1, 2) * F(2, 3) * F(1, 3)
    assert foreseen(game.dice(1)) == interrupted


def test_a_blow_on_several_models_counts_them_all():
    game = shot(gangs("Flamer")).pick("Oru", "Ket")
    found = forecast(game.view)
    assert found.among * found.chances["out"] == 2 * F(2, 3) * F(1, 3)
