"""Which selections are miniatures. A selection's own type is only one clue among several."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from tableside.armies.arms import is_weapon
from tableside.armies.selections import Card, Selection, key_of, stems
from tableside.armies.stat_lines import armour_of, is_stat_line, written_stats

_MOST_CANDIDATES = 30
_NUMERALS = {"two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "ten": 10}
_COUNT = re.compile(
    rf"(?:([1-9][0-9]{{0,3}}) ?[x×]?|({'|'.join(_NUMERALS)})) (?=[^\W\d])(.+)"
    r"|(.+?) [(\[]?(?:[x×] ?([1-9][0-9]{0,3})|([1-9][0-9]{0,3})(?: models|(?=]$)))[)\]]?",
    re.IGNORECASE,
)
_AND_MORE = re.compile(r"(.+?) (?:&|and) (?:([1-9][0-9]?) )?([^&]+)")
_PLURAL = re.compile("(s|z|men)$")
_WITH = re.compile(r" w/| with | on | \(")
_MOUNT = re.compile(
    r"horse|steed|bike\b|\b(mount|pony|warg|camel|boar|pegasus|griff[io]n|cold one)\b",
    re.IGNORECASE,
)
_ANY_MODEL = {"model", "additional"}
_SLOTS = {"hq", "command", "character", "characters", "hero", "heroes", "troops", "elites"}


class Group(NamedTuple):
    """Miniatures that one selection stands for."""

    selection: Selection
    name: str
    size: int
    card: Card | None
    gear: tuple[Selection, ...]


class Found(NamedTuple):
    """What lies in and under a selection."""

    groups: list[Group]
    shared: list[Selection]
    """Gear beside the miniatures, which belongs to no one of them."""
    wrappers: list[Selection]
    """The selections that only hold miniatures, outermost first."""
    units: list[Selection]
    """Units of their own, such as a transport."""


def miniatures_in(unit: Selection) -> Found:
    return _find(unit, (), None, top=True)


def counted_name(selection: Selection) -> tuple[str, int]:
    """Some files give the count only in the name: 10 Spearmen, or Spearmen x10."""
    match = _COUNT.fullmatch(selection.name)
    if not match:
        return selection.name, selection.number
    name = match[3] or match[4]
    if (
        match[3]
        and not _PLURAL.search(name)
        and selection.name in (c.name for c in selection.cards)
    ):
        # The figure is part of what it is called, as in Two Headed Troll.
        return selection.name, selection.number
    count = _NUMERALS.get((match[2] or "").casefold()) or int(match[1] or match[5] or match[6])
    repeats = count == selection.number and not re.match("[0-9]+ [^x×]", selection.name)
    return name, count if repeats else (count + _joined_by(name)) * selection.number


def _joined_by(name: str) -> int:
    """Hounds & Handler is one more, and Chief and 4 Wardens is four. Sword and Shield is none."""
    match = _AND_MORE.fullmatch(name)
    if not match or _WITH.search(name):
        return 0
    return int(match[2] or bool(_PLURAL.search(match[1]) and not _PLURAL.search(match[3])))


def likeness(one: str, other: str) -> float:
    ours, theirs = stems(one), stems(other)
    return len(ours & theirs) / (len(ours | theirs) or 1)


def _best(name: str, cards: Sequence[Card]) -> Card | None:
    """Of a vehicle's damage brackets, the undamaged one is the one that gives its Wounds."""

    def fit(card: Card) -> tuple[bool, float, bool]:
        alike = likeness(name, re.sub(r"[(\[][^(\[]*[0-9].*", "", card.name))
        whole = written_stats(card).get("W", "0").isdigit()
        return alike > 0, alike, whole

    return max(cards, key=fit, default=None)


def _stat_lines(*selections: Selection) -> list[Card]:
    return [c for it in selections for c in it.cards if is_stat_line(c)][:_MOST_CANDIDATES]


def _find(it: Selection, above: Sequence[Card], rider: str | None, top: bool = False) -> Found:
    """`above` are the stat lines of its parents, and `rider` names the miniature it is under."""
    own = _stat_lines(it)
    if not (own or it.children or top) and rider is not None and it.kind != "model":
        return Found([], [], [], [])
    name, count = counted_name(it)
    near = [*own, *above][:_MOST_CANDIDATES]
    claims = _is_no_setting(it) if top else _passes_for_model(it, name, own, above, rider)
    named_for_it = any(stems(card.name) == stems(name) for card in own)
    under = name if claims and (own or not top) else rider
    inner = Found([], [], [], [])
    beside = [] if under else _stat_lines(*it.children)
    ranks = any(child.kind == "model" and child.number > 1 for child in it.children)
    for child in it.children:
        if ranks and _is_a_post(child):
            inner.shared.append(child)
            continue
        # Of like models, often only the first carries the stat line.
        alike = [c for c in beside if likeness(child.name, c.name) and c not in child.cards]
        typed = evolve(child, kind="model") if not near and _fills(child, it) else child
        found = _find(typed, [*near, *alike], under)
        if _is_a_unit(child, found, own, top):
            inner.units.append(child)
        elif found.groups or found.units:
            for ours, theirs in zip(inner, found, strict=True):
                ours.extend(theirs)  # type: ignore[attr-defined]
        else:
            inner.shared.append(child)
    below = [piece for gear in inner.shared for piece in gear.walk()] if claims or top else []
    card = _best(name, own or _nearest(name, _stat_lines(*below), above))
    if inner.groups:
        stands = (claims or named_for_it) and _stands_apart(name, card, bool(own), inner.groups)
    else:
        stands = claims or (top and (card is not None or _is_bare_model(it, inner)))
    if not stands and claims and len(inner.groups) == 1:
        inner.groups[0] = _named_for_holder(inner.groups[0], name, count)
    if not stands:
        if card and not own:
            inner.groups[:] = [g if g.card else g._replace(card=card) for g in inner.groups]
        return inner._replace(wrappers=[it, *inner.wrappers])
    if stems(name) <= _ANY_MODEL and card:
        name = card.name or name
    group = Group(it, name, count, card, tuple(inner.shared))
    return Found([group, *inner.groups], [], inner.wrappers, inner.units)


