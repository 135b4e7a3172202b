"""Spotting and alerts. Each siren lengthens every distance, so one alert can lead to the next."""

from collections.abc import Iterable, Iterator

from attrs import Factory, evolve, frozen

from tableside.engine.messages import Message, say
from tableside.engine.questions import Field, Form, Pick, Roll, number
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Case, Sum, Term
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.hooks import BANS, CAUGHT_IN_BLAST, SPOTTING
from tableside.rules.core.stats import ask_for_stats
from tableside.rules.modes.raid.base import (
    ACTIVE,
    ALERTED,
    BRUTES,
    FLEEING,
    JUST_ALERTED,
    RAIDERS,
    RULES,
    heads_of,
    is_brute,
    is_unaware,
    note,
    squads,
)
from tableside.rules.modes.raid.sirens import change_sirens, sirens
from tableside.rules.modes.raid.tools import left
from tableside.rules.tabletop import numbers
from tableside.rules.tabletop.base import Deed, TurnPhase, standing
from tableside.rules.tabletop.hooks import HAVE_MOVED

_MOST_SIRENS = 999


@RULES.piece("raid-watch")
@frozen
class Watch:
    clear: dict[str, int] = Factory(dict)
    """By squad: the distance that it was last asked about. Missing once somebody has moved."""
    fooled: dict[str, str] = Factory(dict)
    """By squad: the phase in which the disguises fooled it."""


@RULES.on(SPOTTING)
def _sirens_sharpen_eyes(view: View, case: Case) -> Iterator[Term]:
    if is_brute(view, case.subject):
        yield Term(say("sirens"), sirens(view))


def spotting_sum(view: View, squad: str) -> Sum | None:
    """That of its keenest model. None while no Initiative is known."""
    sums = []
    for model in view.models(squad):
        found, limit = numbers.spotting(view, model), numbers.sight(view, model)
        if found and limit and limit.value < found.value:
            found = Sum(limit.value, (*found.parts, *limit.parts))
        if found:
            sums.append(found)
    return max(sums, key=lambda found: found.value, default=None)


def spotting_distance(view: View, squad: str) -> int:
    found = spotting_sum(view, squad)
    return found.value if found else 0


def _this_phase(view: View) -> str:
    return f"{view.clock.turn} {view.clock.phase}"


def is_looking(view: View, squad: str) -> bool:
    fooled = left(view, "disguises") and view.piece(Watch).fooled.get(squad) == _this_phase(view)
    return is_unaware(view, squad) and not fooled


def unsure(view: View) -> list[str]:
    """The squads that could have the raiders in range, for all that we have been told."""
    clear = view.piece(Watch).clear
    return [
        squad
        for squad in squads(view)
        if is_unaware(view, squad) and spotting_distance(view, squad) > clear.get(squad, -1)
    ]


def rule_out(table: Table, asked: Iterable[str]) -> None:
    watch = table.piece(Watch)
    clear = watch.clear | {squad: spotting_distance(table, squad) for squad in asked}
    table.put(evolve(watch, clear=clear))


def doubt(table: Table, moved: Iterable[str]) -> None:
    """Have these squads asked about again."""
    watch, gone = table.piece(Watch), set(moved)
    table.put(evolve(watch, clear={id: n for id, n in watch.clear.items() if id not in gone}))


@RULES.on(HAVE_MOVED)
def _brutes_have_moved(table: Table, models: tuple[str, ...]) -> None:
    if moved := heads_of(table, models, BRUTES):
        doubt(table, moved)


def raiders_have_moved(table: Table) -> None:
    fooled = table.piece(Watch).fooled
    table.put(Watch({}, {id: at for id, at in fooled.items() if at == _this_phase(table)}))


def fooled_earlier(view: View) -> list[str]:
    return [id for id, at in view.piece(Watch).fooled.items() if at != _this_phase(view)]


@RULES.task("look-around")
def look_around(table: Table) -> None:
    asked = unsure(table)
    looking = tuple(squad for squad in asked if is_looking(table, squad))
    picked: tuple[str, ...] = ()
    if looking and table.models(RAIDERS):
        first, *others = {numbers.inches(spotting_sum(table, squad)) for squad in looking}
        within = "their spotting distance" if others or "?" in first else first
        text = say("Which squads have a raider within {within}?", within=within)
        likely = tuple(squad for squad in looking if squad in table.piece(Watch).fooled)
        picked = table.pick(Pick("raid.spot", text, options=looking, likely=likely, seldom=True))
    rule_out(table, asked)
    watch = table.piece(Watch)
    fooled = {id: at for id, at in watch.fooled.items() if id not in looking}
    table.put(evolve(watch, fooled=fooled))
    if picked:
        table.queue(spot, picked)


