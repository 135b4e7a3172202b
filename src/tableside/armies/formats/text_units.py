"""Which lines under a unit of a text list are models, and whose gear the others are."""

import re
from collections.abc import Callable, Iterator

from attrs import Factory, define, evolve

from tableside.armies.formats.entries import SORT_PREFIX
from tableside.armies.formats.labels import Label, items_in, label_of
from tableside.armies.formats.outline import SPECIAL_RULES, Line, Unit
from tableside.armies.lines import is_a_mounts
from tableside.armies.names import (
    CHARACTERS,
    CREW,
    GRENADE,
    LEADER,
    MOUNT,
    POST,
    TEAM,
    WARGEAR,
    WEAPON,
    bare,
    stems,
)
from tableside.armies.reader import Reader
from tableside.armies.tree import Claim, Selection
from tableside.engine.messages import say

Cost = Callable[[dict[str, float]], float]

_ABOUT = re.compile(f"(?i)(categories|rules|{SPECIAL_RULES}|abilities|unit|weapons?|profiles?)$")
_ATTACHED = re.compile(r"(?i)(leading|led by|attached|support(ing|ed by))\b")
_SOME_WITH = re.compile(r"(?i)([0-9]{1,4}) (?:with|mit|con|avec) (.+)")
_HEAD_COUNT = re.compile(r"([1-9][0-9]{0,3}) ([^\W\d].*)")


@define(eq=False)
class _Entry:
    line: Line
    label: Label
    under: list["_Entry"] = Factory(list)


def selection_of(unit: Unit, cost: Cost, is_free: bool, reader: Reader) -> Selection:
    """An entry that `is_free` is a setting, unless it has models under it."""
    name, count = unit.label.name, unit.label.number
    if count is None and (headed := _HEAD_COUNT.fullmatch(name)):
        name, count = headed[2], int(headed[1])
    entries, about = _entries(unit.lines)
    entries = _nested(entries)
    if not any(entry.under for entry in entries):
        entries = _regrouped(entries, name, reader)
    # Models with no gear of their own may be listed among the unit's.
    items = []
    for item in items_in(unit.label.rest):
        label = label_of(item, has_items=False)
        if (label.number or entries) and _is_like_a_model(label.name, name, reader):
            entries.append(_Entry(Line(item, ".", 0), label))
        else:
            items.append(item)
    models: list[Selection] = []
    others: list[_Entry] = []
    for entry in entries:
        found = list(_models(entry, name, unit, reader))
        models += found
        others += [] if found else [entry]
    size = sum(model.number for model in models)
    spare = max(0, (count or 0) - size)
    if not (models or count or is_free) or (
        models and not count and _leads_them(name, unit, models, reader)
    ):
        spare = 1
    gear = [
        *_items(", ".join(items), spare or size),
        *(p for it in others for p in _gear(it, spare or size)),
    ]
    if spare:
        models = [
            *_with_champion(Selection(name, Claim.MODEL, spare, children=tuple(gear)), unit),
            *models,
        ]
        gear = []
    if (
        models
        and size == 0
        and count is None
        and re.search(r"(?i)[^su]s$|z$", bare(name))
        and not CHARACTERS.names(unit.section)
    ):
        reader.add(say("The list gives no number, so read as one model"), name)
    return Selection(
        name or say("Unnamed"),
        Claim.UNIT,
        cost=cost(unit.label.costs),
        cards=tuple(unit.cards),
        children=(*models, *gear),
        categories=(unit.section, *about.get("categories", ())),
        rules=tuple(rule for key, rules in about.items() if key != "categories" for rule in rules),
        catalogue=unit.catalogue,
        certain=True,
    )


def _entries(lines: list[Line]) -> tuple[list[_Entry], dict[str, list[str]]]:
    """Those that name models or gear, and what the others list under each heading."""
    entries, about = [], dict[str, list[str]]()
    for line in lines:
        if line.text.startswith("(") and line.text.endswith(")"):
            options = (line._replace(text=it, bullet="-") for it in items_in(line.text[1:-1]))
            entries += [_Entry(it, label_of(it.text)) for it in options]
        elif _SOME_WITH.fullmatch(line.text):
            entries.append(_Entry(line._replace(bullet=""), Label("", None, {}, line.text)))
        elif _ABOUT.match((label := label_of(line.text)).name) and label.rest:
            about.setdefault(label.name.casefold(), []).extend(items_in(label.rest))
        elif not _ATTACHED.match(line.text):
            entries.append(_Entry(line, label))
    return entries, about


