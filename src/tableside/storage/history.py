"""A game with its past and its undone future. Undo and redo apply patches, and run no rules."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache, reduce
from typing import Any, NamedTuple
from zlib import crc32

from tableside.engine.errors import Invalid
from tableside.engine.log import Entry
from tableside.engine.machine import Step
from tableside.engine.messages import say
from tableside.engine.state import Game, kind_of
from tableside.engine.text import printable
from tableside.storage.codec import Encoded, decode, encode, reading
from tableside.storage.converter import converter, exactly
from tableside.storage.documents import dumps, envelope, open_envelope
from tableside.storage.errors import Damaged, SaveError
from tableside.storage.patches import Document, diff, patched

VERSION = 1
_ENTRIES = tuple[Entry, ...]
_CHECK = "history_crc"
# JSON escapes a line break inside a string, so none of these can occur in a step.
_OPENING, _DONE, _UNDONE = b',\n"opening":', b',\n"done":[\n', b'\n],\n"undone":[\n'
_NEXT, _END = b",\n", b"\n]}\n"


class Snapshot(NamedTuple):
    """A history at one moment, which another thread may turn into a file."""

    name: str
    game: Document
    opening: bytes
    done: Sequence[bytes]
    undone: Sequence[bytes]

    def to_bytes(self) -> bytes:
        return b"".join(self.parts())

    def parts(self) -> tuple[bytes, ...]:
        """The file in pieces, so that writing a long game needs no second copy of it."""
        past = (self.opening, _DONE, *_apart(self.done), _UNDONE, *_apart(self.undone), _END)
        check = reduce(lambda so_far, part: crc32(part, so_far), past, 0)
        head = envelope("game", VERSION) | {"name": self.name, _CHECK: check}
        front = f'{dumps(head)[:-1]},\n"game":{dumps(self.game)}'
        return (front.encode(), _OPENING, *past)


def _apart(steps: Sequence[bytes]) -> list[bytes]:
    """With separators between them."""
    parts = [_NEXT] * max(0, 2 * len(steps) - 1)
    parts[::2] = steps
    return parts


def open_save(data: bytes, file: str) -> Document:
    """A save's content, with each step left as its JSON. Raises SaveError."""
    with suppress(SaveError, ValueError):
        opening, done, undone = map(data.index, (_OPENING, _DONE, _UNDONE))
        document = open_envelope(data[:opening] + b"}", "game", VERSION, file)
        if document.get(_CHECK) == crc32(memoryview(data)[opening + len(_OPENING) :]):
            # The steps are just as we wrote them, so they can be told apart without parsing.
            return document | {
                "opening": data[opening + len(_OPENING) : done],
                "done": _split(data[done + len(_DONE) : undone]),
                "undone": _split(data[undone + len(_UNDONE) : -len(_END)]),
            }
    document = open_envelope(data, "game", VERSION, file)
    with _damage_in(file), reading("history"):
        if next(iter(document)) != "format":
            document["game"] = _in_order_of_ids(document["game"])
        document["opening"] = dumps(exactly(dict, document["opening"])).encode()
        for key in ("done", "undone"):
            document[key] = [_line(step) for step in exactly(list, document[key])]
    return document


def _in_order_of_ids(value: Any) -> Any:
    """For a file whose keys a tool has sorted, which puts m10 before m2."""
    if not isinstance(value, dict):
        return value
    ids = all(kind_of(key) != key for key in value)
    keys = sorted(value, key=lambda key: (len(key), key)) if ids else value
    return {key: _in_order_of_ids(value[key]) for key in keys}


def _split(steps: bytes) -> list[bytes]:
    return steps.split(_NEXT) if steps else []


@contextmanager
def _damage_in(file: str) -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise Damaged(f"{file} is damaged, at {error}.") from None


class History:
    """Each step stays the JSON it was written as, and is read only when it is needed.

    A step's patch leads away from the present: back for a step that is done, and forward for one
    that is undone.
    """

    def __init__(
        self, name: str, now: Encoded, opening: bytes, done: list[bytes], undone: list[bytes]
    ) -> None:
        self.name = name
        self._now = now
        self._opening = opening
        self._done = done
        self._undone = undone

    @classmethod
    def starting(cls, name: str, first: Step) -> "History":
        return cls(name, encode(first.game), dumps(_record(first)).encode(), [], [])

    @classmethod
    def from_bytes(cls, data: bytes, file: str) -> "History":
        document = open_save(data, file)
        with _damage_in(file):
            now = decode(document.get("game", {}))
            with reading("name"):
                name = converter().structure(document["name"], str)
        return cls(name, now, document["opening"], document["done"], document["undone"])

    @property
    def now(self) -> Encoded:
        return self._now

    def snapshot(self) -> Snapshot:
        done, undone = self._done.copy(), self._undone.copy()
        return Snapshot(self.name, self._now.document, self._opening, done, undone)

    @property
    def game(self) -> Game:
        return self._now.game

    @property
    def steps(self) -> int:
        return len(self._done)

    def push(self, step: Step) -> None:
        now = encode(step.game, self._now)
        record = _record(step) | {"patch": diff(now.document, self._now.document)}
        self._done.append(dumps(record).encode())
        self._undone = []
        self._now = now

    def undo(self) -> str:
        """Returns what was undone, in words."""
        return self._cross(self._done, self._undone, "undo")

    def redo(self) -> str:
        return self._cross(self._undone, self._done, "redo")

    @property
    def can_retract(self) -> bool:
        return bool(self._done) and json.loads(self._done[-1]).get("back") is True

    def retract(self) -> None:
        """Take back a step that only opened a question, leaving nothing to redo."""
        self._cross(self._done, [], "take back")
        self._undone = []

    def _cross(self, source: list[bytes], target: list[bytes], verb: str) -> str:
        if not source:
            raise Invalid(say("There is nothing to {verb}.", verb=verb))
        try:
            with reading("its patch"):
                record = json.loads(source[-1])
                then = decode(patched(self._now.document, record["patch"]), self._now)
        except Damaged as error:
            raise Damaged(f"Cannot {verb}: that step is damaged, at {error}.") from None
        entries = _entries(source.pop())
        target.append(dumps(record | {"patch": diff(then.document, self._now.document)}).encode())
        self._now = then
        return "; ".join(entry.text for entry in entries) or printable(record["do"])

    def log(self) -> list[Entry]:
        return [entry for line in (self._opening, *self._done) for entry in _entries(line)]

    def log_backward(self) -> Iterator[Entry]:
        for lines in (self._done, [self._opening]):
            for line in reversed(lines):
                yield from reversed(_entries(line))


def _record(step: Step) -> Document:
    record: Document = {"do": step.label[:60]}
    if step.entries:
        record["log"] = converter().unstructure(step.entries, _ENTRIES)
    if step.retractable:
        record["back"] = True
    return record


def _line(step: Any) -> bytes:
    exactly(str, exactly(dict, step)["do"])
    exactly(dict, step["patch"])
    return dumps(step).encode()


@lru_cache(maxsize=128)
def _entries(line: bytes) -> tuple[Entry, ...]:
    try:
        with reading("log"):
            return converter().structure(json.loads(line).get("log", []), _ENTRIES)
    except Damaged as error:
        return (Entry(f"This part of the save is damaged, at {error}"),)
