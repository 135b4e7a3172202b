"""Blind clouds: how they change each round, and what they do to those inside."""

from collections.abc import Iterator

from attrs import evolve

from tableside.engine.dice import HOUR
from tableside.engine.hooks import PANELS, Moment, Panel
from tableside.engine.messages import say
from tableside.engine.questions import Pick
from tableside.engine.ruleset import Action, Mark
from tableside.engine.state import Kind
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.addons.conditions import places
from tableside.rules.addons.conditions.base import RULES
from tableside.rules.addons.conditions.places import CLOUD, TEMPLATE_GONE, Step, Template, templates
from tableside.rules.core.hooks import MOVE, SIGHT, STAT, WIND
from tableside.rules.tabletop.base import OVERWATCH, Deed
from tableside.rules.tabletop.hooks import ABOUT_TO_MOVE, AIM_NOTES, HAVE_MOVED
from tableside.rules.tabletop.moving import who

RULE = "second.blind"
_BLIND, _FADING = "Blind cloud", "fading"

INSIDE = RULES.mark(
    Mark(
        "in-cloud", RULE, say("in a cloud"), forbids=(Deed.RUN, Deed.CHARGE, Deed.SHOOT, Deed.WATCH)
    )
)


def clouds(view: View, title: str = "") -> dict[str, Template]:
    return {id: it for id, it in templates(view, CLOUD).items() if it.name.startswith(title)}


def add_clouds(table: Table, rule: str, title: str, steps: list[Step]) -> None:
    radius = table.figures("blind")["radius"]
    news = {
        places.place(table, CLOUD, title, radius, step): f"{step} from the centre" for step in steps
    }
    table.log(rule, f"{counted(len(news), f'new {title.lower()}')}: {places.tagged(news)}")
    _settle(table, rule, "lies", news)


def _settle(table: Table, rule: str, verb: str, news: dict[str, str]) -> None:
    for id in news:
        table.queue(places.leave_table, rule, id)
    table.queue(who_is_inside, tuple(f"{table.name(id)} {verb} {news[id]}" for id in news))


@RULES.task("place-blind-cloud")
def place_blind_cloud(table: Table) -> None:
    add_clouds(table, RULE, _BLIND, [places.ask_where(table, "Where is the cloud")])


