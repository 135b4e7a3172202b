"""What the base game tells the modes and add-ons, and what it asks of them."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from tableside.engine.hooks import Hook, Listing, ListingFor, Signal
from tableside.engine.table import Table


class Cause(StrEnum):
    SHOT = "shot"
    COMBAT = "combat"
    HAZARD = "hazard"
    KILLED = "killed outright"


class Harm(NamedTuple):
    model: str
    wounds: int = 1
    overwhelming: int = 0
    """Blows besides those, each of which takes all its wounds."""


class Loss(NamedTuple):
    rule: str
    harms: tuple[Harm, ...]
    cause: Cause


class Charge(NamedTuple):
    models: tuple[str, ...]
    target: str
    reached: bool


class Volley(NamedTuple):
    shooters: tuple[str, ...]
    target: str = ""
    """Empty when players only recorded that they fired."""


class Shelter(NamedTuple):
    """A cover save that is not terrain, such as smoke. It holds in both editions."""

    name: str
    save: int
    certain: bool = False
    """The target has it for sure, so nobody is asked."""


class Test(NamedTuple):
    who: str
    """A unit, or a model outside one."""
    why: str


class Leadership(NamedTuple):
    """Another's Ld that a model may use, if the players confirm."""

    value: int
    question: str
    rule: str


LAST_WOUND: Signal[tuple[Harm, ...]] = Hook()
"""Each harm counts the last wound and any beyond it. With no listener the models are removed."""
LOST_WOUNDS: Signal[Loss] = Hook()
"""Work queued from here runs after the injuries."""
REMOVED: Signal[tuple[str, ...]] = Hook()
LAID_LOW: Signal[tuple[str, ...]] = Hook()
"""Models went down or began to flee."""
ABOUT_TO_MOVE: Signal[tuple[str, ...]] = Hook()
"""Work queued from here runs before an ordinary move."""
HAVE_MOVED: Signal[tuple[str, ...]] = Hook()
HAVE_CHARGED: Signal[Charge] = Hook()
HAVE_FIRED: Signal[Volley] = Hook()
"""Work queued from here runs after the shots have landed."""
SCENERY_HIT: Signal[Volley] = Hook()
"""Once for a volley, however many shots hit."""
COMBAT_OVER: Signal[tuple[str, ...]] = Hook()
"""A guided combat between these units or lone models has been fought."""
MORALE_TEST: Signal[Test] = Hook()

TARGETS: Listing[str] = Hook()
"""Scenery that can be shot at."""
SHELTERS: ListingFor[Shelter] = Hook()
AIM_NOTES: ListingFor[str] = Hook()
"""Reminders for a model that is about to shoot."""
TERRAIN_NOTES: ListingFor[str] = Hook()
"""What difficult terrain does to a model's charge, where a mode has a rule of its own."""
BORROWED_LEADERSHIP: ListingFor[Leadership] = Hook()
STRAY_HITS: Hook[Callable[[Table, Volley, tuple[str, ...]], tuple[str, ...]]] = Hook()
"""Given the target of each hit, says whom each really strikes. It may roll."""
CLOSE_COMBAT: Hook[Callable[[Table, tuple[tuple[str, str], ...]], bool]] = Hook()
"""Fights a combat between these pairs by other rules and returns True, or returns False."""
