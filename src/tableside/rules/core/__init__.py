"""What every mode shares: profiles, forces, setup, and the players' last word on any value."""

from tableside.rules.core import clock, corrections, setup
from tableside.rules.core.base import RULES

__all__ = ["RULES", "clock", "corrections", "setup"]