def _is_no_setting(top: Selection) -> bool:
    setting = "Configuration" in top.categories and not top.total_cost and not _stat_lines(top)
    return top.kind == "model" and not setting


def _is_a_post(it: Selection) -> bool:
    """A regiment's champion or musician is one of its rank and file, not one more."""
    return it.number == 1 and (it.kind == "crew" or any(c.kind == "command" for c in it.cards))


def _fills(child: Selection, unit: Selection) -> bool:
    """With no stat line to go by, several Scout under Scouts are its miniatures."""
    if unit.kind != "unit" or child.kind != "upgrade" or child.number < 2:
        return False
    return stems(child.name) == stems(unit.name) and not any(map(is_weapon, child.cards))


def _named_for_holder(group: Group, holder: str, count: int) -> Group:
    """A model that only wraps its choice of gear keeps its own name."""
    card = group.card.name if group.card else ""
    better = group.size == count and likeness(holder, card) > likeness(group.name, card)
    return group._replace(name=holder) if better else group


def _nearest(name: str, below: list[Card], above: Sequence[Card]) -> Sequence[Card]:
    """A child's stat line, unless it is a mount's and a parent has the miniature's own."""
    fitting = [card for card in (*below, *above) if likeness(name, card.name)]
    return fitting or below or above


def _passes_for_model(
    it: Selection, name: str, own: list[Card], above: Sequence[Card], rider: str | None
) -> bool:
    if it.kind == "mount" or (it.kind == "crew" and rider is not None):
        return False
    a_weapon = any(is_weapon(card) and stems(card.name) == stems(name) for card in it.cards)
    if it.kind == "model":
        return bool(own) or not a_weapon or rider is None
    if a_weapon or (own and not it.children and all(_is_a_variant(name, card) for card in own)):
        return False
    if rider is not None:
        strangers = [c for c in own if likeness(name, c.name) and not likeness(rider, c.name)]
        promoted = it.number == 1 and name == it.name and _promotes(strangers, _best(rider, above))
        return bool(strangers) and not promoted and not _MOUNT.search(name)
    if own:
        lends = any(stems(c.name) & stems(a.name) for c in own for a in above)
        return not lends or any(likeness(name, card.name) for card in own)
    bare = _bare(name)
    if not bare or name == it.name:
        return bool(bare) and any(bare == stems(card.name) for card in above)
    if any(is_weapon(card) and bare > stems(card.name) for card in it.cards):
        return False
    return bare <= _ANY_MODEL or any(
        bare & stems(card.name) or key_of(card.name) == key_of(name) for card in above
    )


def _bare(name: str) -> frozenset[str]:
    return stems(_WITH.split(name.casefold(), maxsplit=1)[0])


def _is_a_variant(name: str, card: Card) -> bool:
    """Wings that carry the stat line of Warden with Wings are gear."""
    return bool(likeness(name, card.name)) and not _bare(card.name) & stems(name)


def _promotes(cards: list[Card], rider: Card | None) -> bool:
    """A stat line with the rider's own build is a promotion, not a companion."""

    def build(card: Card) -> list[str | None]:
        return list(map(written_stats(card).get, ("M", "S", "T", "W", "I", "Sv")))

    return rider is not None and any(build(card) == build(rider) for card in cards)


def _is_a_unit(child: Selection, found: Found, parents_own: list[Card], top: bool) -> bool:
    if not found.groups or child.kind != "unit":
        return False
    card = found.groups[0].card
    if card in parents_own:
        return False
    return bool(found.wrappers or (top and parents_own) or (card and armour_of(card)))


def _stands_apart(name: str, card: Card | None, owned: bool, inner: list[Group]) -> bool:
    """Whether a selection that holds miniatures is one too, as a leader with drones is."""
    if card is None or not (owned or likeness(name, card.name)):
        return False
    return not any(
        group.card is None or stems(group.card.name) == stems(card.name) for group in inner
    )


def _is_bare_model(it: Selection, inner: Found) -> bool:
    """With no stat line anywhere, a paid entry in a fighting slot is a model; a setting is not."""
    if inner.units or it.total_cost <= 0:
        return False
    return it.kind == "unit" or not _SLOTS.isdisjoint(map(str.casefold, it.categories))
