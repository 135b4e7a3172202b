from tableside.engine.ruleset import Mark, RuleSet, Until
from tableside.rules.tabletop.base import (
    ANY_MOVE,
    CHARGE,
    FIGHT,
    HIDE,
    HOLD,
    RUN,
    SHOOT,
    WATCH,
)

RULES = RuleSet("skirmish", "Forgotten Heroes", needs=("miniatures",))

COMBAT, END = "combat", "end"

DOWN = RULES.mark(
    Mark("down", "skirmish.injury", "down", forbids=(RUN, CHARGE, HIDE, WATCH, SHOOT, FIGHT, HOLD))
)
FLESH_WOUNDS = RULES.mark(Mark("flesh", "skirmish.injury", "flesh", counts=True))
FLEEING = RULES.mark(
    Mark("fleeing", "skirmish.flee", "fleeing", forbids=(*ANY_MOVE, HIDE, WATCH, SHOOT))
)
IN_COVER = RULES.mark(Mark("in-cover", "skirmish.flee", "in cover"))
BOLTED = RULES.mark(Mark("bolted", "skirmish.flee", "bolted", Until.PHASE_END, deed=True))
"""It failed a test in its own movement phase. Unlike FLED, that does not end the charges."""
FLED = RULES.mark(Mark("fled", "skirmish.flee", "fled", Until.PHASE_END, deed=True))
