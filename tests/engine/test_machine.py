import pytest
from attrs import evolve

from tableside.engine.commands import Reply, Skip, Start
from tableside.engine.errors import AlreadyOpen, Invalid
from tableside.engine.log import EntryKind
from tableside.engine.machine import MOST_INTERRUPTIONS, apply
from tests.kit import army, kept_every_answer, model, squad, started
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
    assert step.entries[0].kind is EntryKind.ASKS_AGAIN


def test_a_phase_does_not_end_while_a_question_is_open():
    with pytest.raises(Invalid, match="open question"):
        to_hit(skirmish().next()).next(force=True)


@pytest.mark.parametrize(
    "command", [Reply(), Start("no.such"), Start("miniatures.move", ("m99",)), Start("core.sample")]
)
def test_commands_that_do_not_fit_are_refused(command):
    with pytest.raises(Invalid):
        skirmish().send(command)


def test_more_models_than_one_roll_has_dice_are_asked_for_in_parts():
    horde = squad("Horde", *[model("Grunt", "4 3 3 3 3 1 3 1 7 -")] * 1001)
    game = started("battle", army("A", horde), army("B", model("b")), addons=["crates"])
    game.do("crates.add").fill(piles="1").next().do("hit", "Crates A").dice(1, 2)
    game.send(Reply(tuple(game.view.models("s1"))))
    assert game.question.times == 1000
    assert game.dice("=0").question.times == 1
    assert len(game.dice(6).view.models("s1")) == 1000


def test_an_answer_is_not_used_for_another_models_question():
    game = skirmish().next().do("shoot", "Vex").pick("Ket")
    pending = game.game.pending
    others = evolve(pending, script=(evolve(pending.script[0], subject="m2"),))
    step = apply(game.view.of(evolve(game.game, pending=others)), Reply())
    assert step.entries[0].kind is EntryKind.ASKS_AGAIN


def test_the_check_for_dropped_answers_in_every_scenario_can_fail():
    game = skirmish().next().do("shoot", "Vex").pick("Ket")
    pending = game.game.pending
    older = evolve(pending, script=(evolve(pending.script[0], key="an older question"),))
    with pytest.raises(AssertionError):
        kept_every_answer(apply(game.view.of(evolve(game.game, pending=older)), Reply()))


def test_starting_the_open_action_again_does_nothing():
    game = skirmish().do("wound", "Ket")
    for name in ("Ket", "Vex"):
        with pytest.raises(AlreadyOpen):
            game.do("wound", name)
    game.do("note")
    with pytest.raises(AlreadyOpen):
        game.do("wound", "Ket")


def test_an_interruption_says_what_waits_beneath_it():
    game = to_hit(skirmish().next())
    shot = game.question.text
    wound = game.do("wound", "Ket").question.text
    assert game.do("note").game.pending.beneath == (shot, wound)
    assert game.skip().skip().game.pending.beneath == ()


def test_interruptions_nest_only_so_deep():
    game = started("skirmish")
    with pytest.raises(Invalid, match="Too many questions"):
        for n, thing in enumerate(game.view.models()):
            game.do("status" if n % 2 else "wound", thing)
    assert len(game.game.pending.beneath) == MOST_INTERRUPTIONS


def test_any_number_of_interruptions_can_follow_each_other():
    view = skirmish().do("wound", "Ket").view
    once = apply(view.of(apply(view, Start("core.note")).game), Skip()).game
    pending = evolve(once.pending, script=())
    first, skipped = once.pending.script
    again = (evolve(first, after=once.pending.events), skipped)
    pending = evolve(pending, script=(first, skipped, *again * 600))
    assert kept_every_answer(apply(view.of(evolve(once, pending=pending)), Reply()))
