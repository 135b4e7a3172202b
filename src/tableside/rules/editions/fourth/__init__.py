"""What only 4th edition has: target priority, and a battle's terrain rolls, reach and sweeps."""

from tableside.rules.editions.fourth import reach, sweep, terrain
from tableside.rules.editions.fourth.base import RULES

__all__ = ["RULES", "reach", "sweep", "terrain"]
