"""Saving after the screen is drawn, off the main thread, and following other terminals."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING

from tableside.engine.errors import Invalid
from tableside.storage.errors import Conflict, SaveError
from tableside.storage.sitting import Sitting
from tableside.tui.lines import Line, text

if TYPE_CHECKING:
    from tableside.tui.screens.page import Page

_POLL_SECONDS = 0.2


class Saver:
    def __init__(self, sitting: Sitting, page: Page) -> None:
        self.sitting = sitting
        self.page = page
        self.failure = ""
        self._writing: asyncio.Task[None] | None = None

    @property
    def state(self) -> Line:
        if self.failure:
            return text("NOT SAVED ", "error")
        return text("saving ", "dim") if self.sitting.unsaved else text(" saved ", "good")

    def start(self) -> None:
        self._timer = self.page.set_interval(_POLL_SECONDS, self._poll)

    def stop(self) -> None:
        """For a game that is left, but whose screen stays at the bottom of the stack."""
        self._timer.stop()
        self.sitting.unsaved = 0

    def save_soon(self) -> None:
        self.page.app.call_after_refresh(self._begin)

    def _begin(self) -> None:
        if self.sitting.unsaved and not self._writing:
            self._writing = asyncio.create_task(self._write())

    async def _write(self) -> None:
        sitting = self.sitting
        try:
            while changes := sitting.unsaved:
                await asyncio.to_thread(sitting.write, sitting.history.snapshot())
                sitting.unsaved -= changes
                self.failure = ""
        except Conflict:
            self._follow()
        except SaveError as error:
            self._fail(error)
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
        return self.failure if self.sitting.unsaved else ""

    def require_latest(self) -> None:
        """Refuse a command that was meant for a state which another terminal has left behind."""
        if self._is_behind() and self._follow():
            raise Invalid("Another terminal has just changed the game, so that was not done.")

    def _is_behind(self) -> bool:
        try:
            return not self._writing and not self.failure and self.sitting.file.changed()
        except OSError:
            return False

    def _poll(self) -> None:
        if self._is_behind():
            self._follow()
            self.page.redraw()

    def _follow(self) -> bool:
        try:
            notice = self.sitting.follow()
        except SaveError as error:
            self._fail(error)
            return False
        self.failure = ""
        if notice:
            self.page.say(notice)
        return True

    def _fail(self, error: SaveError) -> None:
        self.failure = str(error)
        self.page.say(f"{error} Play on: the next step tries again.", "error")
