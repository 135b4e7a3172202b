"""One unit of a roster as a squad: each miniature with its stats, weapons, traits and points."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from attrs import evolve

from tableside.armies.arms import is_weapon, read_weapon
from tableside.armies.imported import MOST_WEAPONS, Notes
from tableside.armies.miniatures import Found, Group, counted_name, likeness
from tableside.armies.selections import Card, Selection
from tableside.armies.stat_lines import armour_of, is_stat_line, read_stats, saves_in, written_stats
from tableside.armies.traits import traits_in
from tableside.engine.forces import Profile, Squad, Weapon

UNREAD = "In the file"
"""The heading under which a model keeps the stats that could not be played."""


class Mustered(NamedTuple):
    squad: Squad
    written: list[dict[str, str]]
    catalogue: str


class _Issue(NamedTuple):
    """A weapon, and how many of it there are among some miniatures."""

    card: Card
    number: int


def is_vehicle(group: Group) -> bool:
    return bool(group.card and armour_of(group.card))


def squad_of(unit: Selection, found: Found, notes: Notes) -> Mustered:
    size = sum(group.size for group in found.groups)
    traits = [trait for holder in found.wrappers for trait in traits_in(holder, (), None)]
    traits += traits_in(unit, found.shared, None) if found.wrappers else []
    shared_cards = [card for it in (*found.wrappers, *_pieces(found.shared)) for card in it.cards]
    saves = saves_in(shared_cards)
    shared = _deal(_shared_weapons(unit, found, size, notes), size, unit.name, notes)
    _note_gear(found.shared, None, notes)
    models: list[Profile] = []
    written: list[dict[str, str]] = []
    for group in found.groups:
        # A unit's leader is one model. A lone model holds all its unit's traits itself.
        given = [t for t in traits if size == 1 or (t == "leader" and not models)]
        name = (size == 1 and unit.custom_name) or group.selection.custom_name or group.name
        line = _written(group, saves)
        extra = shared[len(models) : len(models) + group.size]
        models += _profiles(group, name, line, given, extra, notes)
        written += [line] * group.size
    cost = sum(it.cost for it in found.wrappers) + sum(it.total_cost for it in found.shared)
    cost += sum(map(_cost, found.groups))
    if size == 1:
        models = [evolve(models[0], points=max(0, round(cost)))]
    first = found.groups[0]
    squad = Squad(
        unit.custom_name or (first.name if first.selection is unit else unit.name),
        tuple(models),
        tuple(dict.fromkeys(trait for trait in traits if size > 1 and trait != "leader")),
        round(cost) - sum(model.points for model in models),
    )
    return Mustered(squad, written, unit.catalogue)


def _pieces(gear: Iterable[Selection]) -> Iterator[Selection]:
    return (piece for top in gear for piece in top.walk())


def _cost(group: Group) -> float:
    return group.selection.cost + sum(piece.total_cost for piece in group.gear)


def _written(group: Group, units_saves: dict[str, str]) -> dict[str, str]:
    cards = (card for it in (group.selection, *_pieces(group.gear)) for card in it.cards)
    own = written_stats(group.card) if group.card else {}
    armour = units_saves | saves_in(cards)
    return own | {save: text for save, text in armour.items() if own.get(save, "-") == "-"}


def _profiles(
    group: Group,
    name: str,
    line: dict[str, str],
    given: list[str],
    shared: list[list[Card]],
    notes: Notes,
) -> Iterator[Profile]:
    stats, unread = read_stats(line, name, notes)
    details = {"Armour": armour_of(group.card) if group.card else "", UNREAD: ", ".join(unread)}
    traits = [*traits_in(group.selection, group.gear, group.card), *given]
    traits += ["vehicle"] * is_vehicle(group)
    if group.card and group.card.name and not likeness(group.name, group.card.name):
        notes.add("Given the nearest stat line", f"{name} has that of {group.card.name}")
    if group.size != group.selection.number:
        notes.add("Counted by the name", f"{group.selection.name} as {group.size}")
    _note_gear(group.gear, group.card, notes)
    issues = [_Issue(card, group.size) for card in group.selection.cards if is_weapon(card)]
    # Where the count is in the name, a piece of gear's number may leave it out too.
    each = group.size // group.selection.number
    issues += [
        _Issue(card, copies if (copies := _copies(piece, card)) == group.size else copies * each)
        for piece in _pieces(group.gear)
        for card in piece.cards
        if is_weapon(card)
    ]
    read: dict[int, Weapon] = {}
    points = max(0, int(_cost(group) // group.size))
    for own, units in zip(_deal(issues, group.size, name, notes), shared, strict=True):
        names = {card.name for card in own}
        cards = [*own, *(card for card in units if card.name not in names)][:MOST_WEAPONS]
        for card in cards:
            if id(card) not in read:
                read[id(card)] = read_weapon(card, stats.get("S"), notes)
        yield Profile(
            name,
            stats,
            points,
            tuple(read[id(card)] for card in cards),
            tuple(dict.fromkeys(traits)),
            details={heading: text for heading, text in details.items() if text},
        )
        traits = [trait for trait in traits if trait != "leader"]


def _shared_weapons(unit: Selection, found: Found, size: int, notes: Notes) -> list[_Issue]:
    """Listed once and free, a weapon is standard issue. Otherwise its number is all there are."""
    issues = [_Issue(c, size) for it in found.wrappers for c in it.cards if is_weapon(c)]
    for top in found.shared:
        paid = top.total_cost > 0
        for piece in top.walk():
            for card in filter(is_weapon, piece.cards):
                listed = _copies(piece, card)
                number = size if listed == 1 and not paid else listed
                issues.append(_Issue(card, number))
                if number != listed or number < size:
                    share = "all" if number == size else f"{number} of"
                    notes.add("Shared out", f"{card.name} to {share} {unit.name}")
    return issues


def _copies(piece: Selection, weapon: Card) -> int:
    """Two Cannons, with the profile of one Cannon, is two."""
    return piece.number if weapon.name == piece.name else counted_name(piece)[1]


def _deal(issues: list[_Issue], size: int, owner: str, notes: Notes) -> list[list[Card]]:
    """Odd weapons go round from the back, so that a squad's leader is the last to get one."""
    hands: list[list[Card]] = [[] for _ in range(size)]
    cards = (issue.card for issue in issues for _ in range(issue.number))
    for n, card in enumerate(islice(cards, MOST_WEAPONS * size)):
        hands[-1 - n % size].append(card)
    if next(cards, None):
        notes.add(f"Only the first {MOST_WEAPONS} weapons are kept", owner)
    return hands


def _note_gear(gear: Iterable[Selection], used: Card | None, notes: Notes) -> None:
    for piece in _pieces(gear):
        if any(is_stat_line(card) and card != used for card in piece.cards):
            notes.add("A further stat line, such as a mount's, is left out", piece.name)
        elif not piece.children and not any(map(is_weapon, piece.cards)):
            notes.add("Wargear and options count only for points and traits", piece.name)
