"""An army in a few lines, for a look before it is kept."""

from collections.abc import Iterator
from itertools import groupby

from tableside.engine.forces import Army, Profile, Squad
from tableside.engine.text import counted
from tableside.rules.core.notation import stats_text


def size_of(army: Army) -> str:
    vehicles = sum(bool(squad.details) for squad in army.squads)
    size = counted(vehicles, "vehicle") if vehicles else counted(len(army.models), "model")
    return f"{size}, {army.points} points" if army.points else size


def squad_heading(squad: Squad) -> str:
    size = size_of(Army("", (Squad("", squad.models, points=squad.points),)))
    if squad.details:
        size = size.replace("model", "occupant")
    return f"{squad.name or 'In no unit'}: {', '.join((size, *squad.traits))}"


def vehicle_figures(squad: Squad) -> str:
    return "; ".join(f"{heading} {text}" for heading, text in squad.details.items() if text)


def model_lines(squad: Squad) -> Iterator[tuple[str, str, str]]:
    """Like models once: how many of whom, their stats, and what they have."""
    for model, alike in groupby(squad.models):
        yield f"{len(list(alike))} x {model.name}", _figures(squad, model), _belongings(model)


def _figures(squad: Squad, model: Profile) -> str:
    """A vehicle's occupant has no stat line, and keeps hit points as W."""
    if squad.details and model.stats.keys() == {"W"}:
        return counted(model.stats["W"], "hit point")
    return stats_text(model.stats)


def _belongings(model: Profile) -> str:
    names = [(name, len(list(same))) for name, same in groupby(w.name for w in model.weapons)]
    weapons = ", ".join(f"{n} x {name}" if n > 1 else name for name, n in names)
    details = [f"{heading}: {text}" for heading, text in model.details.items()]
    return "; ".join(filter(None, (weapons, ", ".join(model.traits), *details)))
