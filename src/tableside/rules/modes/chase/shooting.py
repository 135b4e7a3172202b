"""Shots at vehicles: the modifier, the referee's word on the hit, and aimed hits."""

from tableside.engine.messages import Message, say
from tableside.engine.questions import Form, YesNo, choice, number, switch
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Term, add_up
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import (
    BAILED,
    RULES,
    SHOOT,
    SHOOTING,
    SKIDDING,
    SLIDING,
    out_of_turn,
)
from tableside.rules.modes.chase.cards import (
    AMMUNITION,
    BODY,
    HAND_WEAPON,
    TRACK,
    TURRET,
    TYRE,
    Gun,
    card_of,
)
from tableside.rules.modes.chase.damage import FRONT, SIDE, ask_for_damage
from tableside.rules.modes.chase.effects import break_part
from tableside.rules.modes.chase.occupants import aboard
from tableside.rules.modes.chase.road import darkness, sight_notes
from tableside.rules.modes.chase.state import (
    OUT_OF_ACTION,
    SPINNING,
    dials_of,
    halt_if_stranded,
    is_wreck,
    set_dials,
    top_speed,
)

RULE = "chase.to-hit"


def working_guns(view: View, vehicle: str) -> list[Gun]:
    broken = dials_of(view, vehicle).broken
    if AMMUNITION in broken or is_wreck(view, vehicle):
        return []
    guns = card_of(view, vehicle).guns
    return [gun for gun in guns if gun.name not in broken and not (gun.turret and TURRET in broken)]


def target_terms(view: View, target: str, aimed: bool, oncoming: bool) -> list[Term]:
    figures, speed = view.figures("chase-to-hit"), dials_of(view, target).speed
    steps = speed // max(1, figures["oncoming-step" if oncoming else "speed-step"])
    size = Term(say("large target"), figures["large"] * card_of(view, target).large)
    return [
        Term(say("small target"), figures["small"]) if aimed else size,
        Term(f"{speed} km/h{' oncoming' * oncoming}", steps * figures["each-step"]),
    ]


def shooter_terms(view: View, vehicle: str, gun: Gun) -> list[Term]:
    figures = view.figures("chase-to-hit")
    terms = [
        Term(say("turret"), figures["turret"] * gun.turret),
        Term(say("smart"), figures["smart"] * gun.smart),
        Term(say("sight"), gun.sight),
    ]
    if view.has(vehicle, SLIDING):
        terms.append(Term(say("out of control"), figures["out-of-control"]))
    elif view.has(vehicle, SKIDDING):
        terms.append(Term(say("skid"), figures["skid"]))
    return terms


def _aims(view: View, target: str) -> list[str]:
    card, dials = card_of(view, target), dials_of(view, target)
    parts = [*[TRACK] * card.tracks, *(gun.name for gun in card.guns)]
    whole = [part for part in parts if part not in dials.broken]
    return [BODY, *[TYRE] * (dials.flats < card.wheels), *whole]


def _firing_from(view: View, thing: str) -> str:
    """The vehicle, or nothing for someone who has left it."""
    return "" if thing in view.game.models and view.has(thing, BAILED) else view.head_of(thing)


def why_not_fire(view: View, vehicle: str) -> Message | None:
    if dials_of(view, vehicle).control == SPINNING:
        return say(
            "Nobody can fire from {vehicle} while it spins (chase.loss-of-control)",
            vehicle=view.name(vehicle),
        )
    if not aboard(view, vehicle):
        return say("Nobody in {vehicle} can fire", vehicle=view.name(vehicle))
    return view.barred(vehicle, SHOOT)


def _why_not_shoot(view: View, thing: str) -> Message | None:
    if thing in view.game.models and view.model(thing).out:
        return say("{name} is out", name=view.name(thing))
    if not (vehicle := _firing_from(view, thing)):
        return None
    return why_not_fire(view, vehicle) or out_of_turn(view, vehicle, SHOOTING)


