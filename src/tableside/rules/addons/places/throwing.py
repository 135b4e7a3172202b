"""Models that a hazard throws."""

from collections.abc import Mapping

from tableside.engine.messages import Message, joined, plural, say
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.addons.places.templates import Step
from tableside.rules.core.hooks import DISPLACED
from tableside.rules.tabletop.melees import disengage
from tableside.rules.tabletop.stances import disturb


def fling(table: Table, rule: str, flights: Mapping[str, Step], as_hit: bool) -> None:
    """With `as_hit`, each distance is also the Strength of a hit, which the caller deals."""
    if not flights:
        return
    models = tuple(flights)
    disturb(table, models)
    disengage(table, models)
    ways = (_flight(table, model, step, as_hit) for model, step in flights.items())
    count = plural("{count} thrown", "{count} thrown", len(models))
    table.log(rule, joined((count, joined(ways)), ": "), models)
    table.emit(DISPLACED, models)


def _flight(view: View, model: str, step: Step, as_hit: bool) -> Message:
    if as_hit:
        return say(
            "{model} {way} at S{strength}",
            model=view.name(model),
            way=step.text,
            strength=step.inches,
        )
    return joined((view.name(model), step.text), " ")
