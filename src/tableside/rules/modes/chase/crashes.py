"""Crashes between any two things."""

from fractions import Fraction
from typing import NamedTuple

from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, number
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import BAILED, HITS_THE_GROUND, RULES
from tableside.rules.modes.chase.cards import MOST_MASS, MOST_SPEED, card_of
from tableside.rules.modes.chase.damage import FRONT, SIDE, take_damage
from tableside.rules.modes.chase.state import IN_CONTROL, dials_of, set_dials

RULE = "chase.crash"
HEAD_ON, RAMMED = "head-on", "rammed"
WALL, PEDESTRIAN, OTHER = "wall", "pedestrian", "other"
_UNTRACKED = {WALL: "a wall", PEDESTRIAN: "a pedestrian", OTHER: "something else"}


class Body(NamedTuple):
    name: str
    speed: int
    factor: Fraction
    thing: str = ""
    """The vehicle or person whose damage is tracked, if any."""


def mass_factor(view: View, kilos: int) -> Fraction:
    return Fraction(str(view.rulebook.table("mass").row_for(kilos).values["factor"]))


def _wall_factor(view: View) -> Fraction:
    return Fraction(view.figures("chase-crash")["wall-factor"])


def crash(table: Table, a: Body, b: Body, head_on: bool) -> None:
    """In a side impact, `a` rams `b`."""
    divisor = max(1, table.figures("chase-crash")["head-on-divisor" if head_on else "side-divisor"])
    if head_on:
        factor = max(a.factor, b.factor)
        to_a = to_b = (a.speed + b.speed) * factor // divisor
        working = f"({a.speed} + {b.speed}) / {divisor} x {factor}"
        text = f"{a.name} hits {b.name} head-on: {to_a} to each = {working}"
    else:
        to_a, to_b = (a.speed * other.factor // divisor for other in (b, a))
        text = (
            f"{a.name} rams {b.name}, taking {to_a} = {a.speed} / {divisor} x {b.factor}, "
            f"and doing {to_b} = {a.speed} / {divisor} x {a.factor}"
        )
    table.log(RULE, say("Crash: {text}", text=text), filter(None, (a.thing, b.thing)))
    for body, damage, angle in ((a, to_a, FRONT), (b, to_b, FRONT if head_on else SIDE)):
        if body.thing and damage:
            table.queue(take_damage, body.thing, damage, angle)


@RULES.on(HITS_THE_GROUND)
def _hit_the_ground(table: Table, vehicle: str) -> None:
    card = card_of(table, vehicle)
    set_dials(table, vehicle, speed=0, height=0, control=IN_CONTROL)
    if dials_of(table, vehicle).exploded:
        table.log(
            RULE,
            say("What is left of {vehicle} falls to the ground", vehicle=table.name(vehicle)),
            [vehicle],
        )
        return
    falling = Body(table.name(vehicle), card.top_speed, mass_factor(table, card.mass), vehicle)
    crash(table, falling, Body("the ground", 0, _wall_factor(table)), head_on=True)


def _name(view: View, party: str) -> str:
    return _UNTRACKED.get(party) or view.name(party)


def _fields(view: View, id: str, party: str, label: str) -> list[Field]:
    """Asks for what the game does not know, and offers what it does."""
    if party == WALL:
        return []
    speed = dials_of(view, party).speed if party in view.game.units else 0
    fields = [number(f"speed {id}", say("{label} km/h", label=label), speed, 0, MOST_SPEED)]
    if party not in view.game.units:
        kilos = view.figures("chase-crash")["pedestrian-mass"]
        fields.append(number(f"mass {id}", say("kg"), kilos, 1, MOST_MASS))
    return [field._replace(hint=" ") for field in fields]


def _body(view: View, id: str, party: str, form: dict[str, str]) -> Body:
    if party == WALL:
        return Body(_name(view, party), 0, _wall_factor(view))
    kilos = card_of(view, party).mass if party in view.game.units else int(form[f"mass {id}"])
    name = f"something of {kilos:,} kg" if party == OTHER else _name(view, party)
    thing = "" if party in _UNTRACKED else party
    return Body(name, int(form[f"speed {id}"]), mass_factor(view, kilos), thing)


def _ask(table: Table, first: str, second: str) -> None:
    one, other = _name(table, first), _name(table, second)
    labels = [table.name(it) if table.exists(it) else "Its" for it in (first, second)]
    impacts = (HEAD_ON, SIDE) if second == WALL else (SIDE, HEAD_ON, RAMMED)
    fields = (
        choice("impact", say("Impact"), impacts),
        *_fields(table, "a", first, labels[0] if first != OTHER else "First:"),
        *_fields(table, "b", second, labels[1] if first != OTHER else "Second:"),
    )
    notes = (f"side: {one} rams {other}. rammed: the other way round.",) * (second != WALL)
    about = tuple(filter(table.exists, (first, second)))
    text = say("A crash between {one} and {other}", one=one, other=other)
    form = table.fill_in(Form(RULE, text, about, notes, fields=fields, inline=True, live=True))
    a, b = _body(table, "a", first, form), _body(table, "b", second, form)
    if form["impact"] == RAMMED:
        a, b = b, a
    crash(table, a, b, form["impact"] == HEAD_ON)


@RULES.action(
    Action(
        id="crash",
        label=say("Crash"),
        rule=RULE,
        key="c",
        on=(Kind.UNIT, Kind.MODEL),
        weight=0.006,
        rare=True,
        hint=say("crash"),
    )
)
def crash_into(table: Table, things: tuple[str, ...]) -> None:
    first = things[0] if table.has(things[0], BAILED) else table.head_of(things[0])
    side = table.side_of(first)
    vehicles = sorted(table.game.units, key=lambda vehicle: table.side_of(vehicle) == side)
    others = {it: table.name(it) for it in (*vehicles, *table.marked(BAILED)) if it != first}
    text = say("What does {first} crash with?", first=table.name(first))
    _ask(table, first, table.choose(RULE, text, _UNTRACKED | others, about=(first,)))


@RULES.action(
    Action(
        id="other-crash",
        label=say("Work out a crash of two other things"),
        rule=RULE,
        weight=0.001,
        rare=True,
    )
)
def other_crash(table: Table, things: tuple[str, ...]) -> None:
    _ask(table, OTHER, OTHER)
