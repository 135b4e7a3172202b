from random import Random

import pytest

from tableside.rules.modes.raid.base import BRUTES, RAIDERS
from tableside.rules.modes.raid.tools import tools_for
from tests.kit import random_play, started
from tests.rules.modes.raid.kit import raid, setup, team


def test_a_squad_that_survives_a_volley_adds_its_own_siren_once():
    """raid.sirens, raid.spot"""
    game = raid().go(RAIDERS, "shooting").shoot_and_miss("Alpha", "Squad 1")
    assert (game.sirens, game.status("Squad 1")) == (2, ["alerted"])
    assert game.enter().question is None
    assert game.shoot_and_miss("Beta", "Squad 1").sirens == 3


def test_a_squad_shot_dead_gives_none():
    """raid.sirens"""
    game = raid().go(RAIDERS, "shooting").do("shoot", "Alpha").pick("Squad 1").enter()
    assert game.dice("=3", "=3", "=0").sirens == 1


def test_a_sub_squad_that_fires_model_by_model_gives_one_siren():
    """raid.sirens"""
    game = raid().go(RAIDERS, "shooting")
    assert game.do("fired", "1b").finish().do("fired", "1c").finish().sirens == 1


def test_fire_rolled_at_the_table_loses_no_siren():
    game = raid().go(RAIDERS, "shooting").do("fired", "Alpha").finish().next()
    assert game.options() == ["Beta"]
    game.pick("Beta").pick("Squad 2")
    assert (game.sirens, game.status("Squad 2")) == (3, ["alerted"])


def test_recorded_wounds_make_fire_the_likely_answer():
    game = raid().go(RAIDERS, "shooting").kill("Squad 1", 1).next().enter().enter()
    assert (game.sirens, game.status("Squad 1")) == (2, ["alerted"])


def test_a_charge_gives_a_siren_and_alerts_its_target():
    """raid.sirens"""
    game = raid().go(RAIDERS, "assault").charge("Alpha", "Squad 1")
    assert game.sirens == 2
    assert game.finish().charge("Beta", "Squad 1").sirens == 3


def test_one_charge_at_two_squads_is_one_charge():
    """raid.sirens"""
    game = raid().go(RAIDERS, "assault").charge("1b", "Squad 1").finish()
    game.do("miniatures.charge", "1c", force=True).pick("Squad 2").yes()
    assert (len(game.logged("raid.sirens")), game.sirens) == (1, 3)


def test_a_charge_that_falls_short_is_quiet():
    game = raid().go(RAIDERS, "assault").do("miniatures.charge", "Alpha").pick("Squad 1").no()
    assert game.sirens == 0


def test_a_charge_rolled_at_the_table_loses_no_siren():
    game = raid().go(RAIDERS, "assault").kill("Squad 1", 1).next()
    assert "charged Squad 1" in game.question.text
    assert game.enter().sirens == 2


def test_a_crate_shot_gives_a_siren_and_its_blast_alerts_survivors():
    """raid.sirens, raid.spot"""
    game = raid(addons=("crates",), smoke_crates="off").do("crates.add").fill(piles=1)
    game.go(RAIDERS, "shooting").do("shoot", "Alpha").pick("0a").enter().dice("=1", 2)
    game.pick("2b").dice(1)
    assert (game.sirens, game.status("Squad 1")) == (2, ["alerted"])


def test_each_sub_squad_that_jumps_gives_a_siren_at_once():
    """raid.jump"""
    game = raid(raiders=team("jump")).do("jump", "Alpha")
    assert (game.sirens, '12"' in game.logged("raid.jump")[0]) == (1, True)
    game.finish().next()
    assert game.options() == ["Beta"]
    assert game.pick("Beta").sirens == 2


def test_raiders_take_the_higher_of_two_dice_in_terrain_and_brutes_ignore_it():
    """raid.terrain"""
    game = raid().do("terrain", "Alpha").dice("24")
    assert 'move 4"' in game.logged("raid.terrain")[0]
    game.do("spots", "Squad 1").go(BRUTES, "assault")
    game.do("miniatures.charge", "Squad 1").pick("Alpha")
    assert "Brutes ignore" in game.question.notes[0]


@pytest.mark.parametrize(("die", "inches"), [(2, 2), (5, 3)])
def test_raiders_consolidate_three_inches_at_most(die, inches):
    """raid.consolidate"""
    game = raid().go(RAIDERS, "assault").charge("Alpha", "Squad 1").finish()
    game.kill("Squad 1").next().dice(die)
    assert game.logged("raid.consolidate") == [f'Consolidation: Alpha {inches}"']
    assert game.asks == "raid.spot"


def shaken():
    game = raid().go(RAIDERS, "shooting").do("shoot", "Alpha").pick("Squad 1").enter()
    return game.dice("=2", "=2", "=0").finish().next().enter()


def test_brutes_test_on_unmodified_leadership_and_may_always_regroup():
    """raid.morale: one of three is under half strength."""
    game = shaken()
    assert game.question.needs == (7,)
    game.dice(8, 5).pick("open").go(BRUTES, "movement").enter().enter()
    assert (game.question.needs, "fleeing" in game.status("Squad 1")) == ((7,), True)
    assert "fleeing" not in game.dice(7).status("Squad 1")


def test_raiders_are_fearless():
    """raid.morale"""
    game = raid().go(BRUTES, "shooting").kill("Alpha", 2).next()
    assert (game.question, game.phase) == (None, "assault")
    assert "fearless" in game.logged("raid.morale")[0]


def test_a_fleeing_squad_regroups_at_the_objective_or_is_removed_at_the_edge():
    """raid.fleeing"""
    assert shaken().dice(8, 5).pick("objective").status("Squad 1") == ["alerted"]
    game = shaken().dice(8, 5).pick("edge")
    assert game.view.models(game.id("Squad 1")) == []


def test_a_fleeing_squad_raises_no_siren():
    """raid.fleeing"""
    game = raid().do("status", "Squad 1").pick("fleeing").next()
    assert "Squad 1" not in game.options()
    assert game.enter().shoot_and_miss("Alpha", "Squad 1").sirens == 1


@pytest.mark.parametrize("seed", range(12))
def test_in_random_play_the_sirens_are_the_sum_of_their_logged_causes(seed):
    """raid.sirens"""
    chance = Random(seed)
    addons = [addon for addon in ("crates", "conditions", "flora") if chance.random() < 0.4]
    game = setup(team(chance.choice(["", "jump"])), seed=seed, addons=addons)
    tools = [*tools_for(game.view, RAIDERS), *tools_for(game.view, BRUTES)]
    many = {tool: chance.randrange(3) for tool in ("spanner", "extra-squad")}
    game.buy(*(tool for tool in tools if tool not in many and chance.random() < 0.6), **many)
    logged = 0
    for step in random_play(game, 250, seed):
        for entry in step.entries:
            changes = [change.by for change in entry.changes if change.what == "sirens"]
            assert all(f"sirens {by:+}" in entry.text for by in changes)
            assert entry.rule is None or entry.rule in game.view.rulebook.rules
            assert "has changed since" not in entry.text
            logged += sum(changes)
        assert game.sirens == logged >= 0
    assert game.game.clock.turn > 1


def test_autoplay_reaches_the_tools_that_are_played_during_a_control_test():
    rules = set()
    for seed in range(2, 37, 7):
        steps = random_play(started("raid", seed=seed), 150, seed)
        rules |= {entry.rule for step in steps for entry in step.entries}
    assert {"tool.spanner", "tool.dampers", "tool.bulletin"} <= rules
