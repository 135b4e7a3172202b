"""Geysers erupt somewhere new each turn."""

from collections.abc import Iterator

from tableside.engine.dice import ARTILLERY, MISFIRE
from tableside.engine.messages import say
from tableside.engine.questions import Pick
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.addons.conditions import base, places
from tableside.rules.addons.conditions.base import RULES, Hazard
from tableside.rules.addons.conditions.places import GEYSER, INCH, Step, Template, templates
from tableside.rules.tabletop.blows import hit

ID, RULE = "geysers", "event.geysers"


@RULES.task("geysers")
def each_turn(table: Table) -> None:
    base.require(table, ID)
    figures = table.figures(ID)
    count = table.roll_dice(RULE, say("How many geysers erupt?"), figures["count"], chore=True)
    order = "both distance dice, the hour and the artillery die, such as 3 4 12 m"
    text = f"Place and Strength of {counted(count, 'geyser')}"
    throws = places.throws(table, RULE, text, (*places.SCATTER, ARTILLERY), count, order)
    base.require(table, ID)
    _clear(table)
    strengths, news = {}, {}
    for n, (one, other, hour, strength) in enumerate(throws, 1):
        step, note = Step(one + other, hour), "harmless" if strength == MISFIRE else f"S{strength}"
        geyser = Template(f"Geyser {n}", figures["radius"] * INCH, note=note)
        places.put_template(table, f"{GEYSER}{n}", places.shifted(geyser, step))
        news[f"{GEYSER}{n}"] = where = f"{note}, {step} from the centre"
        if strength != MISFIRE:
            strengths[f"{geyser.name} is {where}"] = strength
    table.log(
        RULE,
        say(
            "Geysers: {strengths} of {number} scalding: {tagged}",
            strengths=len(strengths),
            number=count,
            tagged=places.tagged(news),
        ),
    )
    if strengths:
        table.queue(scald, tuple(strengths), tuple(strengths.values()))


@RULES.task("geysers-scald")
def scald(table: Table, news: tuple[str, ...], strengths: tuple[int, ...]) -> None:
    """One question for all of them, and more only if somebody was caught."""
    text = say('Who is within {radius}" of a geyser?', radius=table.figures(ID)["radius"])
    caught = table.pick_models(RULE, text, notes=news)
    unplaced = caught
    for line, strength in zip(news, strengths, strict=True):
        under = caught
        if len(news) > 1:
            likely = unplaced if line == news[-1] else ()
            under = table.pick(
                Pick(RULE, say("{line}. Who of them?", line=line), options=caught, likely=likely)
            )
            unplaced = tuple(model for model in unplaced if model not in under)
        if under:
            table.log(RULE, f"{len(under)} scalded at S{strength}: {table.names(under)}", under)
            hit(table, under, strength)


def _clear(table: Table) -> None:
    places.take_away(table, templates(table, GEYSER))


def _describe(view: View) -> Iterator[str]:
    figures, last = view.figures(ID), templates(view, GEYSER)
    yield f"were {' '.join(it.note for it in last.values())}" if last else "yet to erupt"
    for id, geyser in last.items():
        yield f"{places.tag(id)} was {geyser.note}, {places.whereabouts(geyser)}."
    yield f'Each hits those within {figures["radius"]}" as it erupts, and is then over.'
    yield base.next_check(view, f"{figures['count']} erupt")


base.offer(Hazard(ID, "Geysers", _describe, each_turn=each_turn, clear=_clear, wet=True))
