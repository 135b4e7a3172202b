import pytest

from tableside.tui.sight import Sight


class Clock:
    now = 0


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def sight(clock):
    return Sight(lambda: clock.now)


def test_a_key_an_instant_after_the_change_was_meant_for_the_old_screen(sight, clock):
    assert sight.admits_command()
    sight.overtake(in_question=True)
    clock.now = 0.1
    assert not sight.admits_command()
    clock.now = 0.3
    assert sight.admits_command()


def test_the_end_of_a_half_typed_answer_is_refused_once(sight, clock):
    sight.note_key(changed_the_game=False)
    assert sight.overtake(in_question=True)
    clock.now = 2
    assert not sight.admits_command()
    assert sight.admits_command()


def test_keys_held_up_by_the_network_are_refused_however_late_they_come(sight, clock):
    sight.expect_receipt()
    sight.take_receipt()
    sight.expect_receipt()
    sight.overtake(in_question=True)
    clock.now = 90
    assert not sight.admits_command()
    assert not sight.admits_command()
    sight.take_receipt()
    clock.now = 91
    assert sight.admits_command()


def test_a_terminal_that_gives_no_receipts_is_not_kept_waiting(sight, clock):
    sight.expect_receipt()
    sight.expect_receipt()
    sight.overtake(in_question=False)
    clock.now = 1
    assert sight.admits_command()
