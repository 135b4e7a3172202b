"""Making old steps again, in a game that a correction has changed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from tableside.engine.commands import Answering, Asked, EndPhase, Move
from tableside.engine.errors import Illegal, Refused
from tableside.engine.identity import asked_in
from tableside.engine.machine import Step, apply
from tableside.engine.view import View


def again(view: View, move: Move) -> Step | None:
    """The step that an old move makes now, with the dice it had. None if it no longer applies.

    An answer goes only to the very question that it answered. An action that the rules now forbid
    is not forced, since its model may be down; the end of a phase is, or nothing could follow.
    """
    asked = asked_in(view.game)
    if asked != move.asked and (asked or isinstance(move.command, Answering)):
        return None
    with suppress(Refused):
        try:
            return apply(view, move.command, rolled=move.rolled).made_from(move.seat)
        except Illegal:
            if isinstance(move.command, EndPhase):
                return apply(view, EndPhase(force=True), rolled=move.rolled).made_from(move.seat)
    return None


def in_mid_question(moves: Iterable[Move | None]) -> Iterator[tuple[int, Move]]:
    """The moves, with their places, up to the first that was made with no question open."""
    for place, move in enumerate(moves):
        if move and not move.asked:
            return
        if move:
            yield place, move


def is_alike(one: Asked, other: Asked) -> bool:
    """The same question, but perhaps about others."""
    return one._replace(subject=()) == other._replace(subject=())
