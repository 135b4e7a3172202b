"""The modes and add-ons that a new game can have: each id with a line about it, and its title."""

from tableside.rules.catalogue import ADDONS, MODES, TITLES

__all__ = ["ADDONS", "MODES", "TITLES"]
