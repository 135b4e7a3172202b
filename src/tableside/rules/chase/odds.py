"""The odds of a driving test, through to the loss of control that may follow."""

from collections.abc import Callable

from tableside.engine.chances import Chances, certain
from tableside.engine.forecasts import Forecast, SoFar, foresees
from tableside.engine.odds import table_odds, totals
from tableside.engine.questions import Roll
from tableside.engine.view import View
from tableside.rules.chase.base import RULES
from tableside.rules.chase.control import regain_control
from tableside.rules.chase.driving import attempt
from tableside.rules.chase.state import SPINNING, dials_of


@foresees(RULES, attempt)
def _attempting(view: View, so_far: SoFar, *manoeuvre: object) -> Forecast | None:
    step = max(1, view.figures("chase-control")["failure-step"])
    return _tested(so_far, lambda failed_by: _loss(view, failed_by // step))


@foresees(RULES, regain_control)
def _regaining(view: View, so_far: SoFar, vehicle: str) -> Forecast | None:
    spinning = dials_of(view, vehicle).control == SPINNING
    return _tested(so_far, lambda failed_by: certain("spins on") if spinning else _loss(view, 0))


def _loss(view: View, bonus: int) -> Chances[str]:
    return table_odds(view.rulebook.table("loss-of-control"), bonus)


def _tested(so_far: SoFar, failing: Callable[[int], Chances[str]]) -> Forecast | None:
    if not isinstance(roll := so_far.question, Roll):
        return None
    thrown = totals(roll.dice, roll.bonus)
    margins = thrown.read_as(lambda total: max(0, roll.need(0) - total))
    best_first = margins.read_as(int, sorted(margins.weights))
    return Forecast(best_first.then(lambda by: failing(by) if by else certain("passes")))
