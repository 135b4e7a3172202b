"""Damage on its way through armour, severity, location and hull."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from tableside.engine.dice import parse_dice
from tableside.engine.errors import Invalid
from tableside.engine.messages import Message, say
from tableside.engine.questions import Field, Form, Roll, choice
from tableside.engine.rulebook import Row
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.hooks import GROUNDED_VEHICLES, VEHICLE_STRUCK, Strike
from tableside.rules.modes.chase import effects
from tableside.rules.modes.chase.base import RULES
from tableside.rules.modes.chase.cards import TURRET, card_of
from tableside.rules.modes.chase.fire import wreck_falls
from tableside.rules.modes.chase.occupants import hurt
from tableside.rules.modes.chase.state import (
    SEVERITIES,
    UPRIGHT,
    dials_of,
    halt_if_stranded,
    is_flying,
    is_wreck,
    require_remains,
    set_dials,
    structure_left,
)

RULE = "chase.damage"
SIDE, FRONT, BEHIND, ABOVE = "side", "front", "behind", "above"
ANGLES = (SIDE, FRONT, BEHIND, ABOVE, "below")


class Hit(NamedTuple):
    """Damage that got through the armour."""

    vehicle: str
    through: int
    severity: str
    angle: str


def _why_no_damage(view: View, thing: str) -> Message | None:
    if thing in view.game.models:
        return say("{name} is out", name=view.name(thing)) if view.model(thing).out else None
    return (
        say("Nothing is left of {name}", name=view.name(thing))
        if dials_of(view, thing).exploded
        else None
    )


@RULES.action(
    Action(
        id="damage",
        label=say("Take damage"),
        rule=RULE,
        key="w",
        on=(Kind.UNIT, Kind.MODEL),
        why_not=_why_no_damage,
        weight=0.01,
        rare=True,
        hint=say("damage"),
    )
)
def record_damage(table: Table, things: tuple[str, ...]) -> None:
    table.queue(ask_for_damage, things[0], "", SIDE)


@RULES.task("ask-damage")
def ask_for_damage(table: Table, thing: str, dice: str, angle: str) -> None:
    usual = dice or table.figures("chase-to-hit")["usual-damage"]
    fields = [Field("damage", say("Damage"), usual, hint=say("a number, or dice"))]
    if thing in table.game.units:
        fields.append(choice("from", say("From"), ANGLES, angle))
    text = say("Damage to {name}, before armour", name=table.name(thing))
    form = table.fill_in(
        Form(RULE, text, (thing,), fields=tuple(fields), inline=True, live=True, owed=bool(dice))
    )
    try:
        parse_dice(form["damage"])
    except Invalid as error:
        raise Invalid(f"{error} A number up to 999,999 will do too.") from None
    table.queue(roll_damage, thing, form["damage"], form.get("from", SIDE))


@RULES.task("roll-damage")
def roll_damage(table: Table, thing: str, dice: str, angle: str) -> None:
    damage = table.roll_dice(
        RULE, say("Damage to {name}", name=table.name(thing)), dice, about=(thing,)
    )
    take_damage(table, thing, max(0, damage), angle)


@RULES.task("take-damage")
def take_damage(table: Table, thing: str, damage: int, angle: str) -> None:
    if thing in table.game.models:
        table.require(RULE, thing)
        hurt(table, RULE, f"{damage} damage", {thing: damage})
        return
    card, name = card_of(table, thing), table.name(thing)
    require_remains(table, RULE, thing)
    through = damage - card.armour
    severity = table.rulebook.table("severity").row_for(through).id
    if severity not in SEVERITIES:
        table.log(
            "chase.surface",
            say(
                "{name}: armour {armour} holds against {damage}",
                name=name,
                armour=card.armour,
                damage=damage,
            ),
            [thing],
        )
        table.queue(scratch, thing)
        return
    left = max(0, structure_left(table, thing) - max(0, through))
    was_wreck = is_wreck(table, thing)
    set_dials(table, thing, lost=card.structure - left)
    working = f"{damage} - armour {card.armour} = {through}, structure {left}/{card.structure}"
    table.log(
        RULE,
        say("{name}: {severity} hit. {working}", name=name, severity=severity, working=working),
        [thing],
    )
    table.queue(locate, Hit(thing, through, severity, angle))
    if not left and not was_wreck:
        halt_if_stranded(table, thing)
        table.log(RULE, say("{name} is a wreck", name=name), [thing])
        table.queue(wreck_falls, thing)


@RULES.task("scratch")
def scratch(table: Table, vehicle: str) -> None:
    if not effects.still_there(table, vehicle, card_of(table, vehicle).exposed):
        return
    rule, need = "chase.surface", table.figures("chase-location")["exposed"]
    text = say("Is exposed equipment on {vehicle} hit?", vehicle=table.name(vehicle))
    if table.roll(Roll(rule, text, (vehicle,), dice=("D10",), needs=(need,), chore=True)).passed:
        table.log(
            rule,
            say("{vehicle} is hit in its exposed equipment", vehicle=table.name(vehicle)),
            [vehicle],
        )
        table.queue(effects.hit_equipment, vehicle, SEVERITIES[0], True)
    else:
        table.log(rule, say("No exposed equipment is hit"), [vehicle])


def _where(table: Table, id: str, text: str, hit: Hit, modifiers: Any) -> Row:
    bonus = modifiers[hit.angle]
    notes = (f"{bonus:+} from {'the ' * (hit.angle in (SIDE, FRONT))}{hit.angle}",) * bool(bonus)
    require_remains(table, RULE, hit.vehicle)
    (row,) = table.look_up(id, text, about=(hit.vehicle,), notes=notes, bonus=bonus, chore=True)
    return row


@RULES.task("locate")
def locate(table: Table, hit: Hit) -> None:
    name, modifiers = table.name(hit.vehicle), table.figures("chase-location")["vehicle"]
    place = _where(table, "hit-location", f"Where is {name} hit?", hit, modifiers).id
    if place == TURRET and not card_of(table, hit.vehicle).turret:
        place = "hull"
    table.log(
        "chase.location", say("{name} is hit in the {place}", name=name, place=place), [hit.vehicle]
    )
    _strike(table, hit, place)


@RULES.task("hull")
def locate_in_hull(table: Table, hit: Hit) -> None:
    name, modifiers = table.name(hit.vehicle), table.figures("chase-location")["hull"]
    place = _where(table, "hull", f"What is hit in the hull of {name}?", hit, modifiers).id
    found = "nothing" if place == "empty" else f"the {place}"
    table.log("chase.hull", say("Inside, it finds {found}", found=found), [hit.vehicle])
    if place != "empty":
        _strike(table, hit, place)


def _strike(table: Table, hit: Hit, place: str) -> None:
    match place:
        case "hull":
            table.queue(locate_in_hull, hit)
        case "fuel":
            table.queue(effects.hit_fuel, hit.vehicle, hit.severity)
        case "crew":
            table.queue(effects.hit_crew, hit.vehicle, hit.through)
        case "equipment":
            table.queue(effects.hit_equipment, hit.vehicle, hit.severity, False)
        case _:
            table.queue(effects.hit_part, hit.vehicle, place, hit.severity)


@RULES.on(GROUNDED_VEHICLES)
def _grounded(view: View) -> Iterator[str]:
    for vehicle in view.game.units:
        card = card_of(view, vehicle)
        upright = dials_of(view, vehicle).rolled in ("", UPRIGHT)
        on_tyres = card.wheels and not card.tracks and upright
        if not (on_tyres or is_flying(view, vehicle) or is_wreck(view, vehicle)):
            yield vehicle


@RULES.on(VEHICLE_STRUCK)
def _struck(table: Table, strike: Strike) -> None:
    table.queue(take_damage, strike.vehicle, strike.damage, ABOVE)
