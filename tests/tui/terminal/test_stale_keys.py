import pytest

from tableside.tui.terminal.stale_keys import StaleKeyGuard


class Clock:
    now = 0


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def stale_keys(clock):
    return StaleKeyGuard(lambda: clock.now)


def test_a_key_an_instant_after_the_change_was_meant_for_the_old_screen(stale_keys, clock):
    assert stale_keys.admits_command()
    stale_keys.overtake(in_question=True)
    clock.now = 0.1
    assert not stale_keys.admits_command()
    clock.now = 0.3
    assert stale_keys.admits_command()


def test_the_end_of_a_half_typed_answer_is_refused_once(stale_keys, clock):
    stale_keys.note_key(changed_the_game=False)
    assert stale_keys.overtake(in_question=True)
    clock.now = 2
    assert not stale_keys.admits_command()
    assert stale_keys.admits_command()


def test_keys_held_up_by_the_network_are_refused_however_late_they_come(stale_keys, clock):
    stale_keys.expect_receipt()
    stale_keys.take_receipt()
    stale_keys.expect_receipt()
    stale_keys.overtake(in_question=True)
    clock.now = 90
    assert not stale_keys.admits_command()
    assert not stale_keys.admits_command()
    stale_keys.take_receipt()
    clock.now = 91
    assert stale_keys.admits_command()


def test_a_terminal_that_gives_no_receipts_is_not_kept_waiting(stale_keys, clock):
    stale_keys.expect_receipt()
    stale_keys.expect_receipt()
    stale_keys.overtake(in_question=False)
    clock.now = 1
    assert stale_keys.admits_command()
