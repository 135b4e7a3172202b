"""Chances in few words."""

from fractions import Fraction
from itertools import accumulate

from tableside.engine.chances import Chances, average, evenly, percent, successes
from tableside.engine.dice import ARTILLERY, HOUR, MISFIRE, faces_of
from tableside.engine.forecasts import Forecast, forecast
from tableside.engine.messages import say
from tableside.engine.odds import bands, pool_of, totals
from tableside.engine.questions import Roll
from tableside.engine.rulebook import DiceTable
from tableside.engine.view import View
from tableside.rules.pages import band

_MOST_LISTED = 4


def roll_odds(roll: Roll) -> str:
    """Of a roll that has no table."""
    if roll.needs:
        pool = pool_of(roll)
        chances = "/".join(dict.fromkeys(percent(chance) for _, chance in pool))
        if roll.times == 1:
            return chances
        return f"{chances} each, expect {_figure(sum(tries * chance for tries, chance in pool))}"
    if ARTILLERY in roll.dice:
        return f"misfire {percent(evenly(faces_of(ARTILLERY))[MISFIRE])}"
    if roll.faces or HOUR in roll.dice:
        sides = dict.fromkeys(len(faces_of(die)) for die in roll.dice)
        return f"{'/'.join(percent(1, n) for n in sides)} a face"
    mean = roll.bonus + sum(roll.dice.count(d) * average(totals((d,))) for d in set(roll.dice))
    return f"expect {_figure(mean)}{' each' if roll.times > 1 else ''}"


def table_legend(table: DiceTable, roll: Roll) -> str:
    """The rows that this roll can reach."""
    odds = bands(table, totals(roll.dice, roll.bonus))
    return "  ".join(
        f"{band(row)} {row.id} {percent(odds.weights[row.low], odds.total)}"
        for row in table.rows
        if row.low in odds.weights
    )


def outlook(view: View) -> str:
    """Where the open question will lead in the end, or failing that, how many of a pool pass."""
    found, roll = forecast(view), view.game.question
    if found is None and isinstance(roll, Roll) and roll.needs and roll.times > 1 and not roll.each:
        found = Forecast(successes(pool_of(roll)), counts=say("passing"))
    if found is None:
        return ""
    return f"{found.about}: {_outcomes(found)}" if found.about else _outcomes(found)


def _outcomes(found: Forecast) -> str:
    odds = found.chances
    if found.counts:
        return _counts(odds, found.counts)
    if found.among > 1:
        each = (f"{_figure(found.among * odds[it])} {it}" for it in odds.weights)
        return f"expect {', '.join(each)}"
    return ", ".join(f"{it} {percent(weight, odds.total)}" for it, weight in odds.weights.items())


def _counts(odds: Chances[int], what: str) -> str:
    counts = sorted(odds.weights)
    if len(counts) <= _MOST_LISTED:
        each = (f"{n}: {percent(odds.weights[n], odds.total)}" for n in counts)
        return f"{what} {', '.join(each)}"
    # Leave out the least likely twentieth at each end.
    tail = odds.total // 20
    below = dict(zip(counts, accumulate(map(odds.weights.__getitem__, counts)), strict=True))
    low = next(n for n in counts if below[n] > tail)
    high = next(n for n in counts if below[n] >= odds.total - tail)
    within = percent(below[high] - below[low] + odds.weights[low], odds.total)
    span = f"{low} to {high}" if low < high else str(low)
    if (low, high) == (counts[0], counts[-1]):
        return f"{span} {what}, expect {_figure(average(odds))}"
    return f"{span} {what} {within}, expect {_figure(average(odds))}"


def _figure(value: Fraction | int) -> str:
    return f"{float(value):.1f}".removesuffix(".0")
