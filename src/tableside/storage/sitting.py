"""A game that is open: its history, its file, and what of the one is not yet in the other."""

from itertools import count
from pathlib import Path

from tableside.engine.commands import Command
from tableside.engine.errors import Invalid
from tableside.engine.machine import Step, apply
from tableside.engine.text import MAX_NAME, clean_name
from tableside.engine.view import View
from tableside.rules.catalogue import view_of
from tableside.storage.errors import Conflict
from tableside.storage.files import SafeFile
from tableside.storage.folder import file_name, name_of
from tableside.storage.history import History, Snapshot


class Sitting:
    def __init__(self, file: SafeFile, history: History) -> None:
        self.file = file
        self.history = history
        self.unsaved = 0
        """Changes made since the last write."""
        self._view = view_of(history.game)

    @classmethod
    def create(cls, folder: Path, name: str, first: Step) -> "Sitting":
        """Never over an existing game."""
        name = clean_name(name, "A game's name")
        sitting = cls(SafeFile(folder / file_name(name)), History.starting(name, first))
        try:
            sitting.save()
        except Conflict:
            raise Invalid(f"There is already a game named '{name}'. Choose another name.") from None
        return sitting

    @classmethod
    def open(cls, path: Path) -> "Sitting":
        file = SafeFile(path)
        history = History.from_bytes(file.read(), file.name)
        history.name = name_of(path, history.name)
        return cls(file, history)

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
        self.history.push(step)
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
        """Touches only the file, so it may run on another thread while play goes on."""
        self.file.write(snapshot.to_bytes())

    def follow(self) -> str:
        """Take up what another terminal wrote. Returns what became of our unsaved steps."""
        theirs = Sitting.open(self.file.path)
        notice = ""
        if self.unsaved == 1:
            notice = "Another terminal was quicker, so your last step was not made."
        elif self.unsaved:
            notice = f"Another terminal changed this game. Yours is kept as '{self.keep_copy()}'."
        self.file, self.history, self._view = theirs.file, theirs.history, theirs.view
        self.unsaved = 0
        return notice

    def keep_copy(self, folder: Path | None = None) -> str:
        """Write the game under a new name, and return that."""
        for n in count(1):
            name = f"{self.history.name[: MAX_NAME - 16]} (copy {n})"
            file = SafeFile((folder or self.file.path.parent) / file_name(name))
            if not file.path.exists():
                file.write(self.history.snapshot()._replace(name=name).to_bytes())
                break
        return name
