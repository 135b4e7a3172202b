"""Who took the field."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.report.blocks import Block, Grid, Heading, Paragraph, grid
from tableside.rules.core.forces import points
from tableside.rules.core.hooks import STATS
from tableside.rules.core.notation import stat_text


def forces(view: View) -> Iterator[Block]:
    def profile_of(model: str) -> tuple[str, ...]:
        profile = view.model(model).profile
        weapons = (weapon.name for weapon in profile.weapons)
        gear = ", ".join([*weapons, *profile.traits, *_details(profile.details)])
        stats = (stat_text(s, profile.stats[s]) if s in profile.stats else "" for s in STATS)
        return *stats, gear, str(profile.points or "")

    for side in view.game.sides:
        models, cost = view.roster.members[side], points(view, side).value
        yield Heading(view.name(side), 3)
        size = counted(len(models), "model") + (f", {counted(cost, 'point')}" if cost else "")
        yield Paragraph(f"{', '.join([size, *view.game.sides[side].traits])}.")
        if units := vehicles(view, side):
            rows = [
                (view.name(it), "; ".join(_details(view.game.units[it].details))) for it in units
            ]
            yield Grid(("Vehicle", "Details"), list(rows))
        if models:
            yield by_model(view, models, (*STATS, "Weapons and traits", "Points each"), profile_of)


def vehicles(view: View, side: str) -> list[str]:
    """Outside the base game a unit is a vehicle, and its models are the occupants."""
    if any(rules.id == "miniatures" for rules in view.registry.rule_sets):
        return []
    return [id for id, unit in view.game.units.items() if unit.side == side]


def _details(details: Mapping[str, str]) -> list[str]:
    return [
        heading.lower() if value == "yes" else f"{heading.lower()} {value}"
        for heading, value in details.items()
        if value not in ("", "0", "no", "none")
    ]


def by_model(
    view: View, models: list[str], columns: tuple[str, ...], cells: Callable[[str], tuple[str, ...]]
) -> Grid:
    """Models of which all is the same share a row."""
    alike = Counter((view.unit_of(model), view.bare_name(model), cells(model)) for model in models)
    rows = [
        (view.name(unit) if unit else "", f"{count} × {name}" if count > 1 else name, *rest)
        for (unit, name, rest), count in alike.items()
    ]
    return grid(("Unit", "Model", *columns), rows)
