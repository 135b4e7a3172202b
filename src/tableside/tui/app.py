"""The Textual app: it routes keys to the screen on top, and leaves only once the game is saved."""

import asyncio
import signal
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from textual import events
from textual.app import App
from textual.screen import Screen

from tableside.engine.errors import Refused
from tableside.storage.folder import checkout
from tableside.storage.sitting import Sitting
from tableside.tui.screens.game import GameScreen
from tableside.tui.screens.page import Page


class Tableside(App[None], inherit_bindings=False):
    CSS_PATH = (checkout() or Path(__file__).parents[1]) / "screens.css"
    TITLE = "Tableside"
    ENABLE_COMMAND_PALETTE = False

    def __init__(self, folder: Path, sitting: Sitting | None = None, plain: bool = False) -> None:
        # The terminal's own 16 colours are readable everywhere, and the shortest to send.
        super().__init__(ansi_color=True)
        self.folder = folder
        self.plain = plain
        self.parting = ""
        """Something to tell the player once the terminal is theirs again."""
        self._sitting = sitting
        self._waiting: Callable[[], Any] | None = None
        self._ending: asyncio.Task[None] | None = None

    def get_default_screen(self) -> Screen[None]:
        return GameScreen(self._sitting) if self._sitting else _home()

    def on_mount(self) -> None:
        if not self.is_headless:
            for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(number, self._end_now)

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key):
            for key in _keys(event):
                await self._attempt(
                    self.finish if key == "ctrl+c" else partial(self.page.take, key)
                )
        elif isinstance(event, events.Paste):
            await self._attempt(partial(self.page.paste, event.text))
        else:
            await super().on_event(event)

    async def _attempt(self, deed: Callable[[], None]) -> None:
        page = self.page
        try:
            deed()
            if waiting := self._waiting:
                # Before the next key is read, so that it reaches the screen it was meant for.
                self._waiting = None
                await waiting()
        except Refused as error:
            page.say(str(error), "error")
        except Exception as error:
            page.say(self._report(error), "error")
        page.redraw()

    def _report(self, error: Exception) -> str:
        path = self.folder / "errors.log"
        message = f"Something went wrong in Tableside ({type(error).__name__}). Nothing changed."
        with suppress(OSError), path.open("a", encoding="utf-8") as file:
            traceback.print_exception(error, file=file)
            message += f" The details are in {path}."
        return message

    def sit_down(self, sitting: Sitting) -> None:
        self.push_screen(GameScreen(sitting))

    def back(self) -> None:
        """Close the screen on top."""
        self._waiting = partial(self._once_saved, [self.page], self._close_screen)

    def finish(self) -> None:
        self._waiting = partial(self._once_saved, self.screen_stack, self.exit)

    def _close_screen(self) -> None:
        if len(self.screen_stack) > 1:
            self.pop_screen()
        else:
            assert isinstance(self.screen, GameScreen)
            self.screen.saver.stop()
            self.push_screen(_home())

    async def _once_saved(self, screens: list[Any], then: Callable[[], None]) -> None:
        if failure := await _save(screens):
            self.page.confirm(f"{failure} Leave, and lose the unsaved steps?", then)
        else:
            then()

    def _end_now(self) -> None:
        """The connection has dropped, or we are told to stop: there is nobody to ask."""

        async def end() -> None:
            self.parting = await _save(self.screen_stack)
            self.exit()

        self._ending = self._ending or asyncio.create_task(end())


async def _save(screens: list[Any]) -> str:
    games = [screen for screen in screens if isinstance(screen, GameScreen)]
    return " ".join(filter(None, [await game.saver.finish() for game in games]))


def _home() -> Page:
    from tableside.tui.screens.home import HomeScreen

    return HomeScreen()


def _keys(event: events.Key) -> list[str]:
    if event.key.startswith("alt+"):
        # That is how Esc arrives when another key follows it closely.
        key = event.key.removeprefix("alt+")
        return ["escape", event.character if event.is_printable and event.character else key]
    return [event.character if event.is_printable and event.character else event.key]
