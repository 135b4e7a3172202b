"""The 2nd edition rules. Its duel and stupidity also serve the add-ons in any edition."""

from tableside.rules.second import combat, odds, psychic, stupidity
from tableside.rules.second.base import RULES

__all__ = ["RULES", "combat", "odds", "psychic", "stupidity"]
