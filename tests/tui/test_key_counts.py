"""Keys are the cost that players feel. Moving the selection is not counted."""

import pytest

from tests.kit import TROOPER, army, model, started
from tests.terminal import terminal


def duel(seed=1):
    dogs = army("Dogs", model("Vex", TROOPER, "Rifle"), model("Mora"))
    leader = model("Oru", "3 3 3 3 1 3 1 10 5+", traits="leader")
    return started(
        "skirmish", dogs, army("Cult", model("Ket", "3 3 3 3 3 3 1 4 -"), leader), seed=seed
    )


async def test_a_phase_with_nothing_due_ends_on_one_key(tmp_path):
    async with terminal(tmp_path, duel()) as term:
        for phase in ("shooting", "combat", "end", "movement"):
            await term.keys("n")
            assert (term.game.clock.phase, term.game.question) == (phase, None)


@pytest.mark.parametrize(
    ("key", "status"), [("i", "hidden"), ("r", "ran"), ("o", "overwatch"), ("m", "moved")]
)
async def test_a_status_is_one_key(tmp_path, key, status):
    async with terminal(tmp_path, duel()) as term:
        await term.keys(key)
        assert status in term.line("1a Vex")
        assert term.game.question is None


async def test_a_recorded_wound_with_its_injury_die_is_four_keys(tmp_path):
    async with terminal(tmp_path, duel().to("shooting")) as term:
        await term.keys("w", "enter", "3", "enter")
        assert "down" in term.line("1a Vex")
        assert term.game.question is None


async def test_a_guided_shot_typed_as_a_miss_is_six_keys(tmp_path):
    async with terminal(tmp_path, duel().to("shooting")) as term:
        await term.keys("s", "enter", "enter", "1", "2", "enter")
        assert "fired" in term.line("1a Vex")
        assert term.game.question is None


async def test_a_guided_shot_rolled_to_the_end_is_at_most_six_keys(tmp_path):
    counts = set()
    for seed in range(16):
        async with terminal(tmp_path / str(seed), duel(seed).to("shooting")) as term:
            await term.keys("s", "enter", "enter", "r")
            while term.game.question:
                await term.keys("enter")
            counts.add(term.count)
    assert min(counts) == 4
    assert 4 < max(counts) <= 6
