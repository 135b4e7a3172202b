import pytest
from hypothesis import given
from hypothesis import strategies as st

from tableside.tui.terminal.keyboard import RECEIPT, Keyboard, Pasted

SAMPLES = [
    (b"35\r", ["3", "5", "enter"]),
    (
        b"\x1b[A\x1bOB\x1b[1;5C\x1b[6~\x1b[3;2~\x1b[Z",
        ["up", "down", "right", "pagedown", "delete", "shift+tab"],
    ),
    (b"\x7f\x08\t\x03\x1a", ["backspace", "backspace", "tab", "ctrl+c", "ctrl+z"]),
    ("ä影".encode(), ["ä", "影"]),
    (b"a\xffb\xc3c\x80\x00", ["a", "b", "c"]),
    (
        b"\x1bn\x1b\r\x1bb\x1b\x1b[A",
        ["escape", "n", "escape", "enter", "escape", "b", "escape", "up"],
    ),
    (b"\x1b[?1;2c\x1b[15~\x1b[[A\x1bOP\x1b[<0;3;4Mx", ["x"]),
    (b"a\x1b[200~q\r\x1b[31mn\x1b[201~b", ["a", Pasted("q\r\x1b[31mn"), "b"]),
    (b"\x1b[0n", [RECEIPT]),
]


@pytest.mark.parametrize(("sent", "keys"), SAMPLES)
def test_keys_are_the_same_whole_or_a_byte_at_a_time(sent, keys):
    assert Keyboard().feed(sent) == keys
    slow = Keyboard()
    assert [key for byte in sent for key in slow.feed(bytes([byte]))] == keys


@pytest.mark.parametrize(
    ("sent", "keys"), [(b"\x1b", ["escape"]), (b"\x1b[1;", []), (b"\x1b[200~n", [Pasted("n")])]
)
def test_what_is_never_finished_does_not_hold_up_the_next_key(sent, keys):
    keyboard = Keyboard()
    assert keyboard.feed(sent) == []
    assert keyboard.patience
    assert keyboard.give_up() == keys
    assert keyboard.feed(b"u") == ["u"]


def test_a_huge_paste_is_cut_and_none_of_it_becomes_keys():
    keyboard = Keyboard()
    chunks = [b"\x1b[200~", *[b"n" * 65536] * 40, b"\x1b[20", b"1~u"]
    assert [key for it in chunks for key in keyboard.feed(it)] == [Pasted("n" * 100_000), "u"]


@given(st.lists(st.binary(max_size=12) | st.sampled_from([b"\x1b", b"\x1b[", b"\x1b[200~"])))
def test_no_noise_gives_a_control_character_as_a_key(chunks):
    keyboard = Keyboard()
    keys = [key for chunk in chunks for key in keyboard.feed(chunk)] + keyboard.give_up()
    assert all(isinstance(key, Pasted) or key >= " " for key in keys)
    assert keyboard.patience is None