@RULES.at(Moment.ROUND_START, "clouds-change")
def clouds_change(table: Table) -> None:
    ids = tuple(clouds(table))
    if not ids:
        return
    text = "What becomes of the cloud" + "s" * (len(ids) > 1) + "?"
    rows = table.look_up("blind", text, about=ids, times=len(ids), each=len(ids) > 1, chore=True)
    fates = {id: row.id for id, row in zip(ids, rows, strict=True) if id in clouds(table)}
    for id, fate in fates.items():
        cloud = evolve(clouds(table)[id], came_from=())
        if fate == "fades":
            cloud = evolve(cloud, note=_FADING)
        elif fate == "shrinks":
            cloud = evolve(cloud, radius=max(1, cloud.radius // 2))
        places.put_template(table, id, cloud)
    table.log(RULE, say("Clouds: {tagged}", tagged=places.tagged(fates)))
    if drifting := tuple(id for id, fate in fates.items() if fate == "drifts"):
        table.queue(drift, drifting)
    elif "shrinks" in fates.values() and table.marked(INSIDE):
        table.queue(who_is_inside)


@RULES.task("drift")
def drift(table: Table, ids: tuple[str, ...]) -> None:
    ids = tuple(id for id in ids if id in clouds(table))
    text, order = f"Drift of {table.names(ids)}", "the inches and the hour, such as 3 12"
    throws = places.throws(table, RULE, text, ("D6", HOUR), ids, order)
    steps = {id: Step(*faces) for id, faces in zip(ids, throws, strict=True)}
    for id, step in steps.items():
        places.travel(table, id, step)
    if moves := {id: str(step) for id, step in steps.items()}:
        table.log(RULE, say("Drift: {tagged}", tagged=places.tagged(moves)))
        _settle(table, RULE, "drifts", moves)


@RULES.task("who-is-inside")
def who_is_inside(table: Table, notes: tuple[str, ...] = ()) -> None:
    if not clouds(table) or table.game.in_setup:
        return
    before = tuple(table.marked(INSIDE))
    question = Pick(
        RULE,
        say("Who is inside a cloud now?"),
        notes=notes,
        likely=before,
        options=tuple(table.models()),
    )
    now = table.pick_or_drop(question)
    _leave(table, tuple(model for model in before if model not in now))
    _enter(table, tuple(model for model in now if model not in before))


def _enter(table: Table, models: tuple[str, ...]) -> None:
    if models:
        table.mark(models, INSIDE)
        table.unmark(models, OVERWATCH)
        table.log(RULE, say("In a cloud: {models}", models=table.names(models)), models)


def _leave(table: Table, models: tuple[str, ...]) -> None:
    if models:
        table.unmark(models, INSIDE)
        table.log(RULE, say("Out of the cloud: {models}", models=table.names(models)), models)


@RULES.action(
    Action(
        id="cloud",
        label=say("Into or out of a cloud"),
        rule=RULE,
        key="z",
        on=(Kind.MODEL,),
        many=True,
        exists=lambda view: bool(clouds(view)),
        weight=0.01,
        rare=True,
        hint=say("cloud"),
    )
)
def in_or_out(table: Table, models: tuple[str, ...]) -> None:
    (_leave if all(table.has(model, INSIDE) for model in models) else _enter)(table, models)


@RULES.at(Moment.ROUND_END, "clouds-fade")
def clouds_fade(table: Table) -> None:
    _disperse(table, [id for id, it in clouds(table).items() if it.note == _FADING], "is gone")


@RULES.on(WIND)
def _wind(table: Table, turn: int) -> None:
    _disperse(table, [id for id, it in clouds(table).items() if it.turn < turn], "blows away")


def _disperse(table: Table, ids: list[str], how: str) -> None:
    for id in ids:
        places.lose(table, RULE, id, how)
    if ids and table.marked(INSIDE):
        table.queue(who_is_inside)


def clear_air(table: Table) -> None:
    if not clouds(table):
        table.unmark([*table.game.marks], INSIDE)


@RULES.on(TEMPLATE_GONE)
def _gone(table: Table, kind: str) -> None:
    clear_air(table)


@RULES.on(MOVE)
@RULES.on(STAT["WS"])
def _halved(view: View, case: Case) -> Iterator[Term]:
    if view.has(case.subject, INSIDE):
        yield Term(say("in a cloud"), op=Op.HALF)


@RULES.on(SIGHT)
def _sight(view: View, case: Case) -> Iterator[Term]:
    if view.has(case.subject, INSIDE):
        yield Term(say("in a cloud"), 0, Op.AT_MOST)


@RULES.on(AIM_NOTES)
def _aim(view: View, model: str) -> Iterator[str]:
    if clouds(view):
        yield "Nobody sees into or through a cloud (second.blind)."


@RULES.on(ABOUT_TO_MOVE)
def _about_to_move(table: Table, models: tuple[str, ...]) -> None:
    if lost := tuple(model for model in models if table.has(model, INSIDE)):
        table.queue(grope, lost)


@RULES.task("grope")
def grope(table: Table, models: tuple[str, ...]) -> None:
    text = f"Which way in the cloud: {who(table, models)}"
    hours = places.throws(table, RULE, text, (HOUR,), models, "the hour")
    ways = (f"{table.name(m)} toward {h} o'clock" for m, (h,) in zip(models, hours, strict=True))
    table.log(RULE, f"Lost in the cloud: {', '.join(ways)}", models)


@RULES.on(HAVE_MOVED)
def _have_moved(table: Table, models: tuple[str, ...]) -> None:
    if lost := tuple(model for model in models if table.has(model, INSIDE)):
        table.queue(emerge, lost)


@RULES.task("emerge")
def emerge(table: Table, models: tuple[str, ...]) -> None:
    inside = tuple(model for model in models if table.has(model, INSIDE))
    _leave(table, table.pick(Pick(RULE, say("Who comes out of the cloud?"), options=inside)))


def describe_clouds(view: View, title: str) -> list[str]:
    own = clouds(view, title)
    fading = sum(cloud.note == _FADING for cloud in own.values())
    lines = [f"x{len(own)}, " + (f"{fading} fading" if fading else "block sight")]
    for id, cloud in own.items():
        fate = ", gone as the round ends" if cloud.note == _FADING else ""
        size = places.radius_words(cloud)
        lines.append(f"{places.tag(id)}: {places.whereabouts(cloud)}, radius {size}{fate}.")
    return [
        *lines,
        "They block all sight. Inside (z): half WS, and half a move in a random direction.",
        f"Next, as round {view.clock.round + 1} starts: each fades, stays, shrinks or drifts.",
    ]


@RULES.on(PANELS)
def _panel(view: View) -> Iterator[Panel]:
    if clouds(view, _BLIND):
        summary, *lines = describe_clouds(view, _BLIND)
        yield Panel(RULE, say("Blind"), summary, tuple(lines))
