"""The base game that skirmishes, battles and raids share: moving, shooting, fighting, wounds."""

from tableside.rules.tabletop import (
    combat,
    editing,
    lines,
    morale,
    moving,
    odds,
    recording,
    shooting,
    stances,
    wounds,
)
from tableside.rules.tabletop.base import RULES

__all__ = [
    "RULES",
    "combat",
    "editing",
    "lines",
    "morale",
    "moving",
    "odds",
    "recording",
    "shooting",
    "stances",
    "wounds",
]
