"""How each side moves: the brutes' limit, terrain, jump packs, tripwires and consolidation."""

from collections.abc import Iterator

from tableside.engine.hooks import Moment
from tableside.engine.messages import Message, say
from tableside.engine.questions import Pick, Roll
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core import hooks
from tableside.rules.core.stats import has_trait
from tableside.rules.modes.raid.base import (
    RAIDERS,
    RULES,
    Turn,
    change_turn,
    heads_of,
    is_brute,
    is_raider,
    note,
)
from tableside.rules.modes.raid.sirens import change_sirens
from tableside.rules.modes.raid.spotting import look_around, raiders_have_moved
from tableside.rules.modes.raid.tools import figure, held
from tableside.rules.tabletop import numbers
from tableside.rules.tabletop.base import MOVED, Deed, TurnPhase, cannot, standing
from tableside.rules.tabletop.hooks import ABOUT_TO_MOVE, COMBAT_OVER, HAVE_MOVED, TERRAIN_NOTES
from tableside.rules.tabletop.melees import foes


@RULES.on(hooks.MOVE)
def _brutes_plod(view: View, case: Case) -> Iterator[Term]:
    if is_brute(view, case.subject):
        yield Term(say("brutes"), view.figures("raid")["brute-move"], Op.AT_MOST)


def _terrain_dice(view: View, thing: str) -> int:
    agile = all(has_trait(view, model, "move-through-cover") for model in view.models(thing))
    return 3 if agile or held(view, "cutters") else 2


def _hard_ground(view: View) -> str:
    return "Difficult or impassable terrain" if held(view, "grapnels") else "Difficult terrain"


@RULES.on(TERRAIN_NOTES)
def _terrain(view: View, model: str) -> Iterator[str]:
    if is_brute(view, model):
        yield "Brutes ignore difficult terrain."
    else:
        yield f"{_hard_ground(view)} allows the highest of {_terrain_dice(view, model)}D6 inches."


def _why_no_move(view: View, thing: str) -> Message | None:
    reasons = [cannot(view, model, Deed.MOVE, TurnPhase.MOVEMENT) for model in view.models(thing)]
    return None if None in reasons else next(iter(reasons), f"{view.name(thing)} is out")


def _why_no_terrain(view: View, thing: str) -> Message | None:
    return (
        say("Brutes ignore difficult terrain")
        if is_brute(view, thing)
        else _why_no_move(view, thing)
    )


@RULES.action(
    Action(
        id="terrain",
        label=say("Roll for difficult terrain"),
        rule="raid.terrain",
        key="i",
        on=(Kind.UNIT, Kind.MODEL),
        why_not=_why_no_terrain,
        weight=0.15,
        hint=say("terrain"),
    )
)
def cross_terrain(table: Table, things: tuple[str, ...]) -> None:
    head = table.head_of(things[0])
    table.emit(ABOUT_TO_MOVE, tuple(table.models(head)))
    table.queue(struggle, head)


@RULES.task("struggle")
def struggle(table: Table, head: str) -> None:
    table.require("raid.terrain", head)
    tools = [tool for tool in ("cutters", "grapnels") if held(table, tool)]
    notes = tuple(
        f"{figure(table, tool, 'name')}: {figure(table, tool, 'does')}." for tool in tools
    )
    text = say(
        "{hard_ground} for {head}: the highest die counts",
        hard_ground=_hard_ground(table),
        head=table.name(head),
    )
    roll = Roll(
        "raid.terrain",
        text,
        (head,),
        notes,
        times=_terrain_dice(table, head),
        faces=True,
        side=table.side_of(head),
    )
    highest = max(table.roll(roll).faces)
    models = tuple(table.models(head))
    moves = filter(None, (numbers.move(table, model) for model in models))
    inches = min([highest, *(move.value for move in moves)])
    table.mark(head, MOVED)
    text = f'{table.name(head)}: move {inches}" through {_hard_ground(table).lower()}'
    table.log(f"tool.{tools[0]}" if tools else "raid.terrain", text, [head])
    table.emit(HAVE_MOVED, models)


def _has_packs(view: View, head: str) -> bool:
    return is_raider(view, head) and any(has_trait(view, m, "jump") for m in view.models(head))


def _why_no_jump(view: View, thing: str) -> Message | None:
    if not _has_packs(view, view.head_of(thing)):
        return say("{name} is not jump infantry of the raiders", name=view.name(thing))
    return _why_no_move(view, thing)


