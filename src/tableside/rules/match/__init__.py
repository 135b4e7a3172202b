"""What lies around a game of any mode: its players, conceding, and the clock's settings."""

from tableside.rules.match import players, timing
from tableside.rules.match.base import RULES

__all__ = ["RULES", "players", "timing"]
