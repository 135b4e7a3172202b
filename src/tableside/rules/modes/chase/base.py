from tableside.engine.hooks import Hook, Signal
from tableside.engine.messages import NOTHING, Message, say
from tableside.engine.ruleset import Mark, RuleSet, Until
from tableside.engine.view import View

RULES = RuleSet("chase", say("Chase"), needs=("core",))

UPKEEP, DRIVING, SHOOTING = "upkeep", "driving", "shooting"
STEER, SHOOT = "steer", "shoot"

_LOSS = "chase.loss-of-control"
SKIDDING = RULES.mark(Mark("skidding", _LOSS, say("skidding"), Until.TURN_END))
SLIDING = RULES.mark(Mark("sliding", _LOSS, NOTHING, Until.TURN_END))
ROLLING = RULES.mark(Mark("rolling", _LOSS, say("rolling over"), Until.TURN_END, (STEER, SHOOT)))
BLIND = RULES.mark(Mark("blind", "chase.difficulty", say("driver blind")))
BUSY = RULES.mark(Mark("busy", "chase.difficulty", say("driver busy")))
# Its word comes from the dashboard, so that an empty vehicle does not take it on.
BAILED = RULES.mark(Mark("bailed", "chase.fire", NOTHING))

HITS_THE_GROUND: Signal[str] = Hook()
"""An aircraft has fallen. Damage can cause a fall and a fall does damage, so they meet here."""


def out_of_turn(view: View, vehicle: str, phase: str) -> Message | None:
    if view.clock.actor != vehicle:
        return say("It is not the turn of {vehicle} (chase.round)", vehicle=view.name(vehicle))
    if view.clock.phase != phase:
        return say("That is for the {phase} phase (chase.round)", phase=phase)
    return None
