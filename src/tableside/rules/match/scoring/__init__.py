"""Scoring a skirmish or a battle: victory points, scenarios, routs, and who has won at the end."""

from tableside.rules.match.scoring import endings, headhunting, loot, rout, tallies
from tableside.rules.match.scoring.base import RULES

__all__ = ["RULES", "endings", "headhunting", "loot", "rout", "tallies"]
