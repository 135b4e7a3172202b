"""Manoeuvres, speed and height."""

from collections.abc import Mapping

from tableside.engine.chances import percent
from tableside.engine.messages import Message, say
from tableside.engine.odds import passing
from tableside.engine.questions import Field, Form, number, switch
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Sum
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import BLIND, BUSY, DRIVING, RULES, STEER, out_of_turn
from tableside.rules.modes.chase.cards import ENGINE, MOST_HEIGHT, MOST_SPEED, card_of
from tableside.rules.modes.chase.control import lose_control
from tableside.rules.modes.chase.handling import DIE, ability, difficulty, driving_test, is_linked
from tableside.rules.modes.chase.occupants import driver_of
from tableside.rules.modes.chase.road import set_surface, sight_notes, surface_field
from tableside.rules.modes.chase.state import (
    IN_CONTROL,
    dials_of,
    halt_if_stranded,
    is_flying,
    is_wreck,
    set_dials,
    stranded,
    top_speed,
)

TAKE_OFF, LAND = "take-off", "land"
_IN_THE_AIR = (LAND, "hover", "loop", "recover-aircraft")
_UNDER_POWER = (TAKE_OFF, "hover", "loop")
_TO_A_STOP = (LAND, "hover", "emergency-stop")
_TITLES = {
    "u-turn": "U-turn",
    "recover": "recover from a stall or spin",
    "recover-aircraft": "recover an aircraft out of control",
}


def _title(manoeuvre: str) -> str:
    return _TITLES.get(manoeuvre, manoeuvre.replace("-", " "))


def manoeuvres(view: View, vehicle: str) -> dict[str, Sum]:
    """Those that the vehicle can try, with their difficulty now."""
    dials = dials_of(view, vehicle)
    barred = {TAKE_OFF} if dials.height else set(_IN_THE_AIR)
    if not card_of(view, vehicle).aircraft:
        barred.update((TAKE_OFF, "recover"))
    if ENGINE in dials.broken:
        barred.update(_UNDER_POWER)
    return {
        manoeuvre: difficulty(view, vehicle, _title(manoeuvre), base)
        for manoeuvre, base in view.figures("manoeuvres").items()
        if manoeuvre not in barred
    }


def _why_not_move(view: View, vehicle: str) -> Message | None:
    reason = stranded(view, vehicle)
    return f"{view.name(vehicle)} {reason}" if reason else None


def why_not_steer(view: View, vehicle: str) -> Message | None:
    if (control := dials_of(view, vehicle).control) != IN_CONTROL:
        return say(
            "{vehicle} is {control} (chase.loss-of-control)",
            vehicle=view.name(vehicle),
            control=control,
        )
    if not driver_of(view, vehicle):
        return say(
            "Nobody is at the controls of {vehicle} (chase.vehicle)", vehicle=view.name(vehicle)
        )
    return _why_not_move(view, vehicle) or view.barred(vehicle, STEER)


def _pace_fields(view: View, vehicle: str, height: bool) -> list[Field]:
    dials = dials_of(view, vehicle)
    speed = number("speed", say("Speed"), dials.speed, 0, MOST_SPEED)
    fields = [speed._replace(hint=say("top {top_speed}", top_speed=top_speed(view, vehicle)))]
    if height:
        fields.append(
            number("height", say("Height"), dials.height, 0, MOST_HEIGHT)._replace(hint=say("m"))
        )
    return fields


def _set_pace(table: Table, vehicle: str, form: Mapping[str, str]) -> None:
    before = dials_of(table, vehicle)
    speed, height = int(form["speed"]), int(form.get("height", before.height))
    if (speed, height) == (before.speed, before.height):
        return
    set_dials(table, vehicle, speed=speed, height=height)
    text = say("{vehicle}: {speed} km/h", vehicle=table.name(vehicle), speed=speed)
    if speed > top_speed(table, vehicle):
        text += f" (over its top speed of {top_speed(table, vehicle)})"
    if height != before.height:
        text += f", at {height} m" if height else ", on the ground"
    table.log("chase.vehicle", text, [vehicle])
    if before.height and not height:
        set_dials(table, vehicle, control=IN_CONTROL)
        halt_if_stranded(table, vehicle)


