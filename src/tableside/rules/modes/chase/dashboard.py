"""What the screens say about a vehicle, an occupant and a side."""

from collections.abc import Iterator

from tableside.engine.hooks import DETAIL, FIGURES, HEADLINE, PANELS, STATUS, SUMS, Panel
from tableside.engine.messages import Message, say
from tableside.engine.sums import Term, add_up
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.modes.chase.base import BAILED, RULES, SLIDING
from tableside.rules.modes.chase.cards import HAND_WEAPON, Gun, card_of
from tableside.rules.modes.chase.control import lying
from tableside.rules.modes.chase.crashes import mass_factor
from tableside.rules.modes.chase.driving import manoeuvres
from tableside.rules.modes.chase.fire import explosion_chance
from tableside.rules.modes.chase.handling import ability
from tableside.rules.modes.chase.occupants import driver_of, person
from tableside.rules.modes.chase.road import darkness, sight_notes
from tableside.rules.modes.chase.shooting import shooter_terms, target_terms, working_guns
from tableside.rules.modes.chase.state import (
    IN_CONTROL,
    dials_of,
    is_wreck,
    structure_left,
    top_speed,
)
from tableside.rules.modes.chase.turn import can_move


@RULES.on(HEADLINE)
def _headline(view: View, side: str) -> Iterator[Message]:
    vehicles = view.roster.heads[side]
    if view.game.in_setup:
        yield counted(len(vehicles), "vehicle")
    else:
        yield say(
            "{sum}/{vehicles} can move",
            sum=sum(can_move(view, vehicle) for vehicle in vehicles),
            vehicles=len(vehicles),
        )


@RULES.on(FIGURES)
def _figures(view: View, thing: str) -> Iterator[Message]:
    if thing in view.game.units:
        structure = f"{structure_left(view, thing)}/{card_of(view, thing).structure}"
        yield f"{dials_of(view, thing).speed:>3}km/h {structure:5}"
    elif thing in view.game.models:
        who = person(view, thing)
        yield f"{'hp':>7} {f'{who.left}/{who.hit_points}':5}"


@RULES.on(STATUS)
def _status(view: View, thing: str) -> Iterator[Message]:
    """The worst first, since a narrow screen shows few."""
    if thing in view.game.models and driver_of(view, view.unit_of(thing)) == thing:
        yield say("driver")
    elif thing in view.game.models and view.has(thing, BAILED):
        yield say("bailed out")
    if thing not in view.game.units:
        return
    dials, wreck = dials_of(view, thing), is_wreck(view, thing)
    words = {
        "on fire": dials.fire,
        "exploded" if dials.exploded else "wreck": wreck,
        dials.control: dials.control != IN_CONTROL,
        f"{dials.height} m": dials.height,
        f"weapons {view.figures('chase-to-hit')['out-of-control']:+}": view.has(thing, SLIDING),
    }
    if not wreck:
        words |= {"rolled": dials.rolled, "no driver": not driver_of(view, thing)}
        words |= {f"{dials.flats} flat": dials.flats} | {f"{it} out": 1 for it in dials.broken}
    yield from (word for word, holds in words.items() if holds)


def _gauges(view: View, vehicle: str) -> str:
    card, dials = card_of(view, vehicle), dials_of(view, vehicle)
    parts = (
        f"{dials.speed}/{top_speed(view, vehicle)} km/h",
        f"height {dials.height} m" * card.aircraft,
        f"structure {structure_left(view, vehicle)}/{card.structure}",
        f"armour {card.armour}",
    )
    return "  ".join(filter(None, parts))


def _condition(view: View, vehicle: str) -> str:
    card, dials = card_of(view, vehicle), dials_of(view, vehicle)
    if dials.exploded and not dials.fire:
        return "Exploded"
    wreck = is_wreck(view, vehicle)
    control = f"rolled, {lying(dials.rolled)}" if dials.rolled else dials.control
    parts = (
        "Wreck" if wreck else control.capitalize(),
        f"{dials.fire or 'no'} fire",
        f"tyres {card.wheels - dials.flats}/{card.wheels}" * bool(card.wheels),
        *(f"{part} {state}" for part, state in dials.broken.items()),
        "all parts work" * (not wreck and not dials.broken),
    )
    return ", ".join(filter(None, parts))


