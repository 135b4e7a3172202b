"""Who is aboard, who drives, and what hurts them."""

from collections.abc import Mapping
from typing import NamedTuple

from attrs import evolve

from tableside.engine.forces import Profile
from tableside.engine.messages import say
from tableside.engine.questions import Field
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import BAILED
from tableside.rules.modes.chase.cards import YES_NO, checked_details

DRIVER = "driver"
# The largest die has 100 faces, and a die picks who is hit.
MOST_OCCUPANTS = 100
HIT_POINTS = "Hit points"

HEADINGS = (
    Field(HIT_POINTS, HIT_POINTS, span=(1, 99)),
    Field("Armour", say("Armour"), span=(0, 999)),
    Field("Reflexes", say("Reflexes"), span=(0, 99)),
    Field("Skill", say("Skill"), span=(0, 99), hint=say("at driving or flying")),
    Field("Linked", say("Linked"), options=YES_NO),
)


class Person(NamedTuple):
    hit_points: int
    left: int
    armour: int
    reflexes: int
    skill: int
    linked: bool


def person(view: View, occupant: str) -> Person:
    model = view.model(occupant)
    full, details = model.profile.stats["W"], model.profile.details
    figures = (int(details[heading]) for heading in ("Armour", "Reflexes", "Skill"))
    armour, reflexes, skill = figures
    left = max(0, full - model.lost)
    return Person(full, left, armour, reflexes, skill, details["Linked"] == "yes")


def seated(view: View, profile: Profile) -> Profile:
    """With every figure of an occupant. Hit points are kept as W, where other modes have wounds."""
    usual = dict(view.figures("usual-occupant"))
    if "W" in profile.stats:
        usual["hit-points"] = profile.stats["W"]
    details = checked_details(HEADINGS, profile.details, usual)
    hit_points = int(details.pop(HIT_POINTS))
    return evolve(profile, stats=profile.stats | {"W": hit_points}, details=details)


def aboard(view: View, vehicle: str) -> list[str]:
    return [occupant for occupant in view.models(vehicle) if not view.has(occupant, BAILED)]


def set_bailed(table: Table, occupant: str, bailed: bool) -> None:
    # The status may have been set on the whole vehicle, and must then stay on the others.
    if table.has(vehicle := table.unit_of(occupant), BAILED):
        table.unmark(vehicle, BAILED)
        table.mark(table.roster.members[vehicle], BAILED)
    table.mark(occupant, BAILED, int(bailed))


def usual_driver(view: View, vehicle: str) -> str:
    members = view.roster.members[vehicle]
    named = [member for member in members if DRIVER in view.model(member).profile.traits]
    return next(iter(named or members), "")


def driver_of(view: View, vehicle: str) -> str:
    """Nobody, if the one who should drive is out or has left."""
    driver = usual_driver(view, vehicle)
    return driver if driver and view.models(driver) and not view.has(driver, BAILED) else ""


def hurt(table: Table, rule: str, cause: str, harm: Mapping[str, int], armour: bool = True) -> None:
    """One log line for all who take damage from one cause."""
    outcomes = []
    for occupant, damage in harm.items():
        was = person(table, occupant)
        through = max(0, damage - was.armour * armour)
        left = max(0, was.left - through)
        table.change_model(occupant, lost=was.hit_points - left, out=not left)
        state = f"{left} left" if left else "out"
        name = table.name(occupant)
        outcomes.append(f"{name} takes {through} ({state})" if through else f"{name} is unhurt")
    table.log(rule, f"{cause}: {', '.join(outcomes)}", harm)
