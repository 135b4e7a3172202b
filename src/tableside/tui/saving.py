"""Saving after the screen is drawn, off the main thread, and following other terminals."""

from __future__ import annotations

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.storage.errors import Conflict, SaveError
from tableside.storage.open_game import OpenGame
from tableside.tui.toolkit.lines import Line, text

if TYPE_CHECKING:
    from tableside.tui.screens.page import Page

_POLL_SECONDS = 0.2


class Saver:
    def __init__(self, open_game: OpenGame, page: Page) -> None:
        self.open_game = open_game
        self.page = page
        self.failure = ""
        self._writing: asyncio.Task[None] | None = None
        self._timer: asyncio.TimerHandle | None = None
        self._passed_over: bytes | None = None
        """The start of a file that could not be followed, so that it is read only once."""

    @property
    def state(self) -> Line:
        if self.failure and self.open_game.unsaved:
            return text("NOT SAVED ", "error")
        return text("saving ", "dim") if self.open_game.unsaved else text(" saved ", "good")

    def start(self) -> None:
        self._timer = asyncio.get_running_loop().call_later(_POLL_SECONDS, self._poll)

    def stop(self) -> None:
        """For a game that is left, whose screen may stay at the bottom of the stack."""
        if self._timer:
            self._timer.cancel()
        self.open_game.unsaved = 0

    def save_soon(self) -> None:
        self.page.tableside.commands += 1
        self.page.app.call_after_refresh(self._begin)

    def _begin(self) -> None:
        if self.open_game.unsaved and not self._writing:
            self._writing = asyncio.create_task(self._write())

    async def _write(self) -> None:
        open_game = self.open_game
        try:
            while changes := open_game.unsaved:
                try:
                    await asyncio.to_thread(open_game.write, open_game.history.snapshot())
                    open_game.unsaved = max(0, open_game.unsaved - changes)
                except Conflict:
                    self._follow()
                if self.failure:
                    self.failure = ""
                    self.page.say("The game is saved again.", "good")
        except Exception as error:
            self.failure = self.page.tableside.explain(error)
            self.page.say(f"{self.failure} Play on: the next step tries again.", "error")
        finally:
            self._writing = None
        self.page.redraw()

    async def finish(self) -> str:
        """Wait until all is written. Returns why it is not, if that cannot be done."""
        if self._writing:
            await self._writing
        self._begin()
        if self._writing:
            await self._writing
        return self.failure if self.open_game.unsaved else ""

    def require_latest(self) -> None:
        """Refuse a command that was meant for a state which another terminal has left behind."""
        followed = self._catch_up()
        if not self.page.tableside.stale_keys.admits_command() or followed:
            raise Invalid(say("Another terminal has just changed the game, so that was not done."))

    def _poll(self) -> None:
        if not self.page.is_running:
            return
        self.start()
        if self._catch_up():
            self.page.redraw()
        if not self.failure:
            self._begin()

    def _catch_up(self) -> bool:
        """Whether there was anything to catch up with."""
        with suppress(OSError):
            file = self.open_game.file
            if self._writing or not file.changed() or (head := file.head()) == self._passed_over:
                return False
            try:
                self._follow()
            except Exception as error:
                self._passed_over = head
                self.page.say(self.page.tableside.explain(error), "error")
                self.page.redraw()
            else:
                return True
        return False

    def _follow(self) -> None:
        before = self.open_game.history.game
        notice = self.open_game.follow()
        game = self.open_game.history.game
        self.failure = ""
        if notice or (game.pending, game.clock) != (before.pending, before.clock):
            self.page.notice = ()
            if self.page.tableside.overtake(in_question=before.pending is not None):
                notice = notice or "Another terminal was quicker: the question has changed."
        if notice:
            self.page.say(notice)

    def rescue(self) -> str:
        """Keep unsaved steps somewhere else, and say where."""
        from tempfile import mkdtemp

        # The second is in memory, and so has room when the card is full.
        for parent in ("/var/tmp", "/dev/shm"):
            with suppress(OSError, SaveError):
                copy = self.open_game.keep_copy(Path(mkdtemp(prefix="tableside-", dir=parent)))
                return f"The game is kept in {copy.file.path}."
        return ""