def _crew(view: View, vehicle: str) -> str:
    lines, driver = [], driver_of(view, vehicle)
    for occupant in view.roster.members[vehicle]:
        who = person(view, occupant)
        state = f"{who.left}/{who.hit_points}" if who.left else "out"
        if occupant == driver and not is_wreck(view, vehicle):
            state += f" drives at {ability(view, vehicle).value:+}"
        elif view.has(occupant, BAILED):
            state += " bailed out"
        lines.append(f"{view.name(occupant)} {state}")
    return ", ".join(lines) or "Nobody aboard"


def _fittings(view: View, vehicle: str) -> str:
    card = card_of(view, vehicle)
    parts = (
        card.type.capitalize() or ("Aircraft" if card.aircraft else "Vehicle"),
        f"manoeuvre speed {card.manoeuvre_speed}",
        *map(str, card.guns),
    )
    return ", ".join(parts)


def _stores(view: View, vehicle: str) -> str:
    card = card_of(view, vehicle)
    parts = (
        f"{card.mass:,} kg (mass factor {mass_factor(view, card.mass)})",
        "tracks" * card.tracks,
        "turret" * card.turret,
        "extinguishers" * card.extinguishers,
        *(f"{item} (exposed)" for item in card.exposed),
        *card.stowed,
        f"{card.ammunition} ammunition" * (card.ammunition != "none"),
        f"cargo: {card.cargo}" * bool(card.cargo),
    )
    return ", ".join(filter(None, parts))


def _occupant(view: View, occupant: str) -> Iterator[str]:
    who = person(view, occupant)
    yield f"hit points {who.left}/{who.hit_points}  armour {who.armour}"
    yield f"Reflexes {who.reflexes}, skill {who.skill}{', linked' * who.linked}"


@RULES.on(DETAIL)
def _detail(view: View, thing: str) -> Iterator[Message]:
    if thing in view.game.models:
        yield from _occupant(view, thing)
        yield from ("", "")
    elif thing in view.game.units:
        yield _gauges(view, thing)
        yield _stores(view, thing) if view.game.in_setup else _condition(view, thing)
        yield _crew(view, thing)
        yield _fittings(view, thing)


@RULES.on(PANELS)
def _panels(view: View) -> Iterator[Panel]:
    for vehicle in view.game.units:
        lines = tuple(line(view, vehicle) for line in (_condition, _crew, _fittings, _stores))
        yield Panel("chase.vehicle", view.name(vehicle), _gauges(view, vehicle), lines, listed=True)


def _modifier(what: str, terms: list[Term]) -> str:
    total = add_up(terms)
    return f"{what} {total.value:+}" + f" = {total}" * bool(total.parts)


@RULES.on(SUMS)
def _sums(view: View, thing: str) -> Iterator[Message]:
    if thing in view.game.models:
        yield from _occupant(view, thing)
    if thing not in view.game.units:
        return
    card, dials = card_of(view, thing), dials_of(view, thing)
    if driver := driver_of(view, thing):
        bonus = ability(view, thing)
        yield f"{view.name(driver)} rolls D10{bonus.value:+} = {bonus}"
    for needs in manoeuvres(view, thing).values():
        yield f"Difficulty {needs.value} = {needs}"
    if top_speed(view, thing) < card.top_speed:
        share = f"{card.wheels - dials.flats}/{card.wheels} tyres"
        yield f"Top speed {top_speed(view, thing)} = {card.top_speed} x {share}"
    dark = [Term(darkness(view), view.figures("chase-to-hit")["dark"])] * bool(darkness(view))
    yield _modifier("To hit it", target_terms(view, thing, False, False) + dark)
    yield _modifier("To hit it oncoming", target_terms(view, thing, False, True) + dark)
    for gun in (*working_guns(view, thing), Gun(HAND_WEAPON)):
        yield _modifier(f"Firing its {gun.name}", shooter_terms(view, thing, gun))
    yield from sight_notes(view, thing)
    if dials.fire:
        helped = " with extinguishers" * card.extinguishers
        yield say(
            "Explodes at {explosion_chance}% = {fire} fire{helped}",
            explosion_chance=explosion_chance(view, thing),
            fire=dials.fire,
            helped=helped,
        )
    yield _stores(view, thing)
