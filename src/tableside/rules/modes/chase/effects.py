"""What a hit does to the part that it finds."""

from collections.abc import Sequence

from tableside.engine.messages import say
from tableside.engine.questions import Roll
from tableside.engine.table import Table
from tableside.rules.modes.chase.base import RULES
from tableside.rules.modes.chase.cards import AMMUNITION, ENGINE, card_of
from tableside.rules.modes.chase.control import go_out_of_control
from tableside.rules.modes.chase.fire import explode, happens, ignite
from tableside.rules.modes.chase.occupants import aboard, hurt
from tableside.rules.modes.chase.state import (
    DESTROYED,
    OUT_OF_ACTION,
    dials_of,
    halt_if_stranded,
    is_flying,
    is_wreck,
    require_remains,
    set_dials,
)

RULE = "chase.effects"


def _at_random(table: Table, vehicle: str, text: str, names: Sequence[str]) -> int:
    if len(names) == 1:
        return 0
    key = "  ".join(f"{n} {name}" for n, name in enumerate(names, 1))
    roll = Roll(RULE, text, (vehicle,), (key,), dice=(f"D{len(names)}",), chore=True)
    return table.roll(roll).total - 1


def still_there(table: Table, vehicle: str, parts: Sequence[str]) -> list[str]:
    broken = dials_of(table, vehicle).broken
    return [part for part in parts if broken.get(part) != DESTROYED]


@RULES.task("hit-fuel")
def hit_fuel(table: Table, vehicle: str, severity: str) -> None:
    require_remains(table, RULE, vehicle)
    name, percent = table.name(vehicle), table.figures("chase-effects")[severity]["catches-fire"]
    if happens(table, RULE, f"Does the fuel of {name} catch fire?", vehicle, percent):
        ignite(table, vehicle, severity)
    else:
        table.log(RULE, say("The fuel of {name} does not catch", name=name), [vehicle])


@RULES.task("hit-crew")
def hit_crew(table: Table, vehicle: str, damage: int) -> None:
    if not (occupants := aboard(table, vehicle)):
        table.log(
            RULE, say("There is nobody to hit in {vehicle}", vehicle=table.name(vehicle)), [vehicle]
        )
        return
    text = f"Who in {table.name(vehicle)} is hit?"
    victim = occupants[_at_random(table, vehicle, text, list(map(table.name, occupants)))]
    hurt(table, RULE, "Crew hit", {victim: damage}, armour=False)


@RULES.task("hit-equipment")
def hit_equipment(table: Table, vehicle: str, severity: str, exposed_only: bool) -> None:
    card = card_of(table, vehicle)
    items = still_there(table, vehicle, card.exposed + (() if exposed_only else card.stowed))
    if not items:
        table.log(
            RULE, say("{vehicle} has no equipment to hit", vehicle=table.name(vehicle)), [vehicle]
        )
        return
    item = items[_at_random(table, vehicle, f"What on {table.name(vehicle)} is hit?", items)]
    table.queue(hit_part, vehicle, item, severity)


@RULES.task("hit-part")
def hit_part(table: Table, vehicle: str, part: str, severity: str) -> None:
    require_remains(table, RULE, vehicle)
    card, name = card_of(table, vehicle), table.name(vehicle)
    if part not in still_there(table, vehicle, card.parts):
        table.log(RULE, say("{name} has no {part} to hit", name=name, part=part), [vehicle])
        return
    explosive = part == ENGINE or (part == AMMUNITION and card.ammunition == "explosive")
    if explosive and (percent := table.figures("chase-effects")[severity]["explodes"]):
        if happens(table, RULE, f"Does the {part} of {name} explode?", vehicle, percent):
            break_part(table, RULE, vehicle, part, DESTROYED, quietly=True)
            explode(table, RULE, vehicle, severity)
            return
        table.log(
            RULE, say("The {part} of {name} does not explode", part=part, name=name), [vehicle]
        )
    table.queue(damage_part, vehicle, part, severity)


@RULES.task("damage-part")
def damage_part(table: Table, vehicle: str, part: str, severity: str) -> None:
    text = f"{table.name(vehicle)}: {part} out of action. Does the hit destroy it?"
    percent = table.figures("chase-effects")[severity]["destroyed"]
    state = DESTROYED if happens(table, RULE, text, vehicle, percent) else OUT_OF_ACTION
    break_part(table, RULE, vehicle, part, state)


def break_part(
    table: Table, rule: str, vehicle: str, part: str, state: str, quietly: bool = False
) -> None:
    before = dials_of(table, vehicle)
    state = DESTROYED if before.broken.get(part) == DESTROYED else state
    set_dials(table, vehicle, broken=before.broken | {part: state})
    if quietly:
        return
    if part not in before.broken:
        halt_if_stranded(table, vehicle)
    stops = ", and it stops" * (dials_of(table, vehicle).speed < before.speed)
    table.log(rule, f"{table.name(vehicle)}: {part} {state}{stops}", [vehicle])
    cut_out = part == ENGINE and part not in before.broken
    if cut_out and is_flying(table, vehicle) and not is_wreck(table, vehicle):
        go_out_of_control(table, vehicle)
