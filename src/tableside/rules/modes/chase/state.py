"""How each vehicle stands now, and the road that they share."""

from typing import Any

from attrs import Factory, evolve, frozen

from tableside.engine.messages import say
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import RULES
from tableside.rules.modes.chase.cards import ENGINE, TRACK, card_of

IN_CONTROL, OUT_OF_CONTROL, SPINNING = "in control", "out of control", "spinning"
OUT_OF_ACTION, DESTROYED = "out of action", "destroyed"
UPRIGHT = "upright"
SEVERITIES = ("minor", "major", "catastrophic")
DRY, SLIPPERY_ROAD, ICE = "dry", "slippery", "ice"


@frozen
class Dials:
    speed: int = 0
    height: int = 0
    lost: int = 0
    """Structure points lost."""
    control: str = IN_CONTROL
    rolled: str = ""
    """Its row of table `landing`, until the referee rights it."""
    flats: int = 0
    broken: dict[str, str] = Factory(dict)
    """By part: out of action or destroyed."""
    fire: str = ""
    """The severity of the hit that started it."""
    exploded: bool = False


@RULES.piece("chase")
@frozen
class Chase:
    dials: dict[str, Dials] = Factory(dict)
    road: str = DRY
    dark: bool = False


def dials_of(view: View, vehicle: str) -> Dials:
    if dials := view.piece(Chase).dials.get(vehicle):
        return dials
    card = card_of(view, vehicle)
    return Dials(card.start_speed, card.start_height)


def set_dials(table: Table, vehicle: str, **changes: Any) -> None:
    before, chase = dials_of(table, vehicle), table.piece(Chase)
    if (after := evolve(before, **changes)) != before:
        if after.lost != before.lost:
            table.tally("structure lost", table.side_of(vehicle), after.lost - before.lost)
        table.put(evolve(chase, dials=chase.dials | {vehicle: after}))


def structure_left(view: View, vehicle: str) -> int:
    return max(0, card_of(view, vehicle).structure - dials_of(view, vehicle).lost)


def is_wreck(view: View, vehicle: str) -> bool:
    return not structure_left(view, vehicle)


def is_flying(view: View, vehicle: str) -> bool:
    return dials_of(view, vehicle).height > 0


def top_speed(view: View, vehicle: str) -> int:
    card, dials = card_of(view, vehicle), dials_of(view, vehicle)
    if dials.height or not card.wheels:
        return card.top_speed
    return card.top_speed * max(0, card.wheels - dials.flats) // card.wheels


def stranded(view: View, vehicle: str) -> str:
    """Why a vehicle cannot move, if it cannot. An aircraft glides for as long as it has height."""
    card, dials = card_of(view, vehicle), dials_of(view, vehicle)
    reasons = {
        "is a wreck": is_wreck(view, vehicle),
        "has rolled over, and must be righted": dials.rolled,
        "has lost its engine": ENGINE in dials.broken and not dials.height,
        "has lost a track": TRACK in dials.broken and not dials.height,
        "has no tyres left": card.wheels and dials.flats >= card.wheels and not dials.height,
    }
    return next((reason for reason, holds in reasons.items() if holds), "")


def require_remains(table: Table, rule: str, vehicle: str) -> None:
    """A hit may be owed or interrupted until after an explosion has left nothing to hit."""
    if dials_of(table, vehicle).exploded:
        table.drop(rule, say("Nothing is left of {vehicle} to damage", vehicle=table.name(vehicle)))


def halt_if_stranded(table: Table, vehicle: str) -> None:
    if stranded(table, vehicle) and not is_flying(table, vehicle):
        set_dials(table, vehicle, speed=0, control=IN_CONTROL)
