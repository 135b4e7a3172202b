"""One game that phones are on: its file, its steps one at a time, and who is looking."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from tableside.engine.errors import Invalid
from tableside.engine.messages import NOTHING, say
from tableside.storage.errors import Conflict, SaveError
from tableside.storage.open_game import OpenGame

T = TypeVar("T")

_SECONDS_BETWEEN_LOOKS = 0.1
_TAPS_REMEMBERED = 256


class Overtaken(Invalid):
    def __init__(self) -> None:
        super().__init__(say("The game moved on before your tap arrived, so nothing was done."))


class Viewer(NamedTuple):
    seat: str
    address: str
    news: asyncio.Event


class Room:
    def __init__(self, path: Path) -> None:
        """Raises SaveError."""
        self.path = path
        self.game = OpenGame.open(path)
        self.notice = NOTHING
        """What has happened to the file, if anything. It is shown until the next tap."""
        self.viewers: list[Viewer] = []
        self.closed = False
        self._lock = asyncio.Lock()
        self._taps: deque[str] = deque(maxlen=_TAPS_REMEMBERED)
        self._drawn: dict[Hashable, Any] = {}
        self._watching: asyncio.Task[None] | None = None

    @property
    def in_use(self) -> bool:
        return bool(self.viewers) or self._lock.locked()

    @asynccontextmanager
    async def latest(self) -> AsyncIterator[OpenGame]:
        """The game as it is on the disk. A step that is being saved is never seen early."""
        async with self._lock:
            self._take_up_changes()
            yield self.game

    def drawn(self, key: Hashable, draw: Callable[[], T]) -> T:
        """Worked out once for all who see the same, until the game changes."""
        if key not in self._drawn:
            self._drawn[key] = draw()
        found: T = self._drawn[key]
        return found

    async def change(self, revision: str, tap: str, change: Callable[[OpenGame], object]) -> None:
        """Make one change to the game that the player saw, and save it. Raises Refused.

        A tap that is sent again has been done already, and succeeds without doing anything.
        """
        # Shielded, so that a phone which goes away cannot free the lock in mid-write.
        await asyncio.shield(self._change(revision, tap, change))

    async def _change(self, revision: str, tap: str, change: Callable[[OpenGame], object]) -> None:
        async with self.latest() as game:
            if tap and tap in self._taps:
                return
            if revision != game.revision:
                raise Overtaken
            change(game)
            try:
                await asyncio.to_thread(game.save)
            except SaveError as error:
                # A step that is not on the disk is not shown either.
                self.game = OpenGame.open(game.file.path)
                self.announce()
                raise Overtaken if isinstance(error, Conflict) else error from None
            self._taps.append(tap)
            self.notice = NOTHING
            self.announce()

    def _take_up_changes(self) -> None:
        before = self.game.revision, self.notice
        try:
            self.notice = self.game.catch_up() or self.notice
        except SaveError as error:
            self.notice = error.message
        if (self.game.revision, self.notice) != before:
            self.announce()

    def announce(self) -> None:
        self._drawn = {}
        for viewer in self.viewers:
            viewer.news.set()

    def enter(self, viewer: Viewer) -> None:
        self.viewers.append(viewer)
        if self._watching is None or self._watching.done():
            self._watching = asyncio.create_task(self._watch())

    def leave(self, viewer: Viewer) -> None:
        self.viewers.remove(viewer)

    async def _watch(self) -> None:
        """Terminals tell nobody of their steps, so look at the file while anyone is watching."""
        while self.viewers:
            await asyncio.sleep(_SECONDS_BETWEEN_LOOKS)
            async with self._lock:
                self._take_up_changes()

    def close(self) -> None:
        self.closed = True
        self.announce()
