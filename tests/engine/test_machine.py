from itertools import pairwise

import pytest
from attrs import evolve

from tableside.engine.commands import Reply, Start
from tableside.engine.errors import Invalid
from tableside.engine.machine import apply
from tableside.engine.roster import labels_for
from tests.kit import army, model, squad, started
from tests.rules.modes.skirmish import skirmish


def to_hit(game):
    return game.do("shoot", "Vex").enter().enter()


def test_no_undo_buys_a_better_roll():
    for seed in range(8):
        first = to_hit(skirmish(seed=seed).next()).enter().last[0].dice
        detour = skirmish(seed=seed).do("move", "Pike").next()
        detour.do("shoot", "Mora").pick("Soot").enter().dice("11")
        assert to_hit(detour).enter().last[0].dice == first


def test_different_seeds_give_different_dice():
    assert len({to_hit(skirmish(seed=seed).next()).enter().last[0].dice for seed in range(8)}) > 3


def test_rolling_the_rest_is_one_step_and_stops_with_the_procedure():
    game = to_hit(skirmish(seed=3).next())
    steps = game.history.steps
    game.roll_the_rest()
    assert game.history.steps == steps + 1
    assert game.finish().do("wound", "Soot").enter().question.rule == "skirmish.injury"


def test_an_entry_is_data_as_well_as_text():
    entry = skirmish().do("wound", "Oru").enter().dice(1).last[0]
    assert (entry.rule, entry.round, entry.side) == ("skirmish.injury", 1, "s1")
    assert (entry.models, entry.changes) == (("m4",), (("strength", "s2", -1),))
    assert entry.dice[0][:3] == ("D6", (1,), False)


def test_an_interruption_can_itself_be_interrupted_and_logs_only_once():
    game = to_hit(skirmish().next()).do("wound", "Ket").fill(cause="hazard")
    game.do("note").fill(note="first").do("note").fill(note="second")
    assert game.question.text == "Injury: Ket"
    game.dice(3).dice("11")
    assert (game.logged(None), game.status("Ket")) == (["first", "second"], ["down"])
    assert len(game.logged("core.record")) == 1


def test_a_rule_that_now_asks_something_else_asks_again_with_a_notice():
    game = skirmish().next().do("shoot", "Vex").pick("Ket")
    pending = game.game.pending
    older = evolve(pending, script=(evolve(pending.script[0], key="an older question"),))
    step = apply(game.view.of(evolve(game.game, pending=older)), Reply())
    assert step.game.question.text == "Vex: shoot at what?"
    assert "asks again" in step.entries[0].text


def test_a_phase_does_not_end_while_a_question_is_open():
    with pytest.raises(Invalid, match="open question"):
        to_hit(skirmish().next()).next(force=True)


@pytest.mark.parametrize(
    "command", [Reply(), Start("no.such"), Start("miniatures.move", ("m99",)), Start("core.sample")]
)
def test_commands_that_do_not_fit_are_refused(command):
    with pytest.raises(Invalid):
        skirmish().send(command)


def test_a_label_is_at_most_three_keys_for_676_things():
    assert list(labels_for(1, "ab").values()) == ["1a", "1b"]
    labels = set(labels_for(2, [str(n) for n in range(676)]).values())
    assert (len(labels), set(map(len, labels))) == (676, {3})


@pytest.mark.parametrize("count", [26, 27, 51, 52, 200, 677, 4000])
def test_no_label_starts_another_and_the_first_are_kept_as_more_arrive(count):
    labels = list(labels_for(1, [str(n) for n in range(count)]).values())
    assert (len(labels), labels) == (count, sorted(labels))
    assert not any(b.startswith(a) for a, b in pairwise(labels))
    assert (labels[24] == "1y") == (count <= 51)


def test_more_models_than_one_roll_has_dice_are_asked_for_in_parts():
    horde = squad("Horde", *[model("Grunt", "4 3 3 3 3 1 3 1 7 -")] * 1001)
    game = started("battle", army("A", horde), army("B", model("b")), addons=["crates"])
    game.do("crates.add").fill(piles="1").next().do("hit", "Crates A").dice(1, 2)
    game.send(Reply(tuple(game.view.models("s1"))))
    assert game.question.times == 1000
    assert game.dice("=0").question.times == 1
    assert len(game.dice(6).view.models("s1")) == 1000
