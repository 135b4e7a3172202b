"""Templates on the table. The weather shares them with house hazards."""

from tableside.rules.addons.places import asking
from tableside.rules.addons.places.templates import RULES

__all__ = ["RULES", "asking"]
