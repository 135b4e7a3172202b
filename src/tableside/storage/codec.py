"""A game as a JSON document and back, converting only the parts that changed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, get_args

import attrs
from cattrs.errors import ForbiddenExtraKeysError

from tableside.engine.errors import Invalid
from tableside.engine.registry import Registry
from tableside.engine.state import SETUP, Game, Pending
from tableside.engine.text import MAX_MODELS, printable
from tableside.engine.view import View
from tableside.games.registries import registry_for
from tableside.storage.converter import converter, exactly
from tableside.storage.errors import Damaged
from tableside.storage.patches import Document, diff, patched

_FIELDS: dict[str, Any] = {
    field.name: field
    for field in attrs.fields(attrs.resolve_types(Game))
    if field.name != "pending"
}
_BLANK = Game("", 0)
_BY_ENTRY = ("models", "units", "pieces", "marks")
_REWIND = "rewind"
_MARKS = dict[str, int]


class Encoded(NamedTuple):
    """A game beside its document. Parts that are identical in one are identical in the other."""

    game: Game
    document: Document


_NOTHING = Encoded(_BLANK, {})


def encode(game: Game, like: Encoded = _NOTHING) -> Encoded:
    document = _encode_fields(game, like)
    if pending := game.pending:
        before = _encode_fields(pending.before, Encoded(game, document))
        rewind = {_REWIND: diff(document, before)}
        document["pending"] = converter().unstructure(pending, Pending) | rewind
    return Encoded(game, document)


def _encode_fields(game: Game, like: Encoded) -> Document:
    document = {}
    for name, field in _FIELDS.items():
        value, old = getattr(game, name), getattr(like.game, name)
        if value is old and name in like.document:
            document[name] = like.document[name]
        elif field.default is not attrs.NOTHING and value == getattr(_BLANK, name):
            continue
        elif name in _BY_ENTRY:
            document[name] = _reusing(value, old, like.document.get(name, {}), _write_entry)
        else:
            document[name] = converter().unstructure(value, field.type)
    return document


def _write_entry(key: str, value: Any) -> Any:
    return converter().unstructure(value, _MARKS if type(value) is dict else None)


def _reusing(
    new: Document, old: Document, converted: Document, convert: Callable[[str, Any], Any]
) -> Document:
    return {
        key: converted[key] if key in old and old[key] is value else convert(key, value)
        for key, value in new.items()
    }


def decode(document: Document, like: Encoded = _NOTHING) -> Encoded:
    """Raises Damaged, with the place and the cause."""
    with reading("game"):
        fields = {key: value for key, value in exactly(dict, document).items() if key != "pending"}
        addons = converter().structure(fields.get("addons", []), tuple[str, ...])
        mode, house_rules = (
            exactly(str, fields["mode"]),
            exactly(str, fields.get("house_rules", "")),
        )
        registry = registry_for(mode, addons, house_rules)
    game = _decode_fields(fields, like, registry)
    if "pending" in document:
        with reading("pending"):
            pending = dict(exactly(dict, document["pending"]))
            earlier = patched(fields, pending.pop(_REWIND))
            pending["before"] = _decode_fields(earlier, Encoded(game, fields), registry)
            game = attrs.evolve(game, pending=converter().structure(pending, Pending))
    with reading("game"):
        _check(View(registry, game))
    return Encoded(game, document)


def _decode_fields(document: Document, like: Encoded, registry: Registry) -> Game:
    fields = {}
    for name, value in document.items():
        with reading(name):
            if name not in _FIELDS:
                raise ValueError("unknown key")
            if name in like.document and value is like.document[name]:
                fields[name] = getattr(like.game, name)
            elif name in _BY_ENTRY:
                old, read = like.document.get(name, {}), _entry_reader(name, registry)
                fields[name] = _reusing(exactly(dict, value), old, getattr(like.game, name), read)
            else:
                fields[name] = converter().structure(value, _FIELDS[name].type)
    with reading("game"):
        return Game(**fields)


def _entry_reader(name: str, registry: Registry) -> Callable[[str, Any], Any]:
    def read(key: str, value: Any) -> Any:
        kind = registry.pieces[key] if name == "pieces" else get_args(_FIELDS[name].type)[1]
        converter().structure(key, str)
        return converter().structure(exactly(dict, value), kind)

    return read


def _check(view: View) -> None:
    """That the ids in a game lead somewhere."""
    game, registry = view.game, view.registry
    if len(game.models) > MAX_MODELS:
        raise ValueError(f"a game can have at most {MAX_MODELS:,} models")
    if not game.sides:
        raise ValueError("it has no sides")
    calls = [*game.queue, *(owed.call for owed in game.owed)]
    calls += [game.pending.call] if game.pending else []
    for id, value in game.settings.items():
        registry.settings[id].checked(value)
    references: dict[str, tuple[Any, Any]] = {
        "side": (map(view.side_of, (*game.models, *game.units)), game.sides),
        "unit": ((model.unit for model in game.models.values() if model.unit), game.units),
        "status": ((mark for own in game.marks.values() for mark in own), registry.marks),
        "procedure": ((call.task for call in calls), registry.tasks),
        "phase": ([game.clock.phase], {SETUP, *(phase.id for phase in view.phases)}),
        "turn": (filter(None, [game.clock.side]), game.sides),
    }
    for kind, (used, known) in references.items():
        if stray := next((id for id in used if id not in known), None):
            raise ValueError(f"unknown {kind} {stray!r}")


@contextmanager
def reading(place: str) -> Iterator[None]:
    """Turn whatever malformed data raises into one message."""
    try:
        yield
    except ForbiddenExtraKeysError as error:
        raise Damaged(_brief(f"{place}: unknown key {min(map(str, error.extra_fields))}")) from None
    except KeyError as error:
        raise Damaged(_brief(f"{place}: {error} is missing or unknown")) from None
    except (Invalid, TypeError, ValueError, AttributeError, IndexError, RecursionError) as error:
        raise Damaged(_brief(f"{place}: {error}")) from None


def _brief(message: str) -> str:
    return printable(message[:300]).rstrip(".")
