"""Whether a key was pressed before its player could have seen another terminal's step."""

from collections.abc import Callable
from time import monotonic

_SECONDS_TO_REACT = 0.25
_SECONDS_TO_ANSWER = 5


class StaleKeyGuard:
    """A terminal's receipt for a screen queues behind the keys that were typed before it arrived.

    So those keys can be told apart however long the connection stalled.
    """

    def __init__(self, now: Callable[[], float] = monotonic) -> None:
        self._now = now
        self._gives_receipts = False
        self._receipts_due = 0
        self._seen_from = float("-inf")
        self._last_key = float("-inf")
        self._answering_until = float("-inf")

    def expect_receipt(self) -> None:
        self._receipts_due += 1

    def take_receipt(self) -> None:
        self._receipts_due = max(0, self._receipts_due - 1)
        if self._gives_receipts:
            self._seen_from = self._now() + _SECONDS_TO_REACT
        self._gives_receipts = True

    def note_key(self, changed_the_game: bool) -> None:
        self._last_key = float("-inf") if changed_the_game else self._now()

    def overtake(self, in_question: bool) -> bool:
        """What a command would mean has changed. Returns whether the player was in mid-answer."""
        now = self._now()
        self._seen_from = now + _SECONDS_TO_REACT
        answering = in_question and now - self._last_key < _SECONDS_TO_ANSWER
        if answering:
            self._last_key, self._answering_until = float("-inf"), now + _SECONDS_TO_ANSWER
        return answering

    def admits_command(self) -> bool:
        """Somebody typing dice looks at the dice, so the end of that answer is refused too."""
        now, until, self._answering_until = self._now(), self._answering_until, float("-inf")
        on_its_way = self._gives_receipts and self._receipts_due
        return not on_its_way and now >= max(self._seen_from, until)
