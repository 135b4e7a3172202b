from tableside.engine.ruleset import RuleSet

RULES = RuleSet("core", "Core")
