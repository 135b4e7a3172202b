"""How a mode plays the base game, and the statuses all such modes share."""

from collections.abc import Callable
from typing import NamedTuple

from tableside.engine.hooks import CITED, Hook
from tableside.engine.ruleset import Mark, RuleSet, Until
from tableside.engine.view import View
from tableside.rules.core.hooks import BANS

RULES = RuleSet("miniatures", "The base game", needs=("core",))

MOVEMENT, SHOOTING = "movement", "shooting"


class Edition(NamedTuple):
    number: int = 4
    base_move: int | None = 6
    """None where each model moves its M."""
    stances: bool = False
    """Models may run, hide and go on overwatch, and a charge doubles the move."""
    combat_phase: str = "assault"
    move_rule: str = "fourth.move"
    run_rule: str = "fourth.move"
    charge_rule: str = "fourth.move"
    order_rule: str = "skirmish.overwatch"
    """What says that overwatch is declared before any move."""
    shoot_rule: str = "fourth.shooting"
    template_rule: str = ""
    """What says how a template is laid, where the rule for shooting does not."""
    combat_rule: str = "fourth.combat"


EDITION_PLAYED: Hook[Callable[[View], Edition]] = Hook()


def edition_of(view: View) -> Edition:
    return view.hooked(EDITION_PLAYED)[-1](view)


@RULES.on(CITED)
def _cited(view: View) -> list[tuple[str, str]]:
    rules = edition_of(view)
    return [
        ("fourth.move", rules.move_rule),
        ("skirmish.run", rules.run_rule),
        ("skirmish.charge", rules.charge_rule),
        ("fourth.shooting", rules.shoot_rule),
        ("fourth.combat", rules.combat_rule),
        ("skirmish.move-order", rules.order_rule),
    ]


# What a mark can forbid. A model that cannot HOLD keeps nobody in combat and counts as lost.
MOVE, RUN, CHARGE, HIDE, WATCH = "move", "run", "charge", "hide", "go on overwatch"
SHOOT, FIGHT, HOLD = "shoot", "fight", "hold"
BE_ATTACKED = "be attacked"
ANY_MOVE = (MOVE, RUN, CHARGE)
ANYTHING = (*ANY_MOVE, HIDE, WATCH, SHOOT, FIGHT)


def _deed(id: str, rule: str, label: str, *forbids: str) -> Mark:
    return RULES.mark(Mark(id, rule, label, Until.OWN_TURN_START, (*forbids, WATCH), deed=True))


MOVED = _deed("moved", "fourth.move", "moved", MOVE, RUN)
RAN = _deed("ran", "skirmish.run", "ran", *ANY_MOVE, HIDE)
FIRED = _deed("fired", "fourth.shooting", "fired", SHOOT)
CHARGED = RULES.mark(
    Mark("charged", "skirmish.charge", "charged", Until.TURN_END, (*ANY_MOVE, HIDE, WATCH, SHOOT),
         deed=True)
)  # fmt: skip
FELL_SHORT = RULES.mark(
    Mark("fell-short", "skirmish.charge", "fell short", Until.TURN_END, ANYTHING)
)
BRACED = RULES.mark(
    Mark("braced", "fourth.shooting", "no charge", Until.TURN_END, (CHARGE,), deed=True)
)
FOUGHT = RULES.mark(Mark("fought", "fourth.combat", "fought", Until.TURN_END, deed=True))
HIDDEN = RULES.mark(Mark("hidden", "skirmish.hide", "hidden"))
OVERWATCH = RULES.mark(
    Mark("overwatch", "skirmish.overwatch", "overwatch", Until.OWN_TURN_START, (*ANY_MOVE, WATCH))
)
REACTED = RULES.mark(Mark("reacted", "skirmish.overwatch", "", Until.PHASE_END))
WAITING = RULES.mark(
    Mark("waiting", "skirmish.overwatch", "no turn", Until.TURN_END, ANYTHING, deed=True)
)


def is_standing(view: View, model: str) -> bool:
    return view.barred(model, HOLD) is None


def standing(view: View, thing: str = "") -> list[str]:
    return [model for model in view.models(thing) if is_standing(view, model)]


def exposed(view: View, thing: str) -> list[str]:
    """The models that an enemy's blows can reach."""
    return [model for model in view.models(thing) if not view.barred(model, BE_ATTACKED)]


def banned(view: View, model: str, deed: str) -> str | None:
    """Why a model may not do something, whatever the phase."""
    return view.barred(model, deed) or next(
        filter(None, (ban(view, model, deed) for ban in view.hooked(BANS))), None
    )


def cannot(view: View, model: str, deed: str, phase: str) -> str | None:
    """Why a model may not do something that belongs to a phase of its own turn."""
    if not view.is_turn_of(model):
        return f"It is not the turn of {view.name(view.side_of(model))}"
    if view.clock.phase != phase:
        return f"Models {deed} in the {phase} phase"
    return banned(view, model, deed)
