"""Fog shortens sight, and thins or thickens from turn to turn."""

from collections.abc import Iterator

from attrs import frozen

from tableside.engine.messages import say
from tableside.engine.questions import Roll
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.addons.conditions import base
from tableside.rules.addons.conditions.base import RULES, Hazard
from tableside.rules.core.hooks import SHOT_STRENGTH, SIGHT
from tableside.rules.tabletop.hooks import AIM_NOTES
from tableside.rules.tabletop.numbers import guns, sight

ID, RULE = "fog", "event.fog"


@RULES.piece("fog")
@frozen
class Fog:
    thick: bool = False


def _level(view: View) -> str:
    return "thick" if view.piece(Fog).thick else "normal"


def _sight(view: View) -> int:
    inches: int = view.figures(ID)[f"{_level(view)}-sight"]
    return inches


def _settle(table: Table, thick: bool, news: str) -> None:
    base.require(table, ID)
    table.put(Fog(thick))
    table.log(RULE, f"{news}: {_level(table)}, {base.sight_words(table, _sight(table))}")


@RULES.task("fog-begin")
def begin(table: Table) -> None:
    base.require(table, ID)
    roll = Roll(RULE, say("Is the fog thick?"), needs=(table.figures(ID)["thick"],), chore=True)
    _settle(table, table.roll(roll).passed, "Fog")


@RULES.task("fog")
def each_turn(table: Table) -> None:
    base.require(table, ID)
    (row,) = table.look_up("fog", say("Does the fog change?"), chore=True)
    thick = table.piece(Fog).thick
    if row.id == "thins" and not thick:
        base.end(table, ID)
        table.log(RULE, say("The fog thins, and is gone for good"))
    elif row.id == "thins" or (row.id == "thickens" and not thick):
        _settle(table, not thick, f"The fog {row.id}")
    else:
        _settle(table, thick, "The fog holds")


def _change(table: Table) -> None:
    levels = {"normal": say("Normal fog"), "thick": say("Thick fog")}
    level = table.choose(
        RULE, say("The fog"), levels, "normal" if table.piece(Fog).thick else "thick"
    )
    _settle(table, level == "thick", "The players set the fog")


@RULES.on(SIGHT)
def _limit(view: View, case: Case) -> Iterator[Term]:
    if base.in_force(view, ID) and not base.anyone_has(view, case.subject, "autosenses"):
        yield Term(
            say("thick fog") if view.piece(Fog).thick else say("fog"), _sight(view), Op.AT_MOST
        )


@RULES.on(SHOT_STRENGTH)
def _lasers(view: View, case: Case) -> Iterator[Term]:
    if view.piece(Fog).thick and case.long_range and case.weapon and "laser" in case.weapon.traits:
        yield Term(say("thick fog"), op=Op.HALF)


@RULES.on(AIM_NOTES)
def _aim(view: View, model: str) -> Iterator[str]:
    for gun in guns(view, model) if view.piece(Fog).thick else ():
        short, limit = gun.short_range or (gun.range or 0) / 2, sight(view, model)
        if "laser" in gun.traits and (limit is None or limit.value > short):
            where = f'beyond {short:g}" (long range)' if short else "at long range"
            yield f"Thick fog: {gun.name} {where} has half Strength and half penetration."


def _describe(view: View) -> Iterator[str]:
    yield f"{_level(view)}, {base.sight_words(view, _sight(view))}"
    if base.has_miniatures(view):
        yield "Autosenses see through it."
        if view.piece(Fog).thick:
            yield "Lasers at long range have half Strength and half penetration."
    yield base.next_check(view, "it thins, holds or thickens")


base.offer(
    Hazard(
        ID,
        "Fog",
        _describe,
        begin,
        each_turn,
        lambda table: table.put(Fog()),
        _change,
        wet=True,
        needs_miniatures=False,
    )
)