@RULES.task("spot")
def spot(table: Table, near: tuple[str, ...]) -> None:
    """These squads have a raider within their spotting distance."""
    ask_for_stats(table, (model for squad in near for model in table.models(squad)), "I")
    near = tuple(squad for squad in near if table.models(squad) and not table.has(squad, ALERTED))
    if near and left(table, "disguises"):
        near = _see_through_disguises(table, near)
    for squad in near:
        if table.clock.phase == TurnPhase.MOVEMENT:
            note(table, "spotted", squad)
        alert(table, squad, "spots the raiders")


def _see_through_disguises(table: Table, near: tuple[str, ...]) -> tuple[str, ...]:
    roll = Roll(
        "tool.disguises",
        say("Do the disguises fool {near}?", near=table.names(near)),
        near,
        (say("A roll over its spotting distance does, and so does a 6."),),
        times=len(near),
        needs=tuple(min(6, spotting_distance(table, squad) + 1) for squad in near),
        each=len(near) > 1,
        mark_passes=True,
        side=RAIDERS,
    )
    fooled = [squad for squad, ok in zip(near, table.roll(roll).passes, strict=True) if ok]
    watch = table.piece(Watch)
    table.put(evolve(watch, fooled=watch.fooled | dict.fromkeys(fooled, _this_phase(table))))
    table.log(
        "tool.disguises", say("The disguises fool {fooled}", fooled=table.names(fooled)), near
    )
    return tuple(squad for squad in near if squad not in fooled)


def wake(table: Table, squad: str) -> bool:
    """Alert a squad. Returns whether that is worth a siren."""
    if table.has(squad, ALERTED) or not standing(table, squad):
        return False
    table.unmark(squad, ACTIVE)
    table.mark(squad, ALERTED)
    table.mark(squad, JUST_ALERTED)
    if table.has(squad, FLEEING):
        table.log(
            "raid.fleeing",
            say("{squad} is alerted, but flees: no siren", squad=table.name(squad)),
            [squad],
        )
    return not table.has(squad, FLEEING)


def alert(table: Table, squad: str, how: str) -> None:
    if wake(table, squad):
        sound(table, "raid.spot", f"{table.name(squad)} {how}", squad)


def sound(table: Table, rule: str, cause: str, *about: str) -> None:
    """One more siren, and the question that it raises."""
    change_sirens(table, rule, 1, cause, *about)
    table.queue(look_around)


@RULES.on(CAUGHT_IN_BLAST)
def _caught(table: Table, models: tuple[str, ...]) -> None:
    if caught := heads_of(table, models, BRUTES):
        table.queue(alert_survivors, caught, "survives a blast")


@RULES.task("alert-survivors")
def alert_survivors(table: Table, attacked: tuple[str, ...], how: str) -> None:
    for squad in attacked:
        alert(table, squad, how)


@RULES.on(BANS)
def _half_asleep(view: View, model: str, deed: str) -> Message | None:
    if deed not in (Deed.MOVE, Deed.SHOOT, Deed.CHARGE) or not is_brute(view, model):
        return None
    name = view.name(view.head_of(model))
    if not view.has(model, ALERTED):
        return say("{name} is not alerted (raid.control)", name=name)
    if view.has(model, JUST_ALERTED):
        return say("{name} acts from the start of its next turn (raid.spot)", name=name)
    return None


def _why_no_spot(view: View, thing: str) -> Message | None:
    squad = view.head_of(thing)
    if not is_brute(view, squad):
        return say("Only brute squads spot")
    if not standing(view, squad):
        return say("{squad} is out", squad=view.name(squad))
    if not is_unaware(view, squad):
        return (
            f"{view.name(squad)} is {'already alerted' if view.has(squad, ALERTED) else 'fleeing'}"
        )
    if not is_looking(view, squad):
        return say("{squad} was fooled in this phase (tool.disguises)", squad=view.name(squad))
    return None


@RULES.action(
    Action(
        id="spots",
        label=say("Spots the raiders"),
        rule="raid.spot",
        key="!",
        on=(Kind.UNIT, Kind.MODEL),
        many=True,
        why_not=_why_no_spot,
        weight=0.002,
        rare=True,
        hint=say("spots them"),
    )
)
def report_spot(table: Table, things: tuple[str, ...]) -> None:
    table.queue(spot, heads_of(table, things, BRUTES))


@RULES.action(
    Action(
        id="sirens",
        label=say("Correct the sirens"),
        rule="raid.sirens",
        key="+",
        weight=0,
        rare=True,
        final=True,
    )
)
def correct_sirens(table: Table, things: tuple[str, ...]) -> None:
    fields = (
        number("sirens", say("Sirens"), sirens(table), 0, _MOST_SIRENS),
        Field("why", say("Why")),
    )
    form = table.fill_in(Form("raid.sirens", say("How many sirens are there?"), fields=fields))
    if by := int(form["sirens"]) - sirens(table):
        change_sirens(table, "raid.sirens", by, form["why"] or "Corrected by the players")
        table.queue(look_around)
