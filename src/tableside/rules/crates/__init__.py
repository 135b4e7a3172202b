"""Add-on `crates`: ammunition that explodes or smokes when it is shot."""

from tableside.rules.crates import blasts, carrying, odds, piles
from tableside.rules.crates.base import RULES

__all__ = ["RULES", "blasts", "carrying", "odds", "piles"]
