"""Mode `chase`: vehicles, crashes and fires for a role-playing game, run by its referee."""

from tableside.rules.modes.chase import (
    crashes,
    dashboard,
    driving,
    editing,
    gaps,
    garage,
    odds,
    seats,
    shooting,
    turn,
)
from tableside.rules.modes.chase.base import RULES

__all__ = [
    "RULES",
    "crashes",
    "dashboard",
    "driving",
    "editing",
    "gaps",
    "garage",
    "odds",
    "seats",
    "shooting",
    "turn",
]
