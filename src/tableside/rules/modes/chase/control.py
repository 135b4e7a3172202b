"""Losing control of a vehicle, and getting it back."""

from tableside.engine.messages import Message, say
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Sum
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.chase.base import HITS_THE_GROUND, ROLLING, RULES, SKIDDING, SLIDING
from tableside.rules.modes.chase.handling import difficulty, driving_test
from tableside.rules.modes.chase.occupants import driver_of
from tableside.rules.modes.chase.state import (
    IN_CONTROL,
    OUT_OF_CONTROL,
    SPINNING,
    UPRIGHT,
    dials_of,
    is_flying,
    is_wreck,
    set_dials,
)

RULE = "chase.loss-of-control"
_LYING = {"roof": "on its roof", "left-side": "on its left side", "right-side": "on its right side"}


def lying(row: str) -> str:
    return _LYING.get(row, row)


def failure_bonus(view: View, failed_by: int) -> int:
    step: int = view.figures("chase-control")["failure-step"]
    return failed_by // max(1, step)


@RULES.task("lose-control")
def lose_control(table: Table, vehicle: str, failed_by: int) -> None:
    """With `failed_by` 0 it is the plain roll of a driver who has not regained control."""
    recovered = not failed_by and dials_of(table, vehicle).control != OUT_OF_CONTROL
    if recovered or is_wreck(table, vehicle):
        return
    bonus = failure_bonus(table, failed_by)
    (row,) = table.look_up(
        "loss-of-control",
        say("What happens to {vehicle}?", vehicle=table.name(vehicle)),
        about=(vehicle,),
        notes=(f"{bonus:+} for failing by {failed_by}",) * bool(bonus),
        bonus=bonus,
        side=table.side_of(vehicle),
    )
    flying = is_flying(table, vehicle)
    if row.id == "skid":
        if not failed_by:
            set_dials(table, vehicle, control=IN_CONTROL)
        table.mark(vehicle, SKIDDING)
        table.log(
            RULE,
            say(
                "{vehicle} skids: {weapons}",
                vehicle=table.name(vehicle),
                weapons=_weapons(table, "skid"),
            ),
            [vehicle],
        )
        table.queue(skid, vehicle, not failed_by)
    elif row.id == "out-of-control":
        go_out_of_control(table, vehicle)
    elif flying:
        set_dials(table, vehicle, control=SPINNING)
        table.log(
            RULE,
            say("{vehicle} spins: nobody can fire from it", vehicle=table.name(vehicle)),
            [vehicle],
        )
        table.queue(fall, vehicle, "spin")
    else:
        set_dials(table, vehicle, control=IN_CONTROL, speed=0, rolled=UPRIGHT)
        table.mark(vehicle, ROLLING)
        table.log(
            RULE,
            say("{vehicle} rolls over: nobody can fire from it", vehicle=table.name(vehicle)),
            [vehicle],
        )
        table.queue(slide, vehicle, "roll")
        table.queue(come_to_rest, vehicle)


def _weapons(view: View, row: str) -> str:
    return f"weapons {view.figures('chase-to-hit')[row]:+} this turn"


def go_out_of_control(table: Table, vehicle: str) -> None:
    """In the air that is a stall. It does not end a spin."""
    if dials_of(table, vehicle).control == SPINNING:
        return
    flying = is_flying(table, vehicle)
    set_dials(table, vehicle, control=OUT_OF_CONTROL)
    table.mark(vehicle, SLIDING)
    verb = "stalls" if flying else "is out of control"
    table.log(RULE, f"{table.name(vehicle)} {verb}: {_weapons(table, 'out-of-control')}", [vehicle])
    if flying:
        table.queue(fall, vehicle, "stall")
    else:
        table.queue(slide, vehicle, "slide")


@RULES.task("skid")
def skid(table: Table, vehicle: str, regained: bool) -> None:
    name = table.name(vehicle)
    text = say("Which way does {name} skid? Even is left, odd is right.", name=name)
    die = table.roll(Roll(RULE, text, (vehicle,), chore=True)).total
    after = ", and is back under control" * regained
    table.log(RULE, f"{name} slides to the {'right' if die % 2 else 'left'}{after}", [vehicle])