@RULES.action(
    Action(
        id="manoeuvre",
        label=say("Manoeuvre"),
        rule="chase.test",
        key="m",
        on=(Kind.UNIT,),
        hint=say("manoeuvre"),
        why_not=lambda view, it: why_not_steer(view, it) or out_of_turn(view, it, DRIVING),
    )
)
def manoeuvre(table: Table, things: tuple[str, ...]) -> None:
    (vehicle,) = things
    name = table.name(vehicle)
    bonus = ability(table, vehicle).value
    labels = {
        id: f"{_title(id):35}{it.value:>3}  {percent(passing(it.value, DIE, bonus)):>4} to pass"
        for id, it in manoeuvres(table, vehicle).items()
    }
    text = say(
        "Which manoeuvre for {name}, at {speed} km/h?",
        name=name,
        speed=dials_of(table, vehicle).speed,
    )
    chosen = table.choose("chase.test", text, labels, about=things)
    flying = is_flying(table, vehicle)
    fields = _pace_fields(table, vehicle, flying)
    if chosen == TAKE_OFF:
        fields.append(number("climb", say("Climb to"), 50, 1, MOST_HEIGHT)._replace(hint=say("m")))
    if not flying:
        fields.append(surface_field(table))
    fields.append(switch(BLIND.id, say("Blind"), table.has(vehicle, BLIND)))
    if not is_linked(table, vehicle):
        fields.append(switch(BUSY.id, say("Busy"), table.has(vehicle, BUSY)))
    text, notes = f"{name}: {_title(chosen)}", sight_notes(table, vehicle)
    form = table.fill_in(
        Form("chase.difficulty", text, things, notes, fields=tuple(fields), inline=True, live=True)
    )
    _set_pace(table, vehicle, form)
    if "road" in form:
        set_surface(table, form["road"])
    for mark in (BLIND, BUSY):
        if mark.id in form:
            table.mark(vehicle, mark, int(form[mark.id] == "yes"))
    table.queue(attempt, vehicle, chosen, int(form.get("climb", 0)))


@RULES.task("attempt")
def attempt(table: Table, vehicle: str, manoeuvre: str, climb: int) -> None:
    name, title = table.name(vehicle), _title(manoeuvre)
    if is_wreck(table, vehicle):
        table.drop("chase.test", say("{name} is a wreck, and cannot manoeuvre", name=name))
    needs = difficulty(table, vehicle, title, table.figures("manoeuvres")[manoeuvre])
    total = table.roll(driving_test(table, vehicle, f"{name}: {title}", needs, margin=True)).total
    if total < needs.value:
        by = needs.value - total
        table.log(
            "chase.test",
            say(
                "{name} fails by {by}: {title} at {needs}",
                name=name,
                by=by,
                title=title,
                needs=needs.value,
            ),
            [vehicle],
        )
        table.queue(lose_control, vehicle, by)
        return
    outcome = ""
    if manoeuvre == TAKE_OFF:
        set_dials(table, vehicle, height=climb)
        outcome = f", and climbs to {climb} m"
    elif manoeuvre in _TO_A_STOP:
        set_dials(table, vehicle, speed=0)
        if manoeuvre == LAND:
            set_dials(table, vehicle, height=0, control=IN_CONTROL)
        outcome = ", and stops"
    table.log(
        "chase.test",
        say(
            "{name} passes: {title} at {needs}{outcome}",
            name=name,
            title=title,
            needs=needs.value,
            outcome=outcome,
        ),
        [vehicle],
    )


@RULES.action(
    Action(
        id="pace",
        label=say("Set speed and height"),
        rule="chase.vehicle",
        key="p",
        on=(Kind.UNIT,),
        why_not=_why_not_move,
        weight=0.02,
        rare=True,
        hint=say("speed"),
    )
)
def set_pace(table: Table, things: tuple[str, ...]) -> None:
    (vehicle,) = things
    card = card_of(table, vehicle)
    fields = tuple(_pace_fields(table, vehicle, card.aircraft))
    notes = (
        say(
            "Manoeuvres get harder above {manoeuvre_speed} km/h.",
            manoeuvre_speed=card.manoeuvre_speed,
        ),
    )
    form = Form("chase.vehicle", table.name(vehicle), things, notes, fields=fields, inline=True)
    _set_pace(table, vehicle, table.fill_in(form))