@RULES.action(
    Action(
        id="shoot",
        label=say("Shoot at a vehicle"),
        rule=RULE,
        key="s",
        on=(Kind.UNIT, Kind.MODEL),
        why_not=_why_not_shoot,
        weight=0.5,
        hint=say("shoot"),
    )
)
def shoot(table: Table, things: tuple[str, ...]) -> None:
    vehicle = _firing_from(table, things[0])
    targets = [it for it in table.game.units if it != vehicle and not dials_of(table, it).exploded]
    likely = next((it for it in table.enemies(things[0]) if not is_wreck(table, it)), "")
    text = say("What does {names} shoot at?", names=table.name(things[0]))
    _take_aim(table, vehicle, table.pick_one(RULE, text, targets, likely, about=things))


@RULES.action(
    Action(
        id="shot-at",
        label=say("Is shot at from outside"),
        rule=RULE,
        key="f",
        on=(Kind.UNIT,),
        weight=0.01,
        rare=True,
    )
)
def shot_at(table: Table, things: tuple[str, ...]) -> None:
    _take_aim(table, "", things[0])


def _take_aim(table: Table, vehicle: str, target: str) -> None:
    mounted = working_guns(table, vehicle) if vehicle else []
    guns = {gun.name: gun for gun in (*mounted, Gun(HAND_WEAPON))}
    fields = (
        *[choice("weapon", say("Weapon"), list(guns))] * bool(mounted),
        choice("aim", say("Aim"), _aims(table, target)),
        switch("oncoming", say("Oncoming"), False),
        switch("dark", say("Dark"), bool(darkness(table))),
        number("other", say("Other"), 0, -99, 99)._replace(hint=say("such as a hand-held sight")),
    )
    name, about = table.name(target), tuple(filter(None, (target, vehicle)))
    text = (
        say("{vehicle} shoots at {name}", vehicle=table.name(vehicle), name=name)
        if vehicle
        else say("A shot at {name}", name=name)
    )
    notes = sight_notes(table, vehicle or target)
    form = table.fill_in(Form(RULE, text, about, notes, fields=fields, inline=True, live=True))
    gun, aim, oncoming = (
        guns[form.get("weapon", HAND_WEAPON)],
        form["aim"],
        form["oncoming"] == "yes",
    )
    dark = table.figures("chase-to-hit")["dark"] * (form["dark"] == "yes")
    modifier = add_up(
        [
            *target_terms(table, target, aim != BODY, oncoming),
            *shooter_terms(table, vehicle, gun),
            Term(darkness(table) or say("darkness"), dark),
            Term(say("other"), int(form["other"])),
        ]
    )
    mark = name if aim == BODY else f"the {aim} of {name}"
    working = (f"{modifier.value:+} = {modifier}",) * bool(modifier.parts)
    hit = table.confirm(
        YesNo(
            RULE,
            say("{modifier} to hit {mark}. A hit?", modifier=f"{modifier.value:+}", mark=mark),
            about,
            working,
        )
    )
    shot = f"{table.name(vehicle)} ({gun.name})" if vehicle else "A shot from outside"
    table.log(RULE, f"{shot} {'hits' if hit else 'misses'} {mark}, at {modifier.value:+}", about)
    if hit and aim == BODY:
        usual = gun.damage or table.figures("chase-to-hit")["usual-damage"]
        table.queue(ask_for_damage, target, usual, FRONT if oncoming else SIDE)
    elif hit and aim == TYRE:
        _flatten(table, target)
    elif hit:
        break_part(table, "chase.tyres", target, aim, OUT_OF_ACTION)


def _flatten(table: Table, vehicle: str) -> None:
    dials = dials_of(table, vehicle)
    set_dials(table, vehicle, flats=min(dials.flats + 1, card_of(table, vehicle).wheels))
    top = top_speed(table, vehicle)
    if not dials.height:
        set_dials(table, vehicle, speed=min(dials.speed, top))
    halt_if_stranded(table, vehicle)
    table.log(
        "chase.tyres",
        say("{vehicle}: a flat tyre, top speed {top} km/h", vehicle=table.name(vehicle), top=top),
        [vehicle],
    )
