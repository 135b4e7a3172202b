"""Fires and explosions."""

from tableside.engine.messages import Message, say
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import HITS_THE_GROUND, RULES
from tableside.rules.modes.chase.cards import card_of
from tableside.rules.modes.chase.occupants import aboard, hurt
from tableside.rules.modes.chase.state import (
    SEVERITIES,
    dials_of,
    halt_if_stranded,
    is_flying,
    set_dials,
)

RULE = "chase.fire"


def happens(table: Table, rule: str, text: str, vehicle: str, percent: int) -> bool:
    """A certainty, either way, is not rolled for."""
    if not 0 < percent < 100:
        return percent > 0
    text = say("{text} {percent}% that it does.", text=text, percent=percent)
    roll = Roll(rule, text, (vehicle,), dice=("D100",), needs=(percent,), under=True, chore=True)
    return table.roll(roll).passed


def ignite(table: Table, vehicle: str, severity: str) -> None:
    fire, name = dials_of(table, vehicle).fire, table.name(vehicle)
    if fire and SEVERITIES.index(fire) >= SEVERITIES.index(severity):
        table.log(RULE, say("{name} already has a {fire} fire", name=name, fire=fire), [vehicle])
    else:
        set_dials(table, vehicle, fire=severity)
        table.log(
            RULE, say("{name} catches fire ({severity})", name=name, severity=severity), [vehicle]
        )


def explosion_chance(view: View, vehicle: str) -> int:
    key = "with-extinguishers" if card_of(view, vehicle).extinguishers else "fire-explodes"
    percent: int = view.figures("chase-effects")[dials_of(view, vehicle).fire][key]
    return percent


@RULES.task("burn")
def burn(table: Table, vehicle: str) -> None:
    if dials_of(table, vehicle).fire and aboard(table, vehicle):
        name, dice = table.name(vehicle), table.figures("chase-fire")["burn"]
        text = say("{name} is on fire. Damage to those aboard?", name=name)
        damage = table.roll_dice(RULE, text, dice, about=(vehicle,), chore=True)
        harm = dict.fromkeys(aboard(table, vehicle), damage)
        hurt(table, RULE, f"The fire in {name} does {damage}", harm)


@RULES.task("fire-check")
def check_fire(table: Table, vehicle: str) -> None:
    if not (fire := dials_of(table, vehicle).fire):
        return
    name = table.name(vehicle)
    if happens(table, RULE, f"Does {name} explode?", vehicle, explosion_chance(table, vehicle)):
        explode(table, RULE, vehicle, fire)
    else:
        table.log(RULE, say("{name} burns on, and does not explode", name=name), [vehicle])


def explode(table: Table, rule: str, vehicle: str, severity: str) -> None:
    set_dials(table, vehicle, fire="", exploded=True, lost=card_of(table, vehicle).structure)
    halt_if_stranded(table, vehicle)
    table.log(
        rule, say("{vehicle} explodes, and is a wreck", vehicle=table.name(vehicle)), [vehicle]
    )
    table.queue(blast, vehicle, severity)
    table.queue(wreck_falls, vehicle)


@RULES.task("blast")
def blast(table: Table, vehicle: str, severity: str) -> None:
    if aboard(table, vehicle):
        dice = table.figures("chase-effects")[severity]["explosion"]
        text = say("{vehicle} explodes. Damage to those aboard?", vehicle=table.name(vehicle))
        damage = table.roll_dice(RULE, text, dice, about=(vehicle,), chore=True)
        table.log(RULE, say("The explosion does {damage}", damage=damage), [vehicle])
        table.queue(blast_wounds, vehicle, damage)


@RULES.task("blast-wounds")
def blast_wounds(table: Table, vehicle: str, damage: int) -> None:
    caught = tuple(aboard(table, vehicle))
    text = say("Where does the explosion hit those in {vehicle}?", vehicle=table.name(vehicle))
    rows = table.look_up(
        "body-location", text, about=caught, times=len(caught), each=True, chore=True
    )
    for occupant, row in zip(caught, rows, strict=True):
        hurt(table, RULE, f"In the {row.id.replace('-', ' ')}", {occupant: damage})


@RULES.task("wreck-falls")
def wreck_falls(table: Table, vehicle: str) -> None:
    if is_flying(table, vehicle):
        table.emit(HITS_THE_GROUND, vehicle)


def _why_no_fire(view: View, vehicle: str) -> Message | None:
    return (
        None
        if dials_of(view, vehicle).fire
        else say("{vehicle} is not on fire", vehicle=view.name(vehicle))
    )


@RULES.action(
    Action(
        id="put-out",
        label=say("Put the fire out"),
        rule=RULE,
        key="o",
        on=(Kind.UNIT,),
        why_not=_why_no_fire,
        weight=0.02,
        rare=True,
        hint=say("put out"),
    )
)
def put_out(table: Table, things: tuple[str, ...]) -> None:
    set_dials(table, things[0], fire="")
    table.log(RULE, say("The fire in {names} is put out", names=table.name(things[0])), things)
