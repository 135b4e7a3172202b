"""What is recalled from an earlier step is what would be worked out afresh."""

import pytest

from tableside.engine.commands import Start
from tableside.engine.machine import apply
from tableside.games.registries import registry_for
from tableside.present import actions, hazards, things, turn
from tableside.present.recall import Recall
from tableside.rules.catalogue import ADDONS
from tests.kit import random_play, started
from tests.present.test_every_word import GAMES, NAMES

OF_THE_GAME = (turn.header, turn.due, hazards.hazards, things.scenery, actions.fleeting_actions)


@pytest.mark.sampled
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("mode", "settings"), GAMES, ids=NAMES)
def test_recalling_gives_what_working_it_out_gives(mode, settings, seed):
    addons = [addon for addon in ADDONS if addon not in registry_for(mode).mode.refuses]
    match, recall = started(mode, addons=addons, seed=seed, **settings), Recall()
    for _ in random_play(match, 80, seed):
        view = match.view
        for function in OF_THE_GAME:
            assert recall(function, view) == function(view)
        for id in view.game.sides:
            assert recall(things.side, view, id) == things.side(view, id)
        for id in view.labels():
            assert recall(things.thing, view, id) == things.thing(view, id)


def test_only_what_read_a_changed_model_is_worked_out_again():
    match, recall, asked = started("skirmish"), Recall(), []

    def marks(view, id):
        asked.append(id)
        return view.marks(id)

    mover, other = match.view.models(match.view.clock.side)[:2]
    assert (recall(marks, match.view, mover), recall(marks, match.view, other)) == ({}, {})
    after = match.view.of(apply(match.view, Start("miniatures.move", (mover,))).game)
    assert "moved" in recall(marks, after, mover)
    assert recall(marks, after, other) == {}
    assert asked == [mover, other, mover]