def _metres(table: Table, vehicle: str, how: str, verb: str) -> int:
    each: int = table.figures("chase-control")[f"{how}-metres"]
    text = say(
        "How far does {vehicle} {verb}? {each} m for each point.",
        vehicle=table.name(vehicle),
        verb=verb,
        each=each,
    )
    return each * table.roll(Roll(RULE, text, (vehicle,), dice=("D10",), chore=True)).total


@RULES.task("slide")
def slide(table: Table, vehicle: str, how: str) -> None:
    metres, sideways = _metres(table, vehicle, how, how), " sideways" * (how == "slide")
    text = say(
        "{vehicle} {how}s {metres} m{sideways} along its line of travel",
        vehicle=table.name(vehicle),
        how=how,
        metres=metres,
        sideways=sideways,
    )
    table.log(RULE, text, [vehicle])


@RULES.task("come-to-rest")
def come_to_rest(table: Table, vehicle: str) -> None:
    if not dials_of(table, vehicle).rolled:
        return
    name = table.name(vehicle)
    (row,) = table.look_up(
        "landing", say("How does {name} land?", name=name), about=(vehicle,), chore=True
    )
    set_dials(table, vehicle, rolled=row.id)
    table.log(RULE, say("{name} comes to rest {lying}", name=name, lying=lying(row.id)), [vehicle])


@RULES.task("fall")
def fall(table: Table, vehicle: str, how: str) -> None:
    if not is_flying(table, vehicle):
        return
    metres = _metres(table, vehicle, how, f"drop from {dials_of(table, vehicle).height} m")
    height = max(0, dials_of(table, vehicle).height - metres)
    set_dials(table, vehicle, height=height)
    reached = f"{height} m" if height else "the ground"
    table.log(
        RULE,
        say(
            "{vehicle} drops {metres} m, to {reached}",
            vehicle=table.name(vehicle),
            metres=metres,
            reached=reached,
        ),
        [vehicle],
    )
    if not height:
        table.emit(HITS_THE_GROUND, vehicle)


def recovery(view: View, vehicle: str) -> Sum:
    spinning = dials_of(view, vehicle).control == SPINNING
    base = view.figures("chase-control")["spin-test" if spinning else "control-test"]
    return difficulty(view, vehicle, "end the spin" if spinning else "regain control", base)


@RULES.task("regain-control")
def regain_control(table: Table, vehicle: str) -> None:
    control, name = dials_of(table, vehicle).control, table.name(vehicle)
    if control == IN_CONTROL:
        return
    needs = recovery(table, vehicle)
    if not driver_of(table, vehicle):
        table.log(
            RULE,
            say("{name} is still {control}: nobody is at the controls", name=name, control=control),
            [vehicle],
        )
    elif table.roll(driving_test(table, vehicle, f"{name} is {control}. Recover?", needs)).passed:
        set_dials(table, vehicle, control=IN_CONTROL)
        table.log(
            RULE,
            say("{name} is back under control: passes at {needs}", name=name, needs=needs.value),
            [vehicle],
        )
        return
    else:
        table.log(
            RULE,
            say(
                "{name} is still {control}: fails at {needs}",
                name=name,
                control=control,
                needs=needs.value,
            ),
            [vehicle],
        )
    if control == SPINNING:
        table.queue(fall, vehicle, "spin")
    else:
        table.queue(lose_control, vehicle, 0)


def _why_not_right(view: View, vehicle: str) -> Message | None:
    return (
        None
        if dials_of(view, vehicle).rolled
        else say("{vehicle} has not rolled over", vehicle=view.name(vehicle))
    )


@RULES.action(
    Action(
        id="right",
        label=say("Right it"),
        rule=RULE,
        key="R",
        on=(Kind.UNIT,),
        why_not=_why_not_right,
        weight=0.2,
        hint=say("right it"),
    )
)
def right(table: Table, things: tuple[str, ...]) -> None:
    (vehicle,) = things
    set_dials(table, vehicle, rolled="")
    table.unmark(vehicle, ROLLING)
    table.log(RULE, say("{vehicle} is righted", vehicle=table.name(vehicle)), things)
