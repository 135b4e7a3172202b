"""Ion clouds: blind clouds that also garble calls."""

from tableside.engine.messages import Message, say
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.addons.conditions import base, clouds, places
from tableside.rules.addons.conditions.base import RULES, Hazard
from tableside.rules.addons.conditions.places import TEMPLATE_GONE
from tableside.rules.core.stats import has_trait

ID, RULE = "ion-clouds", "event.ion-clouds"
_TITLE = "Ion cloud"


@RULES.task("ion-clouds-begin")
def begin(table: Table) -> None:
    base.require(table, ID)
    count = table.roll_dice(
        RULE, say("How many ion clouds?"), table.figures(ID)["count"], chore=True
    )
    steps = places.scatter(table, RULE, f"Place {counted(count, 'ion cloud')}", count)
    _appear(table, steps)


def _appear(table: Table, steps: list[places.Step]) -> None:
    base.require(table, ID)
    clouds.add_clouds(table, RULE, _TITLE, steps)


@RULES.on(TEMPLATE_GONE)
def _gone(table: Table, kind: str) -> None:
    if kind == places.CLOUD and base.in_force(table, ID) and not clouds.clouds(table, _TITLE):
        base.end(table, ID)
        table.log(RULE, say("The ion clouds are over"))


def _why_no_call(view: View, model: str) -> Message | None:
    return (
        None
        if has_trait(view, model, "comm-link")
        else say("{model} has no comm-link", model=view.name(model))
    )


@RULES.action(
    Action(
        id="call",
        label=say("Comm-link call near an ion cloud"),
        rule=RULE,
        key="C",
        on=(Kind.MODEL,),
        many=True,
        why_not=_why_no_call,
        exists=lambda view: base.acts(view, ID),
        weight=0.05,
        hint=say("call"),
    )
)
def call(table: Table, models: tuple[str, ...]) -> None:
    name, reach = table.name(models[0]), table.figures(ID)["static"]
    text = say(
        '{name} calls within {reach}" of an ion cloud: the lower die counts', name=name, reach=reach
    )
    roll = Roll(RULE, text, models[:1], times=2, faces=True, side=table.side_of(models[0]))
    table.log(
        RULE,
        say("The call of {name} counts as a {min}", name=name, min=min(table.roll(roll).faces)),
        models[:1],
    )


def _change(table: Table) -> None:
    if places.edit_or_add(table, clouds.clouds(table, _TITLE), "an ion cloud"):
        _appear(table, [places.ask_where(table, "Where is the cloud")])


def _clear(table: Table) -> None:
    places.take_away(table, clouds.clouds(table, _TITLE))
    clouds.clear_air(table)


def _describe(view: View) -> list[str]:
    if not clouds.clouds(view, _TITLE):
        return ["yet to appear", base.STILL_TO_ROLL]
    *lines, check = clouds.describe_clouds(view, _TITLE)
    static = (
        f'A comm-link call (C) within {view.figures(ID)["static"]}" keeps the worse of two dice.'
    )
    return [*lines, static, check]


base.offer(Hazard(ID, "Ion clouds", _describe, begin, clear=_clear, change=_change))
