import pytest

from tests.kit import TROOPER, army, model, squad, started
from tests.rules.addons.conditions.kit import under
from tests.rules.modes.skirmish import in_combat, injured, skirmish

pytestmark = pytest.mark.rule("core.unable")


def fallen(name):
    return under("fog", 1, 3).do("status", name).pick("fallen")


def test_a_fallen_model_that_fails_morale_is_fleeing_but_does_not_run():
    game = fallen("Oru").do("wound", "Oru").fill(cause="shot").dice(5, 12)
    assert (game.question, "fleeing" in game.status("Oru")) == (None, True)
    assert game.last[-1].rule == "core.unable"


def test_it_stays_in_a_combat_that_it_loses():
    game = in_combat(fallen("Oru"), "Vex", "Oru").to("combat").do("wound", "Oru").enter()
    assert {"fleeing", "engaged 1a"} <= set(game.dice(5).next().dice(12).status("Oru"))


def test_it_neither_runs_nor_rallies_until_it_is_free():
    game = fallen("Vex").do("status", "Vex").pick("fallen", "fleeing")
    assert game.why_not("flee", "Vex")
    assert game.do("status", "Vex").pick("fleeing").why_not("flee", "Vex") is None
    game.do("status", "Vex").pick("fallen", "fleeing", "in-cover").to("end")
    assert (game.question, "fleeing" in game.status("Vex")) == (None, True)


@pytest.mark.parametrize("injury", [1, 3])
def test_a_shooter_who_falls_before_the_roll_loses_the_shot(injury):
    game = skirmish().next().do("shoot", "Vex").pick("Oru").enter()
    assert injured(game, "Vex", injury).question is None
    assert game.logged("core.unable") == ["Vex: the attack is lost"]


def test_a_shooter_who_flees_before_the_roll_loses_the_shot():
    game = skirmish().next().do("shoot", "Vex").pick("Oru").enter()
    assert game.do("wound", "Vex").fill(cause="shot").dice(5, 12, 7).no().question is None


def test_the_rest_of_a_volley_is_still_fired():
    game = skirmish().next().do("shoot", "Vex", "Mora").pick("Oru").enter()
    assert injured(game, "Vex", 3).question.times == 2
    assert game.dice("61", 6, 1, 1).last[-1].by == (game.id("Mora"),)


def test_a_shot_that_was_forced_on_a_model_that_is_down_is_rolled():
    game = injured(skirmish(), "Vex", 3).next().do("shoot", "Vex", force=True)
    assert game.pick("Oru").enter().question.times == 2


def test_a_fighter_who_falls_before_the_roll_loses_the_blows():
    game = in_combat(skirmish(model("Vex", "3 3 3 3 1 4 1 7 5+")), "Vex", "Oru").to("combat")
    injured(game.do("fight", "Vex"), "Vex", 3)
    assert game.question.text == "To hit: Oru against Vex"


@pytest.mark.parametrize("edit", [{"stats": TROOPER}, {"left": 0}])
def test_an_edit_to_no_wounds_is_the_last_wound(edit):
    game = skirmish(model("Oru", "3 3 3 3 3 3 1 7 -")).do("wound", "Oru").enter()
    assert game.do("edit", "Oru").fill(**edit).question.rule == "skirmish.injury"


def test_in_a_battle_that_removes_the_model_and_one_brought_back_has_a_wound():
    ogre = model("Ogre", "3 3 3 3 3 3 1 7 -")
    game = started("battle", army("A", ogre, model("B")), army("Z", squad("Y", model("X"))))
    game.do("wound", "Ogre").enter().do("edit", "Ogre").fill(stats=TROOPER)
    assert game.status("Ogre") == ["out"]
    assert game.do("edit", "Ogre").fill(out="no").wounds("Ogre") == 1


def test_statuses_end_when_the_clock_is_moved_past_them():
    game = skirmish().do("overwatch", "Pike").do("run", "Vex").do("hide", "Mora")
    assert game.do("clock").fill(phase="shooting").status("Vex") == ["ran"]
    assert game.do("clock").fill(actor="2 Cult").status("Pike") == ["overwatch"]
    game.undo().undo().do("clock").fill(round=2)
    assert [game.status(name) for name in ("Vex", "Pike", "Mora")] == [[], [], ["hidden"]]
    assert game.why_not("shoot", "Vex") is None
