"""Vehicles in the miniatures game, in either edition: armour, damage, weapons and passengers."""

from tableside.rules.vehicles.base import RULES

__all__ = ["RULES"]
