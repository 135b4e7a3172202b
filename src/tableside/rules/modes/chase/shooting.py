"""Shots at vehicles: the modifier, the referee's word on the hit, and aimed hits."""

from tableside.engine.questions import Form, YesNo, choice, number, switch
from tableside.engine.ruleset import Action
from tableside.engine.state import MODEL, UNIT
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
    size = Term("large target", figures["large"] * card_of(view, target).large)
    return [
        Term("small target", figures["small"]) if aimed else size,
        Term(f"{speed} km/h{' oncoming' * oncoming}", steps * figures["each-step"]),
    ]


def shooter_terms(view: View, vehicle: str, gun: Gun) -> list[Term]:
    figures = view.figures("chase-to-hit")
    terms = [
        Term("turret", figures["turret"] * gun.turret),
        Term("smart", figures["smart"] * gun.smart),
        Term("sight", gun.sight),
    ]
    if view.has(vehicle, SLIDING):
        terms.append(Term("out of control", figures["out-of-control"]))
    elif view.has(vehicle, SKIDDING):
        terms.append(Term("skid", figures["skid"]))
    return terms


def _aims(view: View, target: str) -> list[str]:
    card, dials = card_of(view, target), dials_of(view, target)
    parts = [*[TRACK] * card.tracks, *(gun.name for gun in card.guns)]
    whole = [part for part in parts if part not in dials.broken]
    return [BODY, *[TYRE] * (dials.flats < card.wheels), *whole]


def _firing_from(view: View, thing: str) -> str:
    """The vehicle, or nothing for someone who has left it."""
    return "" if thing in view.game.models and view.has(thing, BAILED) else view.head_of(thing)


def why_not_fire(view: View, vehicle: str) -> str | None:
    if dials_of(view, vehicle).control == SPINNING:
        return f"Nobody can fire from {view.name(vehicle)} while it spins (chase.loss-of-control)"
    if not aboard(view, vehicle):
        return f"Nobody in {view.name(vehicle)} can fire"
    return view.barred(vehicle, SHOOT)


def _why_not_shoot(view: View, thing: str) -> str | None:
    if thing in view.game.models and view.model(thing).out:
        return f"{view.name(thing)} is out"
    if not (vehicle := _firing_from(view, thing)):
        return None
    return why_not_fire(view, vehicle) or out_of_turn(view, vehicle, SHOOTING)


@RULES.action(
    Action("shoot", "Shoot at a vehicle", RULE, "s", (UNIT, MODEL), why_not=_why_not_shoot,
           weight=0.5, hint="shoot")
)  # fmt: skip
def shoot(table: Table, things: tuple[str, ...]) -> None:
    vehicle = _firing_from(table, things[0])
    targets = [it for it in table.game.units if it != vehicle and not dials_of(table, it).exploded]
    likely = next((it for it in table.enemies(things[0]) if not is_wreck(table, it)), "")
    text = f"What does {table.name(things[0])} shoot at?"
    _take_aim(table, vehicle, table.pick_one(RULE, text, targets, likely, about=things))


@RULES.action(Action("shot-at", "Is shot at from outside", RULE, "f", (UNIT,), weight=0.01))
def shot_at(table: Table, things: tuple[str, ...]) -> None:
    _take_aim(table, "", things[0])


def _take_aim(table: Table, vehicle: str, target: str) -> None:
    mounted = working_guns(table, vehicle) if vehicle else []
    guns = {gun.name: gun for gun in (*mounted, Gun(HAND_WEAPON))}
    fields = (
        *[choice("weapon", "Weapon", list(guns))] * bool(mounted),
        choice("aim", "Aim", _aims(table, target)),
        switch("oncoming", "Oncoming", False),
        switch("dark", "Dark", bool(darkness(table))),
        number("other", "Other", 0, -99, 99)._replace(hint="such as a hand-held sight"),
    )
    name, about = table.name(target), tuple(filter(None, (target, vehicle)))
    text = f"{table.name(vehicle)} shoots at {name}" if vehicle else f"A shot at {name}"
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
            Term(darkness(table) or "darkness", dark),
            Term("other", int(form["other"])),
        ]
    )
    mark = name if aim == BODY else f"the {aim} of {name}"
    working = (f"{modifier.value:+} = {modifier}",) * bool(modifier.parts)
    hit = table.confirm(YesNo(RULE, f"{modifier.value:+} to hit {mark}. A hit?", about, working))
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
    table.log("chase.tyres", f"{table.name(vehicle)}: a flat tyre, top speed {top} km/h", [vehicle])
