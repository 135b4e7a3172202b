"""A roster's selections as an army whose points are the roster's own total."""

from collections import Counter
from collections.abc import Iterator
from itertools import count

from attrs import evolve

from tableside.armies.imported import Imported, Notes, check_size
from tableside.armies.markup import Node
from tableside.armies.miniatures import Found, miniatures_in
from tableside.armies.selections import (
    Selection,
    check_limits,
    name_in,
    stated_points,
    top_selections,
)
from tableside.armies.squads import Mustered, is_vehicle, squad_of
from tableside.armies.traits import faction_traits
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army, Squad
from tableside.engine.messages import say
from tableside.engine.text import MAX_NAME


def read_roster(roster: Node, fallback_name: str) -> Imported:
    check_limits(roster)
    notes = Notes()
    currency, stated = stated_points(roster)
    units: list[Mustered] = []
    models, spent, loose = 0, 0.0, 0.0
    for selection in top_selections(roster, currency):
        cost = selection.total_cost
        spent += cost
        found = list(_units(selection)) if selection.number else []
        for unit, contents in found:
            models += sum(group.size for group in contents.groups)
            check_size(models)
            units.append(squad_of(unit, contents, notes))
        if not found:
            loose += cost
            notes.add("Skipped, as no model", selection.name + (f" ({cost:g} points)" * bool(cost)))
    if not units:
        raise Invalid(say("The roster has no models."))
    squads = _told_apart([unit.squad for unit in units])
    if round(loose):
        notes.add(f"The {loose:g} points of what was skipped are counted with {squads[0].name}")
    total = max(0, round(stated or spent))
    if total != round(spent):
        notes.add(f"The entries add up to {spent:g} points; the roster's own total is used")
    army = Army(name_in(roster) or fallback_name, _costing(squads, total))
    army = _with_factions(army, [unit.catalogue for unit in units])
    notes.add_missing_stats(army)
    return Imported(army, notes.lines(), tuple(line for unit in units for line in unit.written))


def _units(selection: Selection) -> Iterator[tuple[Selection, Found]]:
    """The unit, then any units inside it. A vehicle among infantry is their transport."""
    found = miniatures_in(selection)
    on_foot = [group for group in found.groups if not is_vehicle(group)]
    carriers = [group for group in found.groups if is_vehicle(group)]
    if on_foot and carriers and not is_vehicle(found.groups[0]):
        yield selection, found._replace(groups=on_foot)
        for group in carriers:
            yield group.selection, Found([group], [], [], [])
    elif found.groups:
        yield selection, found
    for inner in found.units:
        yield from _units(inner)


def _told_apart(squads: list[Squad]) -> list[Squad]:
    taken, seen = {squad.name for squad in squads}, Counter[str]()
    named = []
    for squad in squads:
        seen[squad.name] += 1
        name = squad.name
        if seen[name] > 1:
            numbered = (f"{squad.name[: MAX_NAME - 5]} {n}" for n in count(seen[squad.name]))
            taken.add(name := next(it for it in numbered if it not in taken))
        named.append(evolve(squad, name=name))
    return named


def _costing(squads: list[Squad], total: int) -> tuple[Squad, ...]:
    """What is short goes to the first squad. What is over comes off without going below 0."""
    over = Army("", tuple(squads)).points - total

    def less(points: int) -> int:
        nonlocal over
        taken = min(over, points)
        over -= taken
        return points - taken

    squads = [evolve(squad, points=less(squad.points)) for squad in squads]
    return tuple(
        evolve(squad, models=tuple(evolve(m, points=less(m.points)) for m in squad.models))
        for squad in squads
    )


def _with_factions(army: Army, catalogues: list[str]) -> Army:
    if len(set(catalogues)) == 1:
        return evolve(army, traits=faction_traits(catalogues[0]))
    squads = (
        evolve(
            squad,
            models=tuple(evolve(model, army_list=catalogue) for model in squad.models),
            traits=(*squad.traits, *faction_traits(catalogue)),
        )
        for squad, catalogue in zip(army.squads, catalogues, strict=True)
    )
    return evolve(army, squads=tuple(squads))
