from tableside.engine.messages import say
from tableside.engine.ruleset import RuleSet

RULES = RuleSet("core", say("Core"))
