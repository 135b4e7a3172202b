"""How often weather and wildlife roll. The add-ons that say "each turn" share this."""

from collections.abc import Callable

from tableside.engine.hooks import Hook, Moment
from tableside.engine.messages import say
from tableside.engine.ruleset import RuleSet, Setting
from tableside.engine.table import Table

RULES = RuleSet("cadence", say("Cadence"), needs=("core",))
CADENCE = RULES.setting(Setting("cadence", say("Hazards roll each"), "round", ("round", "turn")))

EACH_TURN: Hook[Callable[[Table], None]] = Hook()
"""Called whenever "each turn" comes round. It should only queue procedures."""


@RULES.at(Moment.TURN_START, "each-turn", order=-50)
def each_turn(table: Table) -> None:
    if table.setting(CADENCE) == "turn" or not table.clock.done:
        for due in table.hooked(EACH_TURN):
            due(table)
