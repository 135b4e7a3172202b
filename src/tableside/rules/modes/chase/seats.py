"""Getting out, getting in, and taking the controls."""

from attrs import evolve

from tableside.engine.questions import Pick
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import MODEL, UNIT
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import BAILED, RULES
from tableside.rules.modes.chase.occupants import (
    DRIVER,
    MOST_OCCUPANTS,
    aboard,
    driver_of,
    set_bailed,
    usual_driver,
)


def _inside(view: View, thing: str) -> list[str]:
    """Those aboard a vehicle, or the occupant named if aboard."""
    return [it for it in aboard(view, view.head_of(thing)) if thing in (it, view.unit_of(it))]


def _why_nobody(view: View, thing: str) -> str | None:
    if _inside(view, thing):
        return None
    name = view.name(thing)
    return f"Nobody in {name} can" if thing in view.game.units else f"{name} is out, or not aboard"


@RULES.action(
    Action("bail", "Bail out", "chase.fire", "j", (UNIT, MODEL), why_not=_why_nobody, weight=0.002)
)
def bail_out(table: Table, things: tuple[str, ...]) -> None:
    vehicle, inside = table.head_of(things[0]), tuple(_inside(table, things[0]))
    if len(inside) > 1:
        text, names = f"Who bails out of {table.name(vehicle)}?", tuple(map(table.name, inside))
        inside = table.pick(
            Pick("chase.fire", text, things, options=inside, labels=names, likely=inside)
        )
    if inside:
        table.mark(inside, BAILED)
        table.log("chase.fire", f"Out of {table.name(vehicle)}: {table.names(inside)}", inside)


def _why_not_board(view: View, occupant: str) -> str | None:
    if view.model(occupant).out:
        return f"{view.name(occupant)} is out"
    return None if view.has(occupant, BAILED) else f"{view.name(occupant)} has not bailed out"


@RULES.action(
    Action("board", "Climb aboard", "chase.vehicle", "j", (MODEL,), why_not=_why_not_board,
           weight=0.2, hint="climb aboard")
)  # fmt: skip
def board(table: Table, things: tuple[str, ...]) -> None:
    (occupant,) = things
    own = table.unit_of(occupant)
    vehicles = [
        vehicle
        for vehicle in table.roster.heads[table.side_of(occupant)]
        if vehicle == own or len(table.roster.members[vehicle]) < MOST_OCCUPANTS
    ]
    text = f"Which vehicle does {table.name(occupant)} climb into?"
    labels = {vehicle: table.name(vehicle) for vehicle in vehicles}
    vehicle = table.choose("chase.vehicle", text, labels, own, about=things)
    if vehicle != own:
        # Each vehicle keeps the driver it had, whoever is now first in its list.
        left_behind, driver = usual_driver(table, own), driver_of(table, vehicle)
        table.change_model(occupant, unit=vehicle)
        _give_controls(table, own, left_behind)
        _give_controls(table, vehicle, driver or occupant)
    set_bailed(table, occupant, False)
    table.log("chase.vehicle", f"{table.name(occupant)} climbs into {table.name(vehicle)}", things)


def _give_controls(table: Table, vehicle: str, driver: str) -> None:
    for occupant in list(table.roster.members[vehicle]):
        profile = table.model(occupant).profile
        traits = (*(it for it in profile.traits if it != DRIVER), *[DRIVER] * (occupant == driver))
        if traits != profile.traits:
            table.change_model(occupant, profile=evolve(profile, traits=traits))


def passengers(view: View, thing: str) -> list[str]:
    return [it for it in _inside(view, thing) if it != driver_of(view, view.head_of(thing))]


def _why_no_new_driver(view: View, thing: str) -> str | None:
    if passengers(view, thing):
        return None
    return _why_nobody(view, thing) or "The driver has them already"


@RULES.action(
    Action("controls", "Take the controls", "chase.vehicle", "i", (UNIT, MODEL),
           stage=Stage.SETUP | Stage.PLAY, why_not=_why_no_new_driver, weight=0.03)
)  # fmt: skip
def take_controls(table: Table, things: tuple[str, ...]) -> None:
    vehicle = table.head_of(things[0])
    labels = {it: table.name(it) for it in passengers(table, things[0])}
    text = f"Who takes the controls of {table.name(vehicle)}?"
    driver = table.choose("chase.vehicle", text, labels, about=things)
    _give_controls(table, vehicle, driver)
    text = f"{table.name(driver)} takes the controls of {table.name(vehicle)}"
    table.log("chase.vehicle", text, [driver])
