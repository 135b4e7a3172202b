"""Templates on the table: where each lies, how that is said, and the map."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import atan2, cos, hypot, pi, sin
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from tableside.engine.dice import HOUR
from tableside.engine.errors import Invalid
from tableside.engine.hooks import FIGURES, THINGS, Hook, Signal, Thing
from tableside.engine.messages import Message, say
from tableside.engine.questions import Form, Roll, YesNo, number, switch
from tableside.engine.ruleset import Action, Setting, Stage
from tableside.engine.state import kind_of
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.addons.conditions.base import RULES
from tableside.rules.core.ground import CHART, USUAL_TABLE, Chart, Marker

RULE = "conditions.places"
INCH = 100
"""Saves hold whole numbers, so places are kept in hundredths of an inch."""
WHIRLWIND, CLOUD, GEYSER = "whirlwind", "cloud", "geyser"

_GLYPHS = {WHIRLWIND: "@", CLOUD: "%", GEYSER: "^"}
_LONGEST = 240
_MOST_TEMPLATES = 99
WIDTH = RULES.setting(
    Setting("table_width", say("Table width (0: usual)"), "0", span=(0, _LONGEST))
)
DEPTH = RULES.setting(
    Setting("table_depth", say("Table depth (0: usual)"), "0", span=(0, _LONGEST))
)

TEMPLATE_GONE: Signal[str] = Hook()
"""A template of this kind was taken off the table."""


class Step(NamedTuple):
    inches: int
    hour: int

    def __str__(self) -> str:
        return f"{self.inches}\" toward {self.hour} o'clock"


@frozen
class Template:
    name: str
    radius: int
    x: int = 0
    y: int = 0
    came_from: tuple[int, ...] = ()
    """Where it lay before its last move."""
    turn: int = 0
    """When it was placed."""
    note: str = ""


@RULES.piece("templates")
@frozen
class Templates:
    placed: dict[str, Template] = Factory(dict)


def table_size(view: View) -> tuple[int, int]:
    usual = view.figures("table-size")
    width, depth = (view.gather(USUAL_TABLE) or [(usual["width"], usual["depth"])])[-1]
    return int(view.setting(WIDTH)) or width, int(view.setting(DEPTH)) or depth


def templates(view: View, kind: str = "") -> dict[str, Template]:
    placed = view.piece(Templates).placed
    return {id: it for id, it in placed.items() if kind_of(id) == kind} if kind else placed


def put_template(table: Table, id: str, template: Template) -> None:
    table.put(Templates(templates(table) | {id: template}))


def take_away(table: Table, ids: Iterable[str]) -> None:
    gone = set(ids)
    table.put(Templates({id: it for id, it in templates(table).items() if id not in gone}))


def lose(table: Table, rule: str, id: str, how: str) -> None:
    """Take a template off for a reason, and let its event see whether it was the last."""
    name = table.name(id)
    take_away(table, [id])
    table.log(rule, f"{name} {how}")
    table.emit(TEMPLATE_GONE, kind_of(id))


def shifted(template: Template, step: Step) -> Template:
    angle, length = step.hour * pi / 6, step.inches * INCH
    x, y = template.x + round(length * sin(angle)), template.y + round(length * cos(angle))
    return evolve(template, x=x, y=y)


def place(table: Table, kind: str, title: str, radius: int, step: Step) -> str:
    if len(templates(table)) >= _MOST_TEMPLATES:
        raise Invalid(
            say(
                "A table can have at most {most_templates} templates.",
                most_templates=_MOST_TEMPLATES,
            )
        )
    id = table.new_id(kind)
    new = Template(f"{title} {id.removeprefix(kind)}", radius * INCH, turn=table.clock.turn)
    put_template(table, id, shifted(new, step))
    return id


def travel(table: Table, id: str, step: Step) -> None:
    old = templates(table)[id]
    put_template(table, id, evolve(shifted(old, step), came_from=(old.x, old.y)))


def _bearing(template: Template) -> Step:
    hour = round(atan2(template.x, template.y) * 6 / pi) % 12 or 12
    return Step(round(hypot(template.x, template.y) / INCH), hour)


def whereabouts(template: Template) -> str:
    step = _bearing(template)
    rough = "" if shifted(evolve(template, x=0, y=0), step) == template else "about "
    return f"{rough}{step} from the centre" if step.inches else f"{rough}at the centre"


def radius_words(template: Template) -> str:
    return f'{template.radius / INCH:g}"'


def tag(id: str) -> str:
    return id[0].upper() + id.removeprefix(kind_of(id))


def tagged(news: Mapping[str, str]) -> str:
    """What became of several templates, for one log line."""
    return "; ".join(f"{tag(id)} {words}" for id, words in news.items())


def throws(
    table: Table, rule: str, text: str, dice: Sequence[str], of: Sequence[str] | int, order: str
) -> list[tuple[int, ...]]:
    """The faces of one throw for each of some things, or of so many throws, in one question."""
    about = () if isinstance(of, int) else tuple(of)
    times = of if isinstance(of, int) else len(of)
    notes = (f"Type {order}{', for each in turn' if times > 1 else ''}.",)
    roll = Roll(
        rule,
        text,
        about,
        notes,
        dice=tuple(dice),
        times=times,
        faces=True,
        each=len(about) > 1,
        chore=True,
    )
    faces = table.roll(roll).faces
    return [faces[n : n + len(dice)] for n in range(0, len(faces), len(dice))]


SCATTER = ("D6", "D6", HOUR)
SCATTER_ORDER = "both distance dice and the hour, such as 3 4 12"


def scatter(table: Table, rule: str, text: str, count: int) -> list[Step]:
    return [
        Step(a + b, hour) for a, b, hour in throws(table, rule, text, SCATTER, count, SCATTER_ORDER)
    ]


@RULES.task("leave-table")
def leave_table(table: Table, rule: str, id: str) -> None:
    """The map is only approximate, so the players have the last word."""
    width, depth = (length * INCH // 2 for length in table_size(table))
    it = templates(table).get(id)
    if it is None or (abs(it.x) <= width and abs(it.y) <= depth):
        return
    text = say("By the map, {name} is past the edge. Has it left the table?", name=it.name)
    if table.confirm(YesNo(RULE, text, (id,))):
        lose(table, rule, id, "leaves the table")
    else:
        x, y = max(-width, min(it.x, width)), max(-depth, min(it.y, depth))
        put_template(table, id, evolve(it, x=x, y=y))
        table.log(RULE, say("{name} stays, at the edge", name=it.name))


def ask_where(table: Table, text: str) -> Step:
    fields = (
        number("inches", say("Inches"), 0, 0, _LONGEST),
        number("hour", say("Hour"), 12, 1, 12),
    )
    form = table.fill_in(
        Form(RULE, say("{text}, from the centre?", text=text), fields=fields, inline=True)
    )
    return Step(int(form["inches"]), int(form["hour"]))


@RULES.task("edit-template")
def edit_template(table: Table, id: str) -> None:
    table.require(RULE, id)
    old = templates(table)[id]
    was = _bearing(old)
    fields = (
        number("inches", say("Inches"), was.inches, 0, _LONGEST),
        number("hour", say("Hour"), was.hour, 1, 12),
        switch("gone", say("Gone"), False),
    )
    text = say("Where is {name}, from the centre?", name=old.name)
    form = table.fill_in(Form(RULE, text, (id,), fields=fields, inline=True))
    step = Step(int(form["inches"]), int(form["hour"]))
    if form["gone"] == "yes":
        lose(table, RULE, id, "is removed by the players")
    elif step != was:
        put_template(table, id, shifted(evolve(old, x=0, y=0, came_from=()), step))
        table.log(RULE, say("{name} is put {step} from the centre", name=old.name, step=step))


@RULES.action(
    Action(
        id="template",
        label=say("Move or remove the template"),
        rule=RULE,
        key="e",
        on=(WHIRLWIND, CLOUD),
        stage=Stage.SETUP | Stage.PLAY,
        weight=0,
        rare=True,
        hint=say("edit"),
    )
)
def edit(table: Table, things: tuple[str, ...]) -> None:
    table.queue(edit_template, things[0])


def edit_or_add(table: Table, ids: Iterable[str], noun: str) -> bool:
    """Queues the editing of one of these, or returns True if the players want another."""
    labels = {id: f"Move or remove {table.name(id)}" for id in ids} | {"add": f"Add {noun}"}
    picked = table.choose(RULE, say("Change what?"), labels)
    if picked != "add":
        table.queue(edit_template, picked)
    return picked == "add"


@RULES.on(THINGS)
def _things(view: View) -> list[Thing]:
    # A geyser is over as soon as it has erupted, and stays only on the map.
    return [Thing(id, it.name) for id, it in templates(view).items() if kind_of(id) != GEYSER]


@RULES.on(FIGURES)
def _figures(view: View, thing: str) -> Iterator[Message]:
    if template := templates(view).get(thing):
        yield str(_bearing(template))


@RULES.on(CHART)
def _chart(view: View) -> Iterator[Chart]:
    markers = tuple(
        Marker(
            tag(id),
            kind_of(id),
            _GLYPHS.get(kind_of(id), "#"),
            (it.x / INCH, it.y / INCH),
            it.radius / INCH,
            (it.came_from[0] / INCH, it.came_from[1] / INCH) if it.came_from else None,
        )
        for id, it in templates(view).items()
    )
    if markers:
        yield Chart(*table_size(view), markers)
