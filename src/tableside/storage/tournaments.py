"""Tournaments on disk. Results are read from the games themselves, so an undo there counts here."""

from collections.abc import Callable
from itertools import count
from operator import attrgetter
from pathlib import Path
from random import randrange
from typing import Any, NamedTuple

from attrs import evolve

from tableside.engine.errors import Invalid, Refused
from tableside.engine.machine import arrange
from tableside.engine.messages import say
from tableside.engine.table import Table
from tableside.engine.text import MAX_NAME, clean_name, unknown
from tableside.games.making import new_game
from tableside.rules.modes.raid.goal import Outcome, outcome_of
from tableside.rules.modes.raid.tools import SLOTS
from tableside.rules.modes.raid.tournament import (
    Pairing,
    Tournament,
    allowance,
    checked_players,
    pairings,
)
from tableside.rules.modes.raid.turn import Players
from tableside.storage.codec import reading
from tableside.storage.converter import converter
from tableside.storage.documents import dumps, envelope, open_envelope
from tableside.storage.errors import Conflict, Damaged, Foreign, SaveError
from tableside.storage.files import SafeFile, read_limited
from tableside.storage.folder import file_name, json_files, name_of
from tableside.storage.open_game import OpenGame

KIND, VERSION = "tournament", 1
_TRIES = 3


def tournaments_folder(saves: Path) -> Path:
    return saves / "tournaments"


def find_tournament(saves: Path, name: str) -> Path:
    typed = clean_name(name, say("A tournament's name"))
    files = json_files(tournaments_folder(saves))
    exact = [path for path in files if path.name == file_name(typed)]
    alike = [path for path in files if name_of(path).casefold() == typed.casefold()]
    if not exact and not alike:
        raise unknown(KIND, typed, map(name_of, files))
    return (exact or alike)[0]


class Progress(NamedTuple):
    """How the game of a pairing stands."""

    outcome: Outcome | None = None
    in_setup: bool = False
    state: str = ""
    problem: str = ""
    """Why it cannot be read."""


class Scorebook:
    """A tournament that is open. Each change is on the disk before it shows."""

    def __init__(self, saves: Path, file: SafeFile, tournament: Tournament) -> None:
        self.saves = saves
        self.file = file
        self.tournament = tournament
        self.progress: dict[str, Progress] = {}
        """By game."""
        self._stored = tournament
        self._heads: dict[str, bytes] = {}

    @classmethod
    def create(cls, saves: Path, tournament: Tournament) -> "Scorebook":
        """Never over an existing one."""
        file = SafeFile(tournaments_folder(saves) / file_name(tournament.name))
        try:
            file.write(_encode(tournament))
        except Conflict:
            raise Invalid(
                say(
                    "There is already a tournament named '{tournament}'.",
                    tournament=tournament.name,
                )
            ) from None
        return cls(saves, file, tournament)

    @classmethod
    def open(cls, saves: Path, path: Path) -> "Scorebook":
        file = SafeFile(path)
        book = cls(saves, file, _decode(file.read(), file))
        book.refresh()
        return book

    def refresh(self) -> None:
        """Take up what other terminals have done, to the tournament and to its games."""
        if self.file.changed():
            # Through a new handle, so that a file which proves damaged is never written over.
            file = SafeFile(self.file.path)
            self._stored, self.file = _decode(file.read(), file), file
        raids = []
        for raid in self._stored.raids:
            found = self._progress(raid.game) if raid.game else Progress()
            seen = evolve(raid, played=found.outcome, in_setup=found.in_setup)
            raids.append(raid if found.problem else seen)
        raids.sort(key=attrgetter("waiting"))
        self.tournament = evolve(self._stored, raids=tuple(raids))

    def _progress(self, game: str) -> Progress:
        file = SafeFile(self.saves / file_name(game))
        try:
            if (head := file.head()) != self._heads.get(game):
                self.progress[game] = _progress_of(self._open_game(game))
                self._heads[game] = head
        except (OSError, Refused) as error:
            self._heads.pop(game, None)
            cause = (
                f"Cannot read {file.name}: {error.strerror}."
                if isinstance(error, OSError)
                else error
            )
            self.progress[game] = Progress(problem=str(cause))
        return self.progress[game]

    def _open_game(self, game: str) -> OpenGame:
        open_game = OpenGame.open(self.saves / file_name(game))
        if open_game.history.game.mode != "raid":
            raise Foreign(say("{file} is not a raid.", file=open_game.file.name))
        return open_game

    def change(self, change: Callable[[Tournament], Tournament] = lambda same: same) -> None:
        """It is applied to the latest tournament, so two terminals lose nothing to each other."""
        for tries_left in reversed(range(_TRIES)):
            self.refresh()
            changed = change(self.tournament)
            if changed == self._stored:
                return
            try:
                self.file.write(_encode(changed))
            except Conflict:
                if not tries_left:
                    raise
            else:
                self._stored = changed
                self.refresh()
                return

    def change_raid(self, pairing: Pairing, **fields: Any) -> None:
        def change(tournament: Tournament) -> Tournament:
            if not set(pairing) <= set(tournament.players):
                raise Invalid(
                    say("The players were changed on another terminal, so that was not done.")
                )
            return tournament.with_raid(evolve(tournament.raid(pairing), **fields))

        self.change(change)

    def start_playing(self, pairing: Pairing) -> OpenGame:
        """The game of a pairing, which is made if there is none."""
        self.refresh()
        tournament = self.tournament
        earned = allowance(tournament, *pairing).settings
        if game := tournament.raid(pairing).game:
            open_game = self._open_game(game)
            _correct_allowance(open_game, earned)
            return open_game
        first = new_game(
            "raid",
            randrange(10**9),
            tournament.addons,
            tournament.settings | earned,
            tournament.house_rules,
            pieces=[Players(*pairing)],
        )
        title = f"{tournament.name} - {pairing}"[: MAX_NAME - 8]
        names = (f"{title} ({n})" if n > 1 else title.strip() for n in count(1))
        name = next(name for name in names if not (self.saves / file_name(name)).exists())
        open_game = OpenGame.create(self.saves, name, first)
        self.change_raid(pairing, game=name)
        return open_game


