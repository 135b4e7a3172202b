"""The rule set that is in every game."""

from tableside.engine.messages import say
from tableside.engine.ruleset import RuleSet

RULES = RuleSet("core", say("Core"))
