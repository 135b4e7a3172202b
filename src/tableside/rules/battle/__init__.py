"""Mode `battle`: armies of units, on the 2nd or the 4th edition rules."""

from tableside.rules.battle import morale, terrain, turn, victory
from tableside.rules.battle.base import RULES

__all__ = ["RULES", "morale", "terrain", "turn", "victory"]
