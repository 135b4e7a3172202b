"""Whirlwinds form, travel, and throw whoever they touch."""

from collections.abc import Iterator

from attrs import evolve

from tableside.engine.dice import HOUR
from tableside.engine.messages import say
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.addons.conditions import base, places
from tableside.rules.addons.conditions.base import RULES, Hazard
from tableside.rules.addons.conditions.places import (
    TEMPLATE_GONE,
    WHIRLWIND,
    Step,
    Template,
    templates,
)
from tableside.rules.core.stats import has_trait
from tableside.rules.tabletop.blows import hit
from tableside.rules.tabletop.hooks import AIM_NOTES
from tableside.rules.tabletop.melees import disengage
from tableside.rules.tabletop.stances import disturb

ID, RULE = "whirlwinds", "event.whirlwinds"


def _whirlwinds(view: View) -> dict[str, Template]:
    return templates(view, WHIRLWIND)


@RULES.task("whirlwinds-begin")
def begin(table: Table) -> None:
    if not table.game.in_setup:
        table.queue(each_turn)


@RULES.task("whirlwinds")
def each_turn(table: Table) -> None:
    base.require(table, ID)
    table.queue(roam if _whirlwinds(table) else form)


@RULES.task("whirlwinds-form")
def form(table: Table) -> None:
    base.require(table, ID)
    if _whirlwinds(table):
        table.drop(RULE, say("The whirlwinds have formed already"))
    count = table.roll_dice(
        RULE, say("How many whirlwinds?"), table.figures(ID)["count"], chore=True
    )
    steps = places.scatter(table, RULE, f"Place {counted(count, 'whirlwind')}", count)
    base.require(table, ID)
    _appear(table, steps)


def _appear(table: Table, steps: list[Step]) -> None:
    radius = table.figures(ID)["radius"]
    news = {
        places.place(table, WHIRLWIND, "Whirlwind", radius, step): f"{step} from the centre"
        for step in steps
    }
    table.log(RULE, f"{counted(len(news), 'new whirlwind')}: {places.tagged(news)}")
    _sweep(table, "forms", news)


@RULES.task("whirlwinds-roam")
def roam(table: Table) -> None:
    ids = tuple(_whirlwinds(table))
    text = "Whirlwinds travel, or end on a double"
    throws = places.throws(table, RULE, text, places.SCATTER, ids, places.SCATTER_ORDER)
    moves, ends = {}, {}
    for id, (one, other, hour) in zip(ids, throws, strict=True):
        if one == other:
            ends[id] = "ends on a double"
        else:
            moves[id] = str(step := Step(one + other, hour))
            places.travel(table, id, step)
            places.put_template(table, id, evolve(_whirlwinds(table)[id], note=moves[id]))
    places.take_away(table, ends)
    if ids:
        tally = f"{len(moves)} of {len(ids)} travel"
        table.log(
            RULE,
            say("Whirlwinds: {tally}: {tagged}", tally=tally, tagged=places.tagged(moves | ends)),
        )
        table.emit(TEMPLATE_GONE, WHIRLWIND)
    _sweep(table, "travels", moves)


def _sweep(table: Table, verb: str, news: dict[str, str]) -> None:
    if news and not table.game.in_setup:
        table.queue(who_is_touched, tuple(f"{table.name(id)} {verb} {news[id]}" for id in news))
    for id in news:
        table.queue(places.leave_table, RULE, id)


@RULES.task("whirlwinds-touch")
def who_is_touched(table: Table, news: tuple[str, ...]) -> None:
    base.require(table, ID)
    text = say(
        'Who is touched by a whirlwind (radius {radius}")? h shows the map',
        radius=table.figures(ID)["radius"],
    )
    if touched := table.pick_models(RULE, text, notes=news):
        table.queue(throw, touched)


@RULES.action(
    Action(
        id="whirlwind",
        label=say("Touched by a whirlwind"),
        rule=RULE,
        key="z",
        on=(Kind.MODEL,),
        many=True,
        exists=lambda view: bool(_whirlwinds(view)),
        weight=0.002,
        rare=True,
    )
)
def touched_by_one(table: Table, models: tuple[str, ...]) -> None:
    table.queue(throw, models)


@RULES.task("whirlwinds-throw")
def throw(table: Table, models: tuple[str, ...]) -> None:
    models = tuple(model for model in models if table.models(model))
    order = "the Strength and the hour, such as 4 12"
    text = f"Thrown by a whirlwind: {table.names(models)}"
    thrown = dict(
        zip(models, places.throws(table, RULE, text, ("D6", HOUR), models, order), strict=True)
    )
    if not thrown:
        return
    disturb(table, models)
    disengage(table, models)
    flights = (f"{table.name(m)} {Step(*faces)} at S{faces[0]}" for m, faces in thrown.items())
    table.log(RULE, f"{len(models)} thrown: {', '.join(flights)}", models)
    for strength in sorted({strength for strength, _ in thrown.values()}, reverse=True):
        hit(table, (model for model in models if thrown[model][0] == strength), strength)


@RULES.on(TEMPLATE_GONE)
def _gone(table: Table, kind: str) -> None:
    if kind == WHIRLWIND and not _whirlwinds(table):
        base.end(table, ID)
        table.log(RULE, say("The whirlwinds are over"))


@RULES.on(AIM_NOTES)
def _aim(view: View, model: str) -> Iterator[str]:
    if _whirlwinds(view) and not has_trait(view, model, "autosenses"):
        yield "Whirlwinds block its sight (event.whirlwinds)."


def _change(table: Table) -> None:
    if places.edit_or_add(table, _whirlwinds(table), "a whirlwind"):
        step = places.ask_where(table, "Where is the whirlwind")
        base.require(table, ID)
        _appear(table, [step])


def _describe(view: View) -> list[str]:
    winds = _whirlwinds(view)
    if not winds:
        when = base.next_check(view, "they form") if view.game.in_setup else base.STILL_TO_ROLL
        return ["yet to form", when]
    return [
        f"x{len(winds)}, block sight",
        *(
            f"{places.tag(id)}: {places.whereabouts(wind)}"
            + (f"; last went {wind.note}." if wind.came_from else ".")
            for id, wind in winds.items()
        ),
        "A touch (z) is a hit of Strength D6 and a throw as far. Autosenses see through them.",
        base.next_check(view, 'each travels 2D6", or ends on a double'),
    ]


def _clear(table: Table) -> None:
    places.take_away(table, _whirlwinds(table))


base.offer(Hazard(ID, "Whirlwinds", _describe, begin, each_turn, _clear, _change))