def _nested(entries: list[_Entry]) -> list[_Entry]:
    """By dots, hollow bullets or indents. A line with no bullet goes beside the one before it."""
    top: list[_Entry] = []
    open_: list[tuple[tuple[int, int], _Entry]] = []
    beside = top
    for entry in entries:
        bullet = entry.line.bullet
        if not entry.label.name and open_:
            open_[-1][1].under.append(entry)
        elif not bullet and open_:
            beside.append(entry)
        else:
            dots = bullet.count(".")
            depth = (
                (dots, 0)
                if dots
                else (1 + (bullet in "◦○∘" and bool(bullet)), entry.line.indent // 2)
            )
            while open_ and open_[-1][0] >= depth:
                open_.pop()
            beside = open_[-1][1].under if open_ else top
            beside.append(entry)
            open_ += [(depth, entry)] * bool(bullet)
    return top


def _regrouped(entries: list[_Entry], unit: str, reader: Reader) -> list[_Entry]:
    """With the indents lost, gear goes back under the model before it."""
    if not entries or any(
        (it.label.rest and it.label.number) or it.line.bullet == "." for it in entries
    ):
        return entries
    # One app gives a bullet to each model and to its first piece of gear, and to nothing else.
    sparse = (
        any(it.label.number and not it.line.bullet for it in entries) and entries[0].line.bullet
    )
    named = any(it.label.number and _is_like_a_model(it.label.name, unit, reader) for it in entries)
    top: list[_Entry] = []
    model: _Entry | None = None
    for entry, after in zip(entries, [*entries[1:], None], strict=True):
        name, count = entry.label.name, entry.label.number
        holds = after is not None and bool(after.label.number)
        if not count or not after or not holds or (model and not model.under and sparse):
            is_model = bool(count) and not sparse and _is_like_a_model(name, unit, reader)
        elif sparse:
            is_model = bool(entry.line.bullet and after.line.bullet)
        elif _is_like_a_model(name, unit, reader):
            is_model = True
        elif _is_like_gear(name, reader) or (model and not model.under):
            is_model = False
        elif model is None and named:
            is_model = True
        else:
            is_model = count > 1 and _in_doubt(
                entry.label, count > 2 and after.label.number == count, reader
            )
        if is_model:
            top.append(model := entry)
        else:
            (model.under if model and count else top).append(entry)
    return top


def _in_doubt(label: Label, likely: bool, reader: Reader) -> bool:
    return reader.decide(
        "model",
        label.name,
        likely,
        say("{name}: counted among the models.", name=label.name),
        say("{name}: gear, and no model.", name=label.name),
    )


def _is_like_gear(name: str, reader: Reader) -> bool:
    kinds = (WEAPON, WARGEAR, GRENADE, MOUNT)
    return bool(reader.book.weapon(name)) or any(kind.names(bare(name)) for kind in kinds)


def _is_like_a_model(name: str, unit: str, reader: Reader) -> bool:
    """Named for its unit, or for a rank in it."""
    words, units = stems(bare(name)), stems(bare(unit))
    last = stems(bare(name).rpartition(" ")[2])
    if reader.book.weapon(name) or POST.names(name) or not words:
        return False
    if words == units or (reader.book.model(name) and not MOUNT.names(name)):
        return True
    if any(kind.names(bare(name).rpartition(" ")[2]) for kind in (WEAPON, GRENADE)):
        return False
    # Troops are troopers, and in German the plural only adds letters.
    akin = any(
        len(word) > 3 and (it.startswith(word) or word.startswith(it)) and len(it) > 3
        for word in last
        for it in units
    )
    ranked = LEADER.names(bare(name)) and words != {"champion"}
    serves = CREW.names(bare(name)) or TEAM.names(bare(name))
    return bool(words <= units or (last and last <= units) or akin or ranked or serves)


def _models(entry: _Entry, name: str, unit: Unit, reader: Reader) -> Iterator[Selection]:
    label, bullet = entry.label, entry.line.bullet
    dotted = bullet.startswith(".")
    inner = [it for it in entry.under if dotted and _holds_models(it, name, reader)]
    if inner:
        for it in inner:
            yield from _models(it, name, unit, reader)
        if not _is_like_a_model(label.name, name, reader) or not label.rest:
            return
    if not label.name or label.number == 0 or not _is_a_model(entry, name, unit, reader):
        return
    size = label.number or 1
    gear = [
        *_items(label.rest, size),
        *(p for it in entry.under if it not in inner for p in _gear(it, size)),
    ]
    yield Selection(label.name, Claim.MODEL, size, children=tuple(gear))


def _holds_models(entry: _Entry, unit: str, reader: Reader) -> bool:
    name = entry.label.name
    return _is_like_a_model(name, unit, reader) or bool(
        entry.label.number and entry.label.rest and not _is_like_gear(name, reader)
    )


def _is_a_model(entry: _Entry, name: str, unit: Unit, reader: Reader) -> bool:
    label = entry.label
    if not entry.line.bullet.startswith("."):
        if not label.number:
            return bool(label.rest) and _is_like_a_model(label.name, name, reader)
        if label.rest or any(it.label.number or not it.label.name for it in entry.under):
            return not MOUNT.names(bare(label.name)) or _is_like_a_model(label.name, name, reader)
        return _is_like_a_model(label.name, name, reader)
    # BattleScribe gives a line of its own to a model, and to an option that has options.
    if _is_like_a_model(label.name, name, reader):
        return True
    if label.number and label.number > 1 and label.rest and not MOUNT.names(label.name):
        return True
    if _is_like_gear(label.name, reader) and not label.number:
        return bool(label.rest and not unit.label.rest and WEAPON.names(label.name)) and _in_doubt(
            label, not CHARACTERS.names(unit.section), reader
        )
    return not CHARACTERS.names(unit.section) or _in_doubt(label, bool(label.number), reader)


def _leads_them(name: str, unit: Unit, models: list[Selection], reader: Reader) -> bool:
    """Whether the unit's own line is a model too, as a hero with hounds or a gun with a crew is."""
    if any(
        stems(bare(model.name)) & stems(bare(name)) and not CREW.names(model.name)
        for model in models
    ):
        return False
    armed = any(WEAPON.names(item) for item in items_in(unit.label.rest))
    crewed = all(CREW.names(model.name) for model in models)
    if not (armed or crewed):
        return False
    return reader.decide(
        "leader",
        name,
        crewed or CHARACTERS.names(unit.section),
        say("{name}: a model itself, beside those listed under it.", name=name),
        say("{name}: only the name of the unit.", name=name),
    )


def _with_champion(ranks: Selection, unit: Unit) -> list[Selection]:
    """An option that has a stat line of its own makes one of the models the champion."""
    lines = {stems(card.name): card for card in unit.cards if not is_a_mounts(card)}
    for piece in ranks.children if ranks.number > 1 else ():
        card = lines.get(stems(bare(piece.name)))
        if (
            card
            and stems(card.name) != stems(ranks.name)
            and piece.name != bare(piece.name)
            and LEADER.names(piece.name)
        ):

            def armed(name: str, number: int) -> Selection:
                gear = (
                    evolve(it, number=number) for it in ranks.children if it.number >= ranks.number
                )
                return Selection(name, Claim.MODEL, number, children=tuple(gear))

            return [armed(card.name, 1), armed(ranks.name, ranks.number - 1)]
    return [ranks]


def _gear(entry: _Entry, size: int) -> Iterator[Selection]:
    label = entry.label
    if (
        label.name
        and label.rest
        and WARGEAR.names(label.name)
        and not entry.line.bullet.startswith(".")
    ):
        yield Selection(label.name, Claim.UPGRADE)
    elif label.rest:
        yield from _items(label.rest, size)
    elif label.name:
        kind = Claim.ITEM if label.number else Claim.OPTION
        name = re.sub(r" \[[^\[\]]*\]$", "", label.name)
        yield Selection(name, kind, size if label.number is None else label.number)
    for inner in entry.under:
        yield from _gear(inner, size)


def _items(text: str, size: int) -> Iterator[Selection]:
    """`7x Gun, Sword` among seven is one of each for each. `2 with Gun, 2x Knife` is for two."""
    each = 1
    for item in items_in(text):
        if some := _SOME_WITH.fullmatch(item):
            size, each, item = int(some[1]), int(some[1]), some[2]
        label = label_of(item, has_items=False)
        if label.name:
            number = size if label.number is None else label.number * each
            # What has a cost, or a place in a numbered list, is seldom a weapon.
            bought = label.costs or SORT_PREFIX.match(label.name)
            yield Selection(label.name, Claim.OPTION if bought else Claim.ITEM, number)
