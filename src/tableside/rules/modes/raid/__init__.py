"""Mode `raid`: a few raiders slip past drowsy brutes, until the sirens wake them."""

from tableside.rules.modes.raid import (
    activation,
    alarms,
    boss,
    brute_tools,
    control,
    deploy,
    lines,
    moving,
    nerve,
    noise,
    odds,
    raider_tools,
    shop,
    turn,
)
from tableside.rules.modes.raid.base import RULES

__all__ = [
    "RULES",
    "activation",
    "alarms",
    "boss",
    "brute_tools",
    "control",
    "deploy",
    "lines",
    "moving",
    "nerve",
    "noise",
    "odds",
    "raider_tools",
    "shop",
    "turn",
]
