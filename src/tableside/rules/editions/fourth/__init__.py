"""What only 4th edition has: target priority, and a battle's terrain rolls, reach and sweeps."""

from tableside.rules.editions.fourth import priority, reach, sweep, terrain
from tableside.rules.editions.fourth.base import RULES

__all__ = ["RULES", "priority", "reach", "sweep", "terrain"]
