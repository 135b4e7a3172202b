"""Victory points, and the ways in which a battle ends."""

from collections.abc import Iterator

from attrs import evolve, frozen

from tableside.engine.errors import Invalid
from tableside.engine.hooks import DUE, HEADLINE, Due, Moment
from tableside.engine.messages import Message, say
from tableside.engine.questions import Field, Form, YesNo, choice, number
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import clean_name, counted
from tableside.engine.view import View
from tableside.rules.modes.battle.base import RULES, rounds

VICTORY_POINTS = "victory points"
_ON_POINTS = ("rounds", "points")
_MOST = 99_999


@frozen
class Award:
    side: str
    points: int
    reason: str


@RULES.piece("victory")
@frozen
class Victory:
    awards: tuple[Award, ...] = ()


def victory_points(view: View, side: str) -> int:
    return sum(award.points for award in view.piece(Victory).awards if award.side == side)


def _verdict(view: View) -> tuple[str, tuple[str, ...]]:
    """In words, and the winner if there is one."""
    scores = {side: victory_points(view, side) for side in view.game.sides}
    best = tuple(side for side in scores if scores[side] == max(scores.values()))
    tally = " to ".join(map(str, sorted(scores.values(), reverse=True)))
    if len(best) > 1:
        return f"A draw, {tally} on victory points", ()
    return f"Victory for {view.name(best[0])}, {tally} on victory points", best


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
        hint=say("VP"),
    )
)
def award(table: Table, things: tuple[str, ...]) -> None:
    sides = {f"{n} {table.name(side)}": side for n, side in enumerate(table.game.sides, 1)}
    likely = next(name for name, side in sides.items() if side == things[0])
    fields = (
        number("points", say("Points"), 1, -_MOST, _MOST)._replace(fresh=True),
        Field("reason", say("For"), "objective", fresh=True),
        choice("side", say("To"), list(sides), likely),
    )
    notes = tuple(
        f"{table.name(side)} so far: {', '.join(earned)}"
        for side in table.game.sides
        if (
            earned := [
                f"{a.points} {a.reason}" for a in table.piece(Victory).awards if a.side == side
            ]
        )
    )
    text = say("Award victory points. A minus takes them back.")
    form = table.fill_in(Form("battle.units", text, things, notes, fields=fields))
    given = Award(
        sides[form["side"]], int(form["points"]), clean_name(form["reason"], say("The reason"))
    )
    if not given.points:
        raise Invalid(say("Give more or fewer points than 0, or go back with Esc."))
    table.put(Victory((*table.piece(Victory).awards, given)))
    table.tally(VICTORY_POINTS, given.side, given.points)
    total = counted(victory_points(table, given.side), "victory point")
    table.log(
        "battle.units",
        say(
            "{side} {points} for {reason}: {total}",
            side=table.name(given.side),
            points=f"{given.points:+}",
            reason=given.reason,
            total=total,
        ),
    )
    # Most players count up once the last round is over.
    if (result := table.game.result) and result.cause in _ON_POINTS:
        text, winners = _verdict(table)
        table.change(result=evolve(result, text=text, winners=winners))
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
    if table.confirm(
        YesNo("battle.turn", say("End the battle here? {verdict}.", verdict=_verdict(table)[0]))
    ):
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
    text = say("Victory for {left}, the last army on the table", left=table.name(left[0]))
    table.end_game("battle.turn", text, left, "last-army")


@RULES.on(HEADLINE)
def _headline(view: View, side: str) -> Iterator[Message]:
    if not view.game.in_setup:
        yield say("{victory_points} VP", victory_points=victory_points(view, side))


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    if view.clock.round == rounds(view) and not (view.game.playing_on or view.game.result):
        yield Due("battle.turn", say("This is the last round"))
