"""The referee's last word on a dashboard, a vehicle's data and an occupant."""

from collections.abc import Mapping, Sequence

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, number, switch
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import clean_name
from tableside.rules.modes.chase import cards
from tableside.rules.modes.chase.base import BAILED, RULES
from tableside.rules.modes.chase.cards import MOST_HEIGHT, MOST_SPEED, card_of, vehicle_details
from tableside.rules.modes.chase.fire import wreck_falls
from tableside.rules.modes.chase.garage import filled, occupant_fields, typed, typed_occupant
from tableside.rules.modes.chase.occupants import person, set_bailed
from tableside.rules.modes.chase.state import (
    DESTROYED,
    IN_CONTROL,
    OUT_OF_ACTION,
    OUT_OF_CONTROL,
    SEVERITIES,
    SPINNING,
    dials_of,
    halt_if_stranded,
    is_wreck,
    set_dials,
    structure_left,
)

RULE = "core.edit"
_WORKING, _NO = "working", "no"


@RULES.action(
    Action(
        id="edit",
        label=say("Edit"),
        rule=RULE,
        key="e",
        on=(Kind.UNIT, Kind.MODEL),
        stage=Stage.ANY,
        weight=0,
        rare=True,
        hint=say("edit"),
    )
)
def edit(table: Table, things: tuple[str, ...]) -> None:
    (thing,) = things
    if thing in table.game.models:
        _edit_occupant(table, thing)
    elif table.game.in_setup:
        edit_card(table, things)
    else:
        _edit_dials(table, thing)


def _ask(table: Table, thing: str, fields: Sequence[Field], note: str = "") -> dict[str, str]:
    text, notes = f"Edit {table.name(thing)}", (note,) * bool(note)
    return table.fill_in(Form(RULE, text, (thing,), notes, fields=tuple(fields), live=True))


def _log(table: Table, thing: str, fields: Sequence[Field], form: Mapping[str, str]) -> None:
    changes = [f"{f.label.lower()} {form[f.id] or 'none'}" for f in fields if form[f.id] != f.value]
    if changes:
        table.log(RULE, f"Edited {table.name(thing)}: {', '.join(changes)}", [thing])


def _edit_dials(table: Table, vehicle: str) -> None:
    card, dials = card_of(table, vehicle), dials_of(table, vehicle)
    controls = (IN_CONTROL, OUT_OF_CONTROL, *[SPINNING] * card.aircraft)
    landings = [row.id for row in table.rulebook.table("landing").rows]
    states = (_WORKING, OUT_OF_ACTION, DESTROYED)
    fields = [
        number("speed", say("Speed"), dials.speed, 0, MOST_SPEED),
        *[number("height", say("Height"), dials.height, 0, MOST_HEIGHT)] * card.aircraft,
        number("structure", say("Structure"), structure_left(table, vehicle), 0, card.structure),
        choice("control", say("Control"), controls, dials.control),
        choice("fire", say("Fire"), (_NO, *SEVERITIES), dials.fire),
        *[number("flats", say("Flat tyres"), dials.flats, 0, card.wheels)] * bool(card.wheels),
        choice("rolled", say("Rolled over"), (_NO, *landings), dials.rolled),
        *(
            choice(f"part {part}", part[0].upper() + part[1:], states, dials.broken.get(part, ""))
            for part in card.parts
        ),
    ]
    form = _ask(table, vehicle, fields, "For its armour, weapons and other data, press V instead.")
    height, structure = int(form.get("height", 0)), int(form["structure"])
    if form["control"] == SPINNING and not height:
        raise Invalid(say("An aircraft on the ground cannot spin. Give it a height, or control."))
    if form["rolled"] != _NO and height:
        raise Invalid(say("An aircraft in the air cannot have rolled over. Give it height 0."))
    parts = {part: form[f"part {part}"] for part in card.parts}
    set_dials(
        table,
        vehicle,
        speed=int(form["speed"]),
        height=height,
        lost=card.structure - structure,
        control=form["control"],
        fire="" if form["fire"] == _NO else form["fire"],
        flats=int(form.get("flats", 0)),
        rolled="" if form["rolled"] == _NO else form["rolled"],
        broken={part: state for part, state in parts.items() if state != _WORKING},
        exploded=dials.exploded and not structure,
    )
    _log(table, vehicle, fields, form)
    if int(form["speed"]) == dials.speed:
        halt_if_stranded(table, vehicle)
    if not structure:
        table.queue(wreck_falls, vehicle)


@RULES.action(
    Action(
        id="edit-card",
        label=say("Edit the vehicle's data"),
        rule=RULE,
        key="V",
        on=(Kind.UNIT,),
        stage=Stage.PLAY | Stage.OVER,
        weight=0,
        rare=True,
    )
)
def edit_card(table: Table, things: tuple[str, ...]) -> None:
    (vehicle,) = things
    unit, in_setup = table.game.units[vehicle], table.game.in_setup
    headings = [it for it in cards.HEADINGS if in_setup or it.id not in ("Speed", "Height")]
    fields = [Field("name", say("Name"), unit.name, fresh=True), *filled(headings, unit.details)]
    form = _ask(table, vehicle, fields, "A adds an occupant, and right shows them." * in_setup)
    details = vehicle_details(table, unit.details | typed(headings, form))
    table.change_unit(vehicle, name=clean_name(form["name"]), details=details)
    _log(table, vehicle, fields, form)
    if not in_setup:
        _refit(table, vehicle)


def _refit(table: Table, vehicle: str) -> None:
    """Keep the dials to what the vehicle now has."""
    card, dials = card_of(table, vehicle), dials_of(table, vehicle)
    set_dials(
        table,
        vehicle,
        height=dials.height * card.aircraft,
        lost=card.structure if dials.exploded else min(dials.lost, card.structure),
        control=IN_CONTROL if dials.control == SPINNING and not card.aircraft else dials.control,
        flats=min(dials.flats, card.wheels),
        broken={part: state for part, state in dials.broken.items() if part in card.parts},
    )
    halt_if_stranded(table, vehicle)
    if is_wreck(table, vehicle):
        table.queue(wreck_falls, vehicle)


def _edit_occupant(table: Table, occupant: str) -> None:
    model, was = table.model(occupant), person(table, occupant)
    fields = occupant_fields(model.profile)
    if not table.game.in_setup:
        fields[:0] = [
            number("left", say("Hit points left"), was.left, 0, 99),
            switch("bailed", say("Bailed out"), table.has(occupant, BAILED)),
        ]
    form = _ask(table, occupant, fields)
    profile, left = typed_occupant(table, form, model.profile), int(form.get("left", was.left))
    full = profile.stats["W"]
    if left == was.left:
        left = left and max(0, full - model.lost)
    elif left > full:
        raise Invalid(
            say(
                "{profile} has {full} hit points in all. Raise those first.",
                profile=profile.name,
                full=full,
            )
        )
    table.change_model(occupant, profile=profile, lost=full - left, out=not left)
    set_bailed(table, occupant, form.get("bailed") == "yes")
    _log(table, occupant, fields, form)
