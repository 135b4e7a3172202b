"""A Textual driver for a terminal at the far end of a bad connection.

Textual's own stops at a byte that is not UTF-8, loses an Esc that another key follows closely, and
blocks for good once the terminal stops reading.
"""

import asyncio
import os
import signal
import termios
import tty
from contextlib import suppress
from select import select
from time import monotonic
from typing import Any

from textual import events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from tableside.tui.terminal.keyboard import RECEIPT, Keyboard, Pasted

_INPUT, _OUTPUT = 0, 1
# The alternate screen, no cursor, no wrapping, and pastes marked as such.
_ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h"
_LEAVE = "\x1b[?2004l\x1b[?7h\x1b[0m\x1b[?1049l\x1b[?25h"
_SECONDS_TO_DRAIN = 2


class Hangup(Message):
    """The connection has dropped, or we are told to stop."""


class Receipt(Message):
    """The terminal has shown all that was sent before `ask_for_receipt`."""


class TerminalDriver(Driver):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._keyboard = Keyboard()
        self._modes = termios.tcgetattr(_INPUT)
        self._patience: asyncio.TimerHandle | None = None
        self._unsent = bytearray()

    def start_application_mode(self) -> None:
        self._take_terminal()
        for number in (signal.SIGHUP, signal.SIGTERM, signal.SIGINT):
            self._loop.add_signal_handler(number, self._hang_up)
        self._loop.add_signal_handler(signal.SIGWINCH, self._measure)
        self._loop.add_signal_handler(signal.SIGCONT, self._resume)
        self._loop.add_reader(_INPUT, self._read)

    def disable_input(self) -> None:
        self._loop.remove_reader(_INPUT)

    def stop_application_mode(self) -> None:
        self.disable_input()
        self._loop.remove_signal_handler(signal.SIGCONT)
        self.write(_LEAVE)
        with suppress(termios.error):
            termios.tcflush(_INPUT, termios.TCIFLUSH)
            termios.tcsetattr(_INPUT, termios.TCSANOW, self._modes)

    def close(self) -> None:
        deadline = monotonic() + _SECONDS_TO_DRAIN
        while self._unsent and select([], [_OUTPUT], [], max(0, deadline - monotonic()))[1]:
            self._send()
        self._loop.remove_writer(_OUTPUT)

    def write(self, data: str) -> None:
        self._unsent += data.encode(errors="replace")
        self._send()

    def ask_for_receipt(self) -> None:
        self.write("\x1b[5n")

    def _send(self) -> None:
        """As much as the terminal takes now. The shell shares it, so it is left blocking."""
        try:
            os.set_blocking(_OUTPUT, False)
            del self._unsent[: os.write(_OUTPUT, self._unsent)]
        except BlockingIOError:
            pass
        except OSError:
            self._unsent.clear()
        finally:
            os.set_blocking(_OUTPUT, True)
        if self._unsent:
            self._loop.add_writer(_OUTPUT, self._send)
        else:
            self._loop.remove_writer(_OUTPUT)

    def _take_terminal(self) -> None:
        with suppress(termios.error):
            tty.setraw(_INPUT, termios.TCSANOW)
        self.write(_ENTER)
        self._measure()

    def _resume(self) -> None:
        """While we were stopped, the shell may have had the terminal."""
        self._take_terminal()
        self._app.screen.refresh()

    def _measure(self) -> None:
        with suppress(OSError):
            columns, lines = os.get_terminal_size(_OUTPUT)
            # A serial line has no size.
            self._size = (columns or 80, lines or 24)
            self._app.post_message(events.Resize(Size(*self._size), Size(*self._size)))

    def _read(self) -> None:
        try:
            data = os.read(_INPUT, 65536)
        except OSError:
            data = b""
        if data:
            self._deliver(self._keyboard.feed(data))
        else:
            self._hang_up()

    def _deliver(self, keys: list[str | Pasted]) -> None:
        for key in keys:
            self._app.post_message(_message(key))
        if self._patience:
            self._patience.cancel()
        if seconds := self._keyboard.patience:
            self._patience = self._loop.call_later(
                seconds, lambda: self._deliver(self._keyboard.give_up())
            )

    def _hang_up(self) -> None:
        self.disable_input()
        self._app.post_message(Hangup())


def _message(key: str | Pasted) -> Message:
    if isinstance(key, Pasted):
        return events.Paste(key.text)
    return Receipt() if key == RECEIPT else events.Key(key, key if len(key) == 1 else None)
