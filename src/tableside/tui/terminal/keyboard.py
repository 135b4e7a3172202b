"""What a terminal sends, as keys and pastes. Whatever is not understood is dropped, not typed."""

import re
from codecs import getincrementaldecoder
from collections.abc import Iterator
from typing import NamedTuple

RECEIPT = "receipt"
"""In place of a key: the terminal's answer to a request for its status."""

_LONGEST_PASTE = 100_000
_PASTE, _END_OF_PASTE = "\x1b[200~", "\x1b[201~"
_TOKEN = re.compile(r"\x1b\[\[[A-E]|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[@-~]|\r\n|.", re.DOTALL)
_UNFINISHED = re.compile(r"\x1b(\[\[|\[[0-?]{0,32}|O)?\Z")
_MODIFIERS = re.compile(r"(?<=\[)1;\d+(?=[A-Z])|;\d+(?=~)")

_CURSOR_KEYS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_NUMBERED_KEYS = {1: "home", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end"}
_NAMES = {
    **{chr(n): f"ctrl+{chr(n + 96)}" for n in range(1, 27)},
    **{f"\x1b{mode}{letter}": name for letter, name in _CURSOR_KEYS.items() for mode in "[O"},
    **{f"\x1b[{number}~": name for number, name in _NUMBERED_KEYS.items()},
    **dict.fromkeys(("\r", "\n", "\r\n", "\x1bOM"), "enter"),
    **dict.fromkeys(("\x08", "\x7f"), "backspace"),
    "\x1b[Z": "shift+tab",
    "\t": "tab",
    "\x1b": "escape",
    "\x1b[0n": RECEIPT,
}


class Pasted(NamedTuple):
    text: str


class Keyboard:
    """A key is one character, or a name such as "enter"."""

    def __init__(self) -> None:
        self._decode = getincrementaldecoder("utf-8")("ignore").decode
        self._held = ""

    @property
    def patience(self) -> float | None:
        """How many seconds to wait for the rest of what has begun, before calling `give_up`."""
        if not self._held:
            return None
        return 2 if self._held.startswith(_PASTE) else 0.1

    def feed(self, data: bytes) -> list[str | Pasted]:
        return list(self._read(self._held + self._decode(data)))

    def give_up(self) -> list[str | Pasted]:
        held, self._held = self._held, ""
        if held.startswith(_PASTE):
            return [Pasted(held.removeprefix(_PASTE)[:_LONGEST_PASTE])]
        return ["escape"] if held == "\x1b" else []

    def _read(self, text: str) -> Iterator[str | Pasted]:
        self._held, at = "", 0
        while token := _TOKEN.match(text, at):
            if _UNFINISHED.match(text, at):
                self._held = text[at:]
                return
            at = token.end()
            if token[0] == _PASTE:
                pasted, ended, text = text[at:].partition(_END_OF_PASTE)
                if not ended:
                    tail = pasted[_LONGEST_PASTE:][-len(_END_OF_PASTE) :]
                    self._held = _PASTE + pasted[:_LONGEST_PASTE] + tail
                    return
                yield Pasted(pasted[:_LONGEST_PASTE])
                at = 0
            elif name := _NAMES.get(_MODIFIERS.sub("", token[0])):
                yield name
            elif len(token[0]) == 1 and token[0] >= " " and not "\x80" <= token[0] < "\xa0":
                yield token[0]
