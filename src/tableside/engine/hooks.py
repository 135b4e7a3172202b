"""Named points where rule sets plug in, and those that the engine and the screens read."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import TYPE_CHECKING, Generic, NamedTuple, TypeAlias, TypeVar

from tableside.engine.messages import Message, Text

if TYPE_CHECKING:
    from tableside.engine.sums import Case, Term
    from tableside.engine.table import Table
    from tableside.engine.view import View

F = TypeVar("F")
T = TypeVar("T")


class Hook(Generic[F]):
    """Functions of type F are registered under a hook. Any rule set may define its own."""


Listing: TypeAlias = Hook[Callable[["View"], Iterable[T]]]
"""Read with `View.gather`."""
ListingFor: TypeAlias = Hook[Callable[["View", str], Iterable[T]]]
"""A listing about one thing. Read with `View.gather_for`."""
Signal: TypeAlias = Hook[Callable[["Table", T], None]]
"""Something that happened. Sent with `Table.emit`, and heard at once."""
Quantity: TypeAlias = Hook[Callable[["View", "Case"], Iterable["Term"]]]
"""A number that rule sets modify. Read with `View.sum`."""


class Moment(Enum):
    NEW_GAME = auto()
    """Before any force is chosen."""
    READY = auto()
    """The forces are fixed: the time for setup questions."""
    GAME_START = auto()
    ROUND_START = auto()
    TURN_START = auto()
    PHASE_START = auto()
    PHASE_END = auto()
    TURN_END = auto()
    ROUND_END = auto()
    SETTLED = auto()
    """All consequences have been worked through: the time to see whether the game is over."""


class Thing(NamedTuple):
    """Something on the table that belongs to no side, such as a pile of crates."""

    id: str
    name: Text


class Due(NamedTuple):
    rule: str
    text: Message


class Problem(NamedTuple):
    """A force-building rule that a side breaks."""

    rule: str
    side: str
    message: Message


class Panel(NamedTuple):
    """A thing in play: one line for the turn screen, and more for the hazards screen."""

    rule: str
    title: Message
    summary: Message
    lines: tuple[Message, ...] = ()
    listed: bool = False
    """It has a line in the roster already, so the turn screen leaves its summary out."""


THINGS: Listing[Thing] = Hook()
DUE: Listing[Due] = Hook()
PROBLEMS: Listing[Problem] = Hook()
PENALTIES: Listing[Problem] = Hook()
"""Limits that a side may break, and does, at a price."""
PANELS: Listing[Panel] = Hook()
HOLDS: Listing[Message] = Hook()
"""Reasons why the phase should not end yet. Players can overrule them."""

HEADLINE: ListingFor[Message] = Hook()
"""Figures beside a side's name."""
FIGURES: ListingFor[Message] = Hook()
"""The figures on a thing's line. Of several, the last rule set's is shown."""
STATUS: ListingFor[Message] = Hook()
"""Words on a thing's line, besides its marks."""
DETAIL: ListingFor[Message] = Hook()
"""Lines about the selected thing."""
SUMS: ListingFor[Message] = Hook()
"""Each of a thing's numbers with its sum."""
WORDS: ListingFor[str] = Hook()
"""The words of a vocabulary, for completion."""

SCORE: ListingFor[int] = Hook()
"""Victory points of a side. They are added up."""

CITED: Listing[tuple[str, str]] = Hook()
"""A rule that a shared mark or action names, and the rule that governs it in this game."""

SAMPLE_TABLE: Hook[Callable[[Table], None]] = Hook()
"""Lays out scenery for a game made without questions."""
