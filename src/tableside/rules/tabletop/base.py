"""How a mode plays the base game, and the statuses all such modes share."""

from collections.abc import Callable
from typing import NamedTuple

from tableside.engine.hooks import CITED, Hook
from tableside.engine.messages import NOTHING, Labelled, Message, say, say_as
from tableside.engine.ruleset import Mark, RuleSet, Until
from tableside.engine.view import View
from tableside.rules.core.hooks import BANS

RULES = RuleSet("miniatures", say("The base game"), needs=("core",))


class TurnPhase(Labelled):
    """The phases of the modes that play the base game. Each mode has some of them."""

    MOVEMENT = "movement", say_as("phase", "movement")
    SHOOTING = "shooting", say_as("phase", "shooting")
    ASSAULT = "assault", say_as("phase", "assault")
    COMBAT = "combat", say_as("phase", "combat")
    HAND_TO_HAND = "hand-to-hand", say_as("phase", "hand-to-hand")
    RALLY = "rally", say_as("phase", "rally")
    PSYCHIC = "psychic", say_as("phase", "psychic")
    END = "end", say_as("phase", "end")


class Edition(NamedTuple):
    number: int = 4
    base_move: int | None = 6
    """None where each model moves its M."""
    stances: bool = False
    """Models may run, hide and go on overwatch, and a charge doubles the move."""
    combat_phase: TurnPhase = TurnPhase.ASSAULT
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


class Deed(Labelled):
    """What a mark can forbid. A model that cannot HOLD keeps nobody in combat and counts as lost."""

    MOVE = "move", say_as("deed", "move")
    RUN = "run", say_as("deed", "run")
    CHARGE = "charge", say_as("deed", "charge")
    HIDE = "hide", say_as("deed", "hide")
    WATCH = "go on overwatch", say_as("deed", "go on overwatch")
    SHOOT = "shoot", say_as("deed", "shoot")
    FIGHT = "fight", say_as("deed", "fight")
    HOLD = "hold", say_as("deed", "hold")
    BE_ATTACKED = "be attacked", say_as("deed", "be attacked")


ANY_MOVE = (Deed.MOVE, Deed.RUN, Deed.CHARGE)
ANYTHING = (*ANY_MOVE, Deed.HIDE, Deed.WATCH, Deed.SHOOT, Deed.FIGHT)


def _deed(id: str, rule: str, label: Message, *forbids: str) -> Mark:
    return RULES.mark(
        Mark(id, rule, label, Until.OWN_TURN_START, (*forbids, Deed.WATCH), deed=True)
    )


MOVED = _deed("moved", "fourth.move", say("moved"), Deed.MOVE, Deed.RUN)
RAN = _deed("ran", "skirmish.run", say("ran"), *ANY_MOVE, Deed.HIDE)
FIRED = _deed("fired", "fourth.shooting", say("fired"), Deed.SHOOT)
CHARGED = RULES.mark(
    Mark(
        "charged",
        "skirmish.charge",
        say("charged"),
        Until.TURN_END,
        (*ANY_MOVE, Deed.HIDE, Deed.WATCH, Deed.SHOOT),
        deed=True,
    )
)
FELL_SHORT = RULES.mark(
    Mark("fell-short", "skirmish.charge", say("fell short"), Until.TURN_END, ANYTHING)
)
BRACED = RULES.mark(
    Mark("braced", "fourth.shooting", say("no charge"), Until.TURN_END, (Deed.CHARGE,), deed=True)
)
FOUGHT = RULES.mark(Mark("fought", "fourth.combat", say("fought"), Until.TURN_END, deed=True))
HIDDEN = RULES.mark(Mark("hidden", "skirmish.hide", say("hidden")))
OVERWATCH = RULES.mark(
    Mark(
        "overwatch",
        "skirmish.overwatch",
        say("overwatch"),
        Until.OWN_TURN_START,
        (*ANY_MOVE, Deed.WATCH),
    )
)
REACTED = RULES.mark(Mark("reacted", "skirmish.overwatch", NOTHING, Until.PHASE_END))
WAITING = RULES.mark(
    Mark("waiting", "skirmish.overwatch", say("no turn"), Until.TURN_END, ANYTHING, deed=True)
)


def is_standing(view: View, model: str) -> bool:
    return view.barred(model, Deed.HOLD) is None


def standing(view: View, thing: str = "") -> list[str]:
    return [model for model in view.models(thing) if is_standing(view, model)]


def exposed(view: View, thing: str) -> list[str]:
    """The models that an enemy's blows can reach."""
    return [model for model in view.models(thing) if not view.barred(model, Deed.BE_ATTACKED)]


def banned(view: View, model: str, deed: str) -> Message | None:
    """Why a model may not do something, whatever the phase."""
    return view.barred(model, deed) or next(
        filter(None, (ban(view, model, deed) for ban in view.hooked(BANS))), None
    )


def cannot(view: View, model: str, deed: str, phase: str) -> Message | None:
    """Why a model may not do something that belongs to a phase of its own turn."""
    if not view.is_turn_of(model):
        return say("It is not the turn of {side}", side=view.name(view.side_of(model)))
    if view.clock.phase != phase:
        return say("Models {deed} in the {phase} phase", deed=deed, phase=phase)
    return banned(view, model, deed)
