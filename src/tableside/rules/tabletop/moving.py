"""Moving and charging."""

from tableside.engine.messages import Message, say
from tableside.engine.questions import YesNo
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.stats import ask_for_stats
from tableside.rules.tabletop import numbers
from tableside.rules.tabletop.base import (
    CHARGED,
    FELL_SHORT,
    FIRED,
    HIDDEN,
    MOVED,
    OVERWATCH,
    RAN,
    RULES,
    Deed,
    TurnPhase,
    cannot,
    edition_of,
    exposed,
)
from tableside.rules.tabletop.hooks import (
    ABOUT_TO_MOVE,
    HAVE_CHARGED,
    HAVE_MOVED,
    TERRAIN_NOTES,
    Charge,
)
from tableside.rules.tabletop.melees import engage


def who(view: View, models: tuple[str, ...]) -> str:
    """Models by name, or by their unit's where they are most of it."""
    heads = []
    for model in models:
        head = view.head_of(model)
        whole = 2 * sum(view.head_of(other) == head for other in models) > len(view.models(head))
        heads.append(head if whole else model)
    return view.names(dict.fromkeys(heads))


def visible_enemies(view: View, model: str) -> list[str]:
    return [
        enemy
        for enemy in view.enemies(model)
        if not all(view.has(member, HIDDEN) for member in exposed(view, enemy))
    ]


@RULES.action(
    Action(
        id="move",
        label=say("Move"),
        rule="fourth.move",
        key="m",
        on=(Kind.MODEL,),
        many=True,
        why_not=lambda view, model: cannot(view, model, Deed.MOVE, TurnPhase.MOVEMENT),
        weight=0.1,
        hint=say("move"),
    )
)
def move(table: Table, models: tuple[str, ...]) -> None:
    table.emit(ABOUT_TO_MOVE, models)
    table.queue(go, models, False)


@RULES.action(
    Action(
        id="run",
        label=say("Run"),
        rule="skirmish.run",
        key="r",
        on=(Kind.MODEL,),
        many=True,
        why_not=lambda view, model: cannot(view, model, Deed.RUN, TurnPhase.MOVEMENT),
        exists=lambda view: edition_of(view).stances,
        weight=0.05,
        hint=say("run"),
    )
)
def run(table: Table, models: tuple[str, ...]) -> None:
    table.emit(ABOUT_TO_MOVE, models)
    table.queue(go, models, True)


@RULES.task("go")
def go(table: Table, models: tuple[str, ...], running: bool) -> None:
    rules = edition_of(table)
    rule = rules.run_rule if running else rules.move_rule
    models = table.still_able(rule, models, Deed.RUN if running else Deed.MOVE)
    if rules.base_move is None:
        ask_for_stats(table, models, "M")
    slowest = min(filter(None, (numbers.move(table, model) for model in models)))
    times = 2 if running else 1
    text = f"{who(table, models)}: {'run' if running else 'move'} {numbers.inches(slowest, times)}"
    if rules.stances:
        text += f", or {numbers.inches(slowest, times / 2)} in difficult terrain"
    if running and rule == "skirmish.run":
        text += '. Stop within 8" of an enemy in sight'
    table.mark(models, RAN if running else MOVED)
    table.unmark(models, OVERWATCH, *([HIDDEN] if running else []))
    table.log(rule, text, models)
    table.emit(HAVE_MOVED, models)


def _why_no_charge(view: View, model: str) -> Message | None:
    rules = edition_of(view)
    if rules.stances:
        if view.is_turn_of(model) and view.has(model, FIRED):
            return say("{model} cannot both shoot and charge in one turn", model=view.name(model))
        why = cannot(view, model, Deed.CHARGE, TurnPhase.MOVEMENT)
        if not why and view.has(model, MOVED):
            return say("{model} has already moved", model=view.name(model))
    else:
        # In 4th edition the charge is a second move, made in the assault phase.
        why = cannot(view, model, Deed.CHARGE, rules.combat_phase)
    return why or (None if visible_enemies(view, model) else say("There is no enemy to charge"))


@RULES.action(
    Action(
        id="charge",
        label=say("Charge"),
        rule="skirmish.charge",
        key="c",
        on=(Kind.MODEL,),
        many=True,
        why_not=_why_no_charge,
        weight=0.12,
        hint=say("charge"),
    )
)
def charge(table: Table, models: tuple[str, ...]) -> None:
    rules = edition_of(table)
    rule = rules.charge_rule
    if rules.base_move is None:
        ask_for_stats(table, models, "M")
    enemies = visible_enemies(table, models[0]) or table.enemies(models[0])
    target = table.pick_one(
        rule, say("{who}: charge whom?", who=who(table, models)), enemies, about=models
    )
    table.require(rule, target)
    models = table.still_able(rule, models, Deed.CHARGE)
    reach = min(filter(None, (numbers.charge(table, model) for model in models)))
    text = say(
        "Is {target} within {inches}?", target=table.name(target), inches=numbers.inches(reach)
    )
    terrain = f"Difficult terrain halves it, to {numbers.inches(reach, 0.5)}."
    if not rules.stances:
        terrain = "Difficult terrain allows the higher of 2D6 inches."
    terrain = " ".join(table.gather_for(TERRAIN_NOTES, models[0])) or terrain
    reached = table.confirm(YesNo(rule, text, models, (f"{reach}. {terrain}",)))
    table.require(rule, target)
    models = table.still_able(rule, models, Deed.CHARGE)
    table.unmark(models, HIDDEN, OVERWATCH)
    if reached:
        table.mark(models, CHARGED)
        table.unmark(target, OVERWATCH, HIDDEN)
        for model in models:
            engage(table, model, target)
    else:
        table.mark(models, FELL_SHORT)
    outcome = "charge" if reached else "charge falls short of"
    table.log(rule, f"{who(table, models)}: {outcome} {table.name(target)}", (*models, target))
    table.emit(HAVE_CHARGED, Charge(models, target, reached))
