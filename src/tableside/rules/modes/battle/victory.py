"""Victory points, and the ways in which a battle ends."""

from collections.abc import Iterator

from attrs import evolve, frozen

from tableside.engine.errors import Invalid
from tableside.engine.hooks import DUE, HEADLINE, SCORE, Due, Moment
from tableside.engine.messages import (
    Message,
    Text,
    joined,
    plural,
    say,
    say_as,
    verbatim,
)
from tableside.engine.questions import Field, Form, YesNo, choice, number
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import clean_name
from tableside.engine.view import View
from tableside.rules.modes.battle.base import RULES, rounds

VICTORY_POINTS = "victory points"
_ON_POINTS = ("rounds", "points")
_MOST = 99_999


@frozen
class Award:
    side: str
    points: int
    reason: Text


@RULES.piece("victory")
@frozen
class Victory:
    awards: tuple[Award, ...] = ()


@RULES.on(SCORE)
def _awarded(view: View, side: str) -> Iterator[int]:
    yield sum(award.points for award in view.piece(Victory).awards if award.side == side)


def victory_points(view: View, side: str) -> int:
    """Those awarded, with any that other rules give."""
    return sum(view.gather_for(SCORE, side))


def _verdict(view: View) -> tuple[Message, tuple[str, ...]]:
    """In words, and the winner if there is one."""
    scores = view.scores()
    best = tuple(side for side in scores if scores[side] == max(scores.values()))
    highest, *lower = sorted(scores.values(), reverse=True)
    tally = verbatim(str(highest))
    for points in lower:
        tally = say_as("score", "{higher} to {lower}", higher=tally, lower=points)
    if len(best) > 1:
        return say("A draw, {score} on victory points", score=tally), ()
    return say(
        "Victory for {side}, {score} on victory points", side=view.name(best[0]), score=tally
    ), best


def _earned(view: View, side: str) -> Message:
    awards = (award for award in view.piece(Victory).awards if award.side == side)
    return joined(joined((str(award.points), award.reason), " ") for award in awards)


@RULES.action(
    Action(
        id="award",
        label=say("Award victory points"),
        rule="battle.units",
        key="V",
        on=(Kind.SIDE,),
        stage=Stage.PLAY | Stage.OVER,
        weight=0.01,
        rare=True,
        hint=say_as("hint", "VP"),
    )
)
def award(table: Table, things: tuple[str, ...]) -> None:
    sides = {f"{n} {table.name(side)}": side for n, side in enumerate(table.game.sides, 1)}
    likely = next(name for name, side in sides.items() if side == things[0])
    names = {
        id: joined((str(n), table.name(side)), " ") for n, (id, side) in enumerate(sides.items(), 1)
    }
    usual = say_as("reason for victory points", "objective")
    fields = (
        number("points", say("Points"), 1, -_MOST, _MOST)._replace(fresh=True),
        Field("reason", say_as("points are awarded", "For"), usual, fresh=True),
        choice("side", say_as("points are awarded", "To"), names, likely),
    )
    notes = tuple(
        say("{side} so far: {awards}", side=table.name(side), awards=earned)
        for side in table.game.sides
        if (earned := _earned(table, side))
    )
    text = say("Award victory points. A minus takes them back.")
    form = table.fill_in(Form("battle.units", text, things, notes, fields=fields))
    reason = usual if form["reason"] == usual else clean_name(form["reason"], say("The reason"))
    given = Award(sides[form["side"]], int(form["points"]), reason)
    if not given.points:
        raise Invalid(say("Give more or fewer points than 0, or go back with Esc."))
    table.put(Victory((*table.piece(Victory).awards, given)))
    table.tally(VICTORY_POINTS, given.side, given.points)
    text = plural(
        "{side} {points} for {reason}: {count} victory point",
        "{side} {points} for {reason}: {count} victory points",
        victory_points(table, given.side),
        side=table.name(given.side),
        points=f"{given.points:+}",
        reason=given.reason,
    )
    table.log("battle.units", text)
    # Most players count up once the last round is over.
    if (result := table.game.result) and result.cause in _ON_POINTS:
        text, winners = _verdict(table)
        table.change(result=evolve(result, text=text, winners=winners, scores=table.scores()))
        table.log("battle.turn", text)


@RULES.action(
    Action(
        id="end",
        label=say("End the battle on victory points"),
        rule="battle.turn",
        weight=0,
        rare=True,
        final=True,
    )
)
def end_now(table: Table, things: tuple[str, ...]) -> None:
    text = say("End the battle here? {verdict}.", verdict=_verdict(table)[0])
    if table.confirm(YesNo("battle.turn", text, tuple(table.game.sides))):
        table.end_game("battle.turn", *_verdict(table), "points")


@RULES.at(Moment.ROUND_END, "last-round", order=100)
def last_round(table: Table) -> None:
    if table.clock.round >= rounds(table) and not table.game.playing_on:
        text = say(
            "Round {round} was the last. Victory points can still be awarded",
            round=table.clock.round,
        )
        table.log("battle.turn", text)
        table.end_game("battle.turn", *_verdict(table), "rounds")


@RULES.at(Moment.SETTLED, "last-army")
def last_army(table: Table) -> None:
    left = [side for side in table.game.sides if table.models(side)]
    if len(left) > 1 or table.game.playing_on:
        return
    if not left:
        table.end_game("battle.turn", say("No army is left: a draw"), (), "last-army")
    text = say("Victory for {side}, the last army on the table", side=table.name(left[0]))
    table.end_game("battle.turn", text, left, "last-army")


@RULES.on(HEADLINE)
def _headline(view: View, side: str) -> Iterator[Message]:
    if not view.game.in_setup:
        yield say("{points} VP", points=victory_points(view, side))


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    if view.clock.round == rounds(view) and not (view.game.playing_on or view.game.result):
        yield Due("battle.turn", say("This is the last round"))
