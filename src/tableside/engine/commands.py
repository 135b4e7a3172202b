"""All that a player can say to a game."""

from typing import NamedTuple

from tableside.engine.forces import Army


class Start(NamedTuple):
    """Start an action. With a question open it interrupts, and the question then returns."""

    action: str
    things: tuple[str, ...] = ()
    force: bool = False


class Reply(NamedTuple):
    """Answer the open question. No values takes its default, or rolls."""

    values: tuple[str, ...] | None = None


class RollTheRest(NamedTuple):
    """Roll this and every roll that follows from it. Values answer a question that is no roll."""

    values: tuple[str, ...] | None = None


class Skip(NamedTuple):
    """Leave the open question unanswered."""


class EndPhase(NamedTuple):
    force: bool = False


class Enlist(NamedTuple):
    """In setup, make an army a side's force. In play, add it to the side."""

    side: str
    army: Army


Command = Start | Reply | RollTheRest | Skip | EndPhase | Enlist
