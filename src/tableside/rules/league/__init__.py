"""The tables, figures and pages of leagues and campaigns. No game is played with them."""

from tableside.engine.messages import say
from tableside.engine.ruleset import RuleSet

RULES = RuleSet("league", say("Leagues and campaigns"))