def earlier_copy(path: Path) -> Tournament | None:
    """The tournament as it was before its last change, if that can be read."""
    file = SafeFile(path)
    try:
        return _decode(read_limited(file.backup), file)
    except SaveError:
        return None


def restore(path: Path, earlier: Tournament) -> str:
    """Put the earlier copy in place of a damaged file. Returns the name that one is kept by."""
    file = SafeFile(path)
    try:
        _decode(file.read(), file)
    except (Damaged, Foreign):
        return file.repair(_encode(earlier))
    raise Conflict(say("{file} has been mended meanwhile. Open it again.", file=file.name))


def _progress_of(open_game: OpenGame) -> Progress:
    game = open_game.history.game
    state = "in setup" if game.in_setup else f"round {game.clock.round}, {game.clock.phase}"
    return Progress(outcome_of(open_game.view), game.in_setup, state)


def _correct_allowance(open_game: OpenGame, earned: dict[str, str]) -> None:
    """An earlier result may have changed since a game that is still in setup was made."""
    game = open_game.history.game
    if not game.in_setup or game.pending or game.settings | earned == game.settings:
        return

    def correct(table: Table) -> None:
        table.change(settings=game.settings | earned)
        terms = ", ".join(f"{setting} {value}" for setting, value in earned.items())
        table.log(
            "raid.tournament", say("An earlier result has changed, so now {terms}", terms=terms)
        )

    open_game.record(arrange(open_game.view, correct))
    open_game.save()


def _encode(tournament: Tournament) -> bytes:
    return dumps(envelope(KIND, VERSION) | {KIND: converter().unstructure(tournament)}).encode()


def _decode(data: bytes, file: SafeFile) -> Tournament:
    document = open_envelope(data, KIND, VERSION, file.name)
    try:
        with reading(KIND):
            tournament = converter().structure(document[KIND], Tournament)
            _check(tournament)
    except Damaged as error:
        raise Damaged(f"{file.name} is damaged, at {error}.") from None
    return evolve(tournament, name=name_of(file.path, tournament.name))


def _check(tournament: Tournament) -> None:
    if checked_players(tournament.players) != tournament.players:
        raise ValueError("a player has no proper name")
    SLOTS.checked(tournament.settings.get(SLOTS.id, SLOTS.default))
    unused = set(pairings(tournament.players))
    for raid in tournament.raids:
        if raid.pairing not in unused:
            raise ValueError(f"'{raid.pairing}' is no pairing, or is there twice")
        unused.remove(raid.pairing)
        if any(outcome and outcome.turns < 0 for outcome in (raid.played, raid.typed)):
            raise ValueError(f"'{raid.pairing}' took fewer than no turns")
