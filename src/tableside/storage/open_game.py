"""A game that is open: its history, its file, and what of the one is not yet in the other."""

from itertools import count
from pathlib import Path

from tableside.engine.commands import Command
from tableside.engine.errors import Invalid
from tableside.engine.machine import Step, apply
from tableside.engine.messages import Message, say
from tableside.engine.text import MAX_NAME, clean_name, counted
from tableside.engine.view import View
from tableside.games.registries import view_of
from tableside.storage.codec import decode
from tableside.storage.corrections import Correction, push
from tableside.storage.errors import Conflict, Damaged, Foreign, Recoverable, SaveError
from tableside.storage.files import SafeFile, read_limited
from tableside.storage.folder import file_name, name_of
from tableside.storage.history import History
from tableside.storage.save_file import Snapshot


class OpenGame:
    def __init__(self, file: SafeFile, history: History) -> None:
        self.file = file
        self.history = history
        self.unsaved = 0
        """Changes made since the last write."""
        self._view = view_of(history.game)
        self._readable = history.now
        """The last game known to load: a rule's mistake must not replace a good file."""

    @classmethod
    def create(cls, folder: Path, name: str, first: Step) -> "OpenGame":
        """Never over an existing game."""
        name = clean_name(name, say("A game's name"))
        open_game = cls(SafeFile(folder / file_name(name)), History.starting(name, first))
        try:
            open_game.save()
        except Conflict:
            raise Invalid(
                say("There is already a game named '{name}'. Choose another name.", name=name)
            ) from None
        return open_game

    @classmethod
    def open(cls, path: Path) -> "OpenGame":
        """Raises SaveError, which is Recoverable if there is an earlier good copy."""
        file = SafeFile(path)
        try:
            return cls(file, _history(file.read(), file))
        except (Damaged, Foreign) as error:
            try:
                earlier = _history(read_limited(file.backup), file)
            except SaveError:
                raise error from None
            offer = f"the earlier good copy, which has {counted(earlier.steps, 'step')}"
            raise Recoverable(str(error), path, offer) from None

    @classmethod
    def restore(cls, path: Path) -> tuple["OpenGame", str]:
        """Put the earlier copy in place of a damaged file. Returns the name that one is kept by."""
        file = SafeFile(path)
        try:
            _history(file.read(), file)
        except (Damaged, Foreign):
            earlier = _history(read_limited(file.backup), file)
            return cls(file, earlier), file.repair(earlier.snapshot().to_bytes())
        raise Conflict(say("{file} has been mended meanwhile. Open it again.", file=file.name))

    @property
    def view(self) -> View:
        if self._view.game is not self.history.game:
            self._view = self._view.of(self.history.game)
        return self._view

    def play(self, command: Command) -> Step:
        step = apply(self.view, command)
        self.record(step)
        return step

    def record(self, step: Step) -> None:
        push(self.history, step)
        self.unsaved += 1

    def correct(self, correction: Correction) -> None:
        correction.keep()
        self.unsaved += 1

    def undo_action(self) -> Message:
        undone = self.history.undo_action()
        self.unsaved += 1
        return undone

    def rewind(self, steps: int) -> None:
        self.history.rewind(steps)
        self.unsaved += 1

    def undo(self) -> str:
        undone = self.history.undo()
        self.unsaved += 1
        return undone

    def redo(self) -> str:
        redone = self.history.redo()
        self.unsaved += 1
        return redone

    def retract(self) -> None:
        self.history.retract()
        self.unsaved += 1

    def save(self) -> None:
        self.write(self.history.snapshot())
        self.unsaved = 0

    def write(self, snapshot: Snapshot) -> None:
        """Leaves the history alone, so it may run on another thread while play goes on."""
        try:
            self._readable = decode(snapshot.game, self._readable)
        except Damaged as error:
            raise SaveError(
                f"Cannot save {self.file.name}: it would not open again ({error}). Undo that step."
            ) from None
        self.file.write(*snapshot.parts())

    def follow(self) -> str:
        """Take up what another terminal wrote. Returns what became of our unsaved steps."""
        file, notice = SafeFile(self.file.path), ""
        try:
            theirs = OpenGame(file, _history(file.read(), file))
        except SaveError as error:
            if not self.unsaved:
                raise
            theirs = self.keep_copy()
            notice = f"{error} Play goes on in '{theirs.history.name}'."
        else:
            if self.unsaved == 1:
                notice = "Another terminal was quicker, so your last step was not made."
            elif self.unsaved:
                name = self.keep_copy().history.name
                notice = f"Another terminal changed this game. Yours is kept as '{name}'."
        self.file, self.history, self._view = theirs.file, theirs.history, theirs.view
        self.unsaved, self._readable = 0, theirs.history.now
        return notice

    def keep_copy(self, folder: Path | None = None) -> "OpenGame":
        """Write the game under a new name."""
        for n in count(1):
            name = f"{self.history.name[: MAX_NAME - 16]} (copy {n})"
            file = SafeFile((folder or self.file.path.parent) / file_name(name))
            if not file.path.exists():
                break
        data = self.history.snapshot()._replace(name=name).to_bytes()
        file.write(data)
        return OpenGame(file, _history(data, file))


def _history(data: bytes, file: SafeFile) -> History:
    history = History.from_bytes(data, file.name)
    history.name = name_of(file.path, history.name)
    return history
