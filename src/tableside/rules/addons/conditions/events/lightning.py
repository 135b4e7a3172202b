"""Lightning strikes vehicles that touch the ground."""

import re
from collections.abc import Iterator

from attrs import evolve

from tableside.engine.dice import written_dice
from tableside.engine.messages import Message, joined, plural, say, say_as
from tableside.engine.questions import Field, Form, YesNo, switch
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.addons.cadence.words import naming, next_check
from tableside.rules.addons.conditions import base
from tableside.rules.addons.conditions.base import RULES, Hazard
from tableside.rules.core.hooks import GROUNDED_VEHICLES, VEHICLE_STRUCK, Strike
from tableside.rules.core.stats import traits_of
from tableside.rules.tabletop.wounds import remove

ID, RULE = "lightning", "event.lightning"


def _exposed(view: View) -> list[str]:
    if view.hooked(GROUNDED_VEHICLES):
        return view.gather(GROUNDED_VEHICLES)
    insulated = view.figures(ID)["insulated"]
    return [
        model
        for model in view.models()
        if "vehicle" in (traits := traits_of(view, model)) and traits.isdisjoint(insulated)
    ]


@RULES.task("lightning")
def each_turn(table: Table) -> None:
    base.require(table, ID)
    if not (needs := dict.fromkeys(_exposed(table), table.figures(ID)["strikes"])):
        return
    struck = base.singled_out(table, RULE, say("Does lightning strike a vehicle?"), needs)
    table.log(
        RULE,
        naming(
            table,
            plural(
                "Lightning: {count} of {all} struck",
                "Lightning: {count} of {all} struck",
                len(struck),
                all=len(needs),
            ),
            struck,
        ),
        struck,
    )
    for vehicle in struck:
        table.queue(jolt if table.hooked(GROUNDED_VEHICLES) else penetrate, vehicle)


@RULES.task("lightning-jolt")
def jolt(table: Table, vehicle: str) -> None:
    """For a mode with vehicle rules of its own."""
    text = say("Lightning damage to {vehicle}", vehicle=table.name(vehicle))
    dice = table.figures(ID)["penetration"]
    damage = table.roll_dice(RULE, text, dice, about=(vehicle,))
    if vehicle in _exposed(table):
        table.log("conditions.in-chase", joined((text, str(damage)), ": "), [vehicle])
        table.emit(VEHICLE_STRUCK, Strike(vehicle, damage, RULE))


@RULES.task("lightning-penetrate")
def penetrate(table: Table, vehicle: str) -> None:
    table.require(RULE, vehicle)
    name, about = table.name(vehicle), (vehicle,)
    location = table.roll_dice(RULE, say("Hit location on {name}", name=name), "D6", about=about)
    dice = table.figures(ID)["penetration"]
    force = table.roll_dice(RULE, say("Penetration against {name}", name=name), dice, about=about)
    table.log(
        RULE,
        say(
            "{name}: penetration {force} at location {location}",
            name=name,
            force=force,
            location=location,
        ),
        about,
    )
    armour = table.model(vehicle).profile.details.get("Armour")
    text = say(
        "Does {force} penetrate {name} at location {location} of its card?",
        force=force,
        name=name,
        location=location,
    )
    notes = (say("Armour: {armour}", armour=armour),) if armour else ()
    thinnest = min(map(int, re.findall("[0-9]{1,3}", armour or "")), default=0)
    if table.confirm(YesNo(RULE, text, about, notes, likely=force >= thinnest)):
        table.queue(damage, vehicle, location)
    else:
        table.log(RULE, say("The armour of {name} holds", name=name), about)


@RULES.task("lightning-damage")
def damage(table: Table, vehicle: str, location: int) -> None:
    table.require(RULE, vehicle)
    name, about = table.name(vehicle), (vehicle,)
    result = table.roll_dice(
        RULE, say("Damage to {name}", name=name), table.figures(ID)["damage"], about=about
    )
    if result < 1:
        table.log(RULE, say("{name} takes no damage", name=name), about)
        return
    text = say(
        "{name}: result {result} on the damage table of location {location}",
        name=name,
        result=result,
        location=location,
    )
    table.log(RULE, text, about)
    old = table.model(vehicle).profile.details.get("Damage", "")
    fields = (
        Field("note", say("Damage note"), old, hint=say("what its card says")),
        switch("destroyed", say("Destroyed"), False),
    )
    form = table.fill_in(Form(RULE, text, about, fields=fields))
    if form["note"] != old:
        profile = table.model(vehicle).profile
        details = {k: v for k, v in (profile.details | {"Damage": form["note"]}).items() if v}
        table.change_model(vehicle, profile=evolve(profile, details=details))
        table.log(
            RULE,
            joined((say("Damage to {name}", name=name), form["note"] or say("none")), ": "),
            about,
        )
    if form["destroyed"] == "yes":
        remove(table, RULE, about, say_as("fate", "destroyed"))


def _idle(view: View) -> Message | None:
    return None if _exposed(view) else say("there is no vehicle that it can strike")


def _describe(view: View) -> Iterator[Message]:
    figures, exposed = view.figures(ID), _exposed(view)
    yield plural("{count} vehicle at risk", "{count} vehicles at risk", len(exposed))
    if exposed:
        yield say("At risk: {vehicles}.", vehicles=view.names(exposed))
    penetration, damage = written_dice(figures["penetration"]), written_dice(figures["damage"])
    if view.hooked(GROUNDED_VEHICLES):
        yield say("A strike does {dice} damage.", dice=penetration)
    else:
        yield say(
            "A strike has penetration {penetration} and damage {damage}.",
            penetration=penetration,
            damage=damage,
        )
    yield next_check(view, say("each is struck on {need}+", need=figures["strikes"]))


base.offer(
    Hazard(ID, say("Lightning"), _describe, each_turn=each_turn, idle=_idle, needs_miniatures=False)
)
