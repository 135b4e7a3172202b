import pytest

from tableside.engine.errors import Invalid
from tests.kit import in_setup
from tests.rules.modes.skirmish import injured, skirmish


def test_a_model_is_typed_copied_edited_and_deleted():
    game = in_setup("skirmish").do("add", "Gang 1")
    game.fill(name="Vex", stats="4 4 3 3 1 3 1 8 4+", weapon_0="sword", traits="Leader", points=30)
    game.do("copy", "Vex").do("edit", "1b").fill(name="Mora")
    vex, mora = (model.profile for model in game.game.models.values())
    assert (vex.traits, vex.weapons[0].traits, vex.stats["Sv"]) == (("leader",), ("parry",), 4)
    assert (mora.name, mora.traits, mora.stats) == ("Mora", (), vex.stats)
    assert list(game.do("delete", "Vex").game.models) == [game.id("Mora")]


def test_five_at_once_may_share_a_name():
    game = in_setup("skirmish").do("add", "Gang 1").fill(name="Ganger", count=5)
    assert [game.view.name(id) for id in game.game.models][::4] == ["Ganger 1a", "Ganger 1e"]


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"name": " "}, "cannot be empty"),
        ({"name": "x" * 201}, "at most 200"),
        ({"name": "A", "stats": "4 4 3"}, "9 values"),
        ({"name": "A", "points": "many"}, "whole number"),
        ({"name": "A", "count": "2001"}, "1 to 2,000"),
    ],
)
def test_a_bad_model_is_refused_with_its_cause(values, message):
    with pytest.raises(Invalid, match=message):
        in_setup("skirmish").do("add", "Gang 1").fill(**values)


def test_a_game_holds_at_most_two_thousand_models():
    game = in_setup("skirmish").do("add", "Gang 1").fill(name="A").do("add", "Gang 2")
    with pytest.raises(Invalid, match="at most 2,000 models"):
        game.fill(name="B", count=2000)


def test_a_model_that_is_out_can_be_brought_back():
    """core.edit"""
    game = injured(skirmish(), "Oru", 1).do("edit", "Oru").fill(out="no", left=1, flesh=2)
    assert (game.status("Oru"), game.wounds("Oru"), game.stat("Oru", "WS")) == (["flesh 2"], 1, 1)
    assert game.logged("core.edit") == ["Edited Oru: Wounds left 1, Out no, flesh 2"]


def test_an_edit_in_mid_question_changes_the_question():
    game = skirmish().next().do("shoot", "Vex").enter().enter()
    assert game.question.needs == (4,)
    game.do("edit", "Vex").fill(stats="3 5 3 3 1 3 1 7 5+")
    assert game.question.needs == (2,)
    assert game.dice("21").logged("skirmish.shoot") == ["Vex at Oru with Rifle: 1 of 2 shots hit"]
