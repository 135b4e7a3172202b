"""The chase as a mode: its phases, the order of its vehicles, their upkeep, and its end."""

from collections.abc import Iterator

from tableside.engine.hooks import DUE, PANELS, Due, Moment, Panel
from tableside.engine.messages import say
from tableside.engine.questions import Form, number
from tableside.engine.ruleset import Action, Mode, Phase, Stage
from tableside.engine.table import Table
from tableside.engine.text import MAX_MODELS, counted
from tableside.engine.turns import end_phase, still_to_play, turn_order
from tableside.engine.view import View
from tableside.rules.modes.chase import garage
from tableside.rules.modes.chase.base import DRIVING, RULES, SHOOTING, UPKEEP
from tableside.rules.modes.chase.control import recovery, regain_control
from tableside.rules.modes.chase.fire import burn, check_fire, explosion_chance
from tableside.rules.modes.chase.occupants import aboard, driver_of
from tableside.rules.modes.chase.state import IN_CONTROL, dials_of, is_wreck, stranded

RULE = "chase.round"
_PHASES = (Phase(UPKEEP, say("Upkeep")), Phase(DRIVING, say("Drive")), Phase(SHOOTING, "Shoot"))


def _in_the_chase(view: View, vehicle: str) -> bool:
    """A wreck has turns for as long as it burns."""
    if vehicle not in view.game.units:
        return False
    return not is_wreck(view, vehicle) or bool(dials_of(view, vehicle).fire)


RULES.mode = Mode(
    phases=lambda view: _PHASES,
    enlist=garage.enlist,
    reinforce=garage.bring_in,
    samples=lambda view, side: garage.samples(view),
    side_names=(say("Pursuers"), say("Quarry")),
    by_unit=True,
    takes_turn=_in_the_chase,
    refuses=("crates", "flora"),
    unit_in_play=_in_the_chase,
    size=lambda army: counted(len(army.squads), "vehicle"),
)


def _running_order(view: View) -> list[str]:
    """Those that the referee has not placed come last, as they are on the screen."""
    shown = (vehicle for heads in view.roster.heads.values() for vehicle in heads)
    return [it for it in dict.fromkeys((*view.game.order, *shown)) if it in view.game.units]


@RULES.at(Moment.READY, "line-up", order=50)
def line_up(table: Table) -> None:
    table.change(order=tuple(_running_order(table)))


@RULES.action(
    Action(
        id="order",
        label=say("Change the order of turns"),
        rule=RULE,
        key="L",
        stage=Stage.SETUP | Stage.PLAY,
        exists=lambda view: len(view.game.units) > 1,
        weight=0.001,
        rare=True,
    )
)
def change_order(table: Table, things: tuple[str, ...]) -> None:
    places = {vehicle: n for n, vehicle in enumerate(_running_order(table), 1)}
    fields = tuple(
        number(it, table.name(it), n, 1, MAX_MODELS)._replace(hint=say("its place"))
        for it, n in places.items()
    )
    notes = (say("Type a new place, and the others make room. Nobody has two turns in a round."),)
    form = table.fill_in(Form(RULE, say("The order of turns"), notes=notes, fields=fields))
    moved = {it: int(form[it]) for it, n in places.items() if int(form[it]) != n}
    order = [vehicle for vehicle in places if vehicle not in moved]
    for vehicle in sorted(moved, key=moved.__getitem__):
        order.insert(moved[vehicle] - 1, vehicle)
    table.change(order=tuple(order))
    table.log(RULE, f"The order of turns: {', '.join(map(table.name, order))}")


@RULES.at(Moment.PHASE_START, "upkeep", phase=UPKEEP)
def upkeep(table: Table) -> None:
    if (vehicle := table.clock.actor) in table.game.units:
        for task in (burn, check_fire, regain_control):
            table.queue(task, vehicle)
        table.queue(end_upkeep)


@RULES.task("end-upkeep")
def end_upkeep(table: Table) -> None:
    """Upkeep holds nothing that the referee has to start, so it does not wait for a key."""
    if table.clock.phase == UPKEEP:
        table.queue(end_phase)


def can_move(view: View, vehicle: str) -> bool:
    dials = dials_of(view, vehicle)
    under_way = bool(dials.speed or dials.height)
    return not stranded(view, vehicle) and (under_way or bool(view.models(vehicle)))


@RULES.at(Moment.SETTLED, "last-moving")
def last_side_moving(table: Table) -> None:
    heads = table.roster.heads
    left = [side for side in heads if any(can_move(table, vehicle) for vehicle in heads[side])]
    if len(left) > 1 or table.game.playing_on:
        return
    if not left:
        table.end_game(RULE, say("No vehicle can move: the chase is over"), (), "last-moving")
    text = say("Victory for {left}, the only side that can still move", left=table.name(left[0]))
    table.end_game(RULE, text, left, "last-moving")


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    # There is room for two lines, which the vehicle whose turn it is needs most.
    order = sorted(turn_order(view), key=lambda vehicle: vehicle != view.clock.actor)
    for vehicle in () if view.game.in_setup else order:
        dials, name = dials_of(view, vehicle), view.name(vehicle)
        if dials.fire:
            leave = ", j bails out" * bool(aboard(view, vehicle))
            chance = explosion_chance(view, vehicle)
            yield Due(
                "chase.fire",
                say(
                    "{name} burns: {chance}% to explode each turn{leave}",
                    name=name,
                    chance=chance,
                    leave=leave,
                ),
            )
        if dials.control != IN_CONTROL:
            text = say(
                "{name} is {control}: tests at {recovery} next turn",
                name=name,
                control=dials.control,
                recovery=recovery(view, vehicle).value,
            )
            yield Due("chase.loss-of-control", text)
        if (dials.speed or dials.height) and not driver_of(view, vehicle):
            cure = "i takes the controls" if aboard(view, vehicle) else "p stops it, c crashes it"
            yield Due(
                "chase.vehicle", say("Nobody is driving {name}: {cure}", name=name, cure=cure)
            )


@RULES.on(PANELS)
def _order(view: View) -> Iterator[Panel]:
    if view.game.in_setup:
        if view.game.units:
            yield Panel(RULE, say("Order (L)"), ", ".join(map(view.name, _running_order(view))))
    elif order := turn_order(view):
        whole = f"Order (L): {', '.join(map(view.name, order))}"
        yield Panel(RULE, say("Next"), view.name((still_to_play(view) or order)[0]), (whole,))
