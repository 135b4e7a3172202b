"""A save as bytes: how its parts are laid out in the file, and told apart again."""

from collections.abc import Sequence
from contextlib import suppress
from functools import reduce
from typing import Any, NamedTuple
from zlib import crc32

from tableside.engine.state import kind_of
from tableside.storage.codec import damage_in, reading
from tableside.storage.documents import dumps, envelope, open_envelope
from tableside.storage.errors import SaveError
from tableside.storage.migrations import VERSION, migrated
from tableside.storage.patches import Document
from tableside.storage.values import exactly

_CHECK = "history_crc"
# JSON escapes a line break inside a string, so none of these can occur in a step.
_OPENING, _DONE, _UNDONE = b',\n"opening":', b',\n"done":[\n', b'\n],\n"undone":[\n'
_NEXT, _END = b",\n", b"\n]}\n"


class Snapshot(NamedTuple):
    """A history at one moment, which another thread may turn into a file."""

    name: str
    game: Document
    templates: list[Any]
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
        front = (
            f'{dumps(head)[:-1]},\n"templates":{dumps(self.templates)},\n"game":{dumps(self.game)}'
        )
        return (front.encode(), _OPENING, *past)


def _apart(steps: Sequence[bytes]) -> list[bytes]:
    """With separators between them."""
    parts = [_NEXT] * max(0, 2 * len(steps) - 1)
    parts[::2] = steps
    return parts


def open_save(data: bytes, file: str) -> Document:
    """A save's content in today's format, with each step left as its JSON. Raises SaveError."""
    return migrated(_content(data, file))


def _content(data: bytes, file: str) -> Document:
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
    with damage_in(file), reading("history"):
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


def _line(step: Any) -> bytes:
    exactly(dict, exactly(dict, step)["patch"])
    if "do" not in step:
        raise KeyError("do")
    return dumps(step).encode()