@RULES.action(
    Action(
        id="jump",
        label=say("Move with jump packs"),
        rule="raid.jump",
        key="j",
        on=(Kind.UNIT, Kind.MODEL),
        many=True,
        why_not=_why_no_jump,
        exists=lambda view: _has_packs(view, RAIDERS),
        weight=0.1,
        hint=say("jump"),
    )
)
def jump(table: Table, things: tuple[str, ...]) -> None:
    for head in heads_of(table, things, RAIDERS):
        table.emit(ABOUT_TO_MOVE, tuple(table.models(head)))
        table.queue(fly, head)
    table.queue(look_around)


@RULES.task("fly")
def fly(table: Table, head: str) -> None:
    table.require("raid.jump", head)
    models = tuple(table.models(head))
    base = Term(say("jump packs"), table.figures("raid")["jump"], Op.BASE)
    inches = min(table.sum(hooks.MOVE, Case(model), base).value for model in models)
    table.mark(head, MOVED)
    table.log(
        "raid.jump",
        say('{head}: jump {inches}", but not over enemies', head=table.name(head), inches=inches),
        [head],
    )
    change_sirens(table, "raid.jump", 1, f"The jump packs of {table.name(head)}", head)
    table.emit(HAVE_MOVED, models)


def _why_no_wire(view: View, thing: str) -> Message | None:
    if not is_raider(view, thing):
        return say("Only raiders set off the tripwires")
    if view.head_of(thing) in view.piece(Turn).tripped:
        return say("{name} has already set one off in this phase", name=view.name(thing))
    return None if view.models(thing) else say("{name} is out", name=view.name(thing))


@RULES.action(
    Action(
        id="tripwire",
        label=say("Touches a tripwire"),
        rule="tool.tripwires",
        key="W",
        on=(Kind.UNIT, Kind.MODEL),
        many=True,
        why_not=_why_no_wire,
        exists=lambda view: bool(held(view, "tripwires")),
        weight=0.003,
        rare=True,
        hint=say("tripwire"),
    )
)
def touch_tripwire(table: Table, things: tuple[str, ...]) -> None:
    _trip(table, heads_of(table, things, RAIDERS))
    table.queue(look_around)


def _trip(table: Table, heads: tuple[str, ...]) -> None:
    note(table, "tripped", *heads)
    for head in heads:
        change_sirens(table, "tool.tripwires", 1, f"A tripwire catches {table.name(head)}", head)


@RULES.at(Moment.PHASE_END, "raiders-moved", phase=TurnPhase.MOVEMENT, order=20)
def raiders_moved(table: Table) -> None:
    """The sirens of the move come first, so that spotting is asked about once."""
    if table.clock.side != RAIDERS:
        return
    heads = table.heads(RAIDERS)
    fliers = tuple(h for h in heads if _has_packs(table, h) and not table.marked(MOVED, h))
    for head in table.pick(
        Pick("raid.jump", say("Which sub-squads used jump packs?"), options=fliers)
    ):
        table.queue(fly, head)
    if held(table, "tripwires"):
        options = tuple(head for head in heads if head not in table.piece(Turn).tripped)
        text = say("Which sub-squads touched or crossed a tripwire?")
        _trip(table, table.pick(Pick("tool.tripwires", text, options=options, seldom=True)))
    raiders_have_moved(table)


@RULES.at(Moment.PHASE_START, "new-phase", order=-90)
def new_phase(table: Table) -> None:
    fighting = tuple(head for head in table.heads(RAIDERS) if foes(table, head))
    change_turn(table, tripped=(), wounded=(), fighting=fighting)


@RULES.on(COMBAT_OVER)
def _combat_over(table: Table, everyone: tuple[str, ...]) -> None:
    if raiders := heads_of(table, everyone, RAIDERS):
        table.queue(consolidate, raiders)


@RULES.at(Moment.PHASE_END, "consolidate-the-rest", phase=TurnPhase.ASSAULT, order=20)
def consolidate_the_rest(table: Table) -> None:
    """For the combats that were fought at the table."""
    table.queue(consolidate, table.piece(Turn).fighting)


@RULES.task("consolidate")
def consolidate(table: Table, fighters: tuple[str, ...]) -> None:
    done = table.piece(Turn).consolidated
    free = tuple(h for h in fighters if h not in done and standing(table, h) and not foes(table, h))
    if not free:
        return
    note(table, "consolidated", *free)
    raiders_have_moved(table)
    most = table.figures("raid")["consolidate"]
    text = say('Consolidation, of at most {most}": {free}', most=most, free=table.names(free))
    roll = Roll(
        "raid.consolidate",
        text,
        free,
        times=len(free),
        each=len(free) > 1,
        chore=True,
        side=RAIDERS,
    )
    totals = zip(free, table.roll(roll).totals, strict=True)
    moves = ", ".join(f'{table.name(head)} {min(die, most)}"' for head, die in totals)
    table.log("raid.consolidate", say("Consolidation: {moves}", moves=moves), free)
