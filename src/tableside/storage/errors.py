from pathlib import Path

from tableside.engine.errors import Refused
from tableside.engine.messages import say


class SaveError(Refused):
    """A file could not be read or written. The message names it and the cause."""


class Damaged(SaveError):
    """The file is ours, but cannot be used."""


class Foreign(SaveError):
    """The file is something else."""


class Recoverable(Damaged):
    """A game's file cannot be used, but the copy from before its last write can."""

    def __init__(self, cause: str, path: Path, offer: str) -> None:
        super().__init__(
            say(
                "{cause} Open it with `tableside play` to go on from {offer}.",
                cause=cause,
                offer=offer,
            )
        )
        self.cause = cause
        self.path = path
        self.offer = offer


class Conflict(SaveError):
    """Somebody else wrote the file since we last saw it."""
