"""Where an army can come from: a file, pasted rows, a saved game or the library."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from attrs import evolve

from tableside.armies.imported import Imported
from tableside.armies.summary import size_of
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army
from tableside.engine.messages import say
from tableside.rules.core.forces import muster
from tableside.storage.army_files import import_file, import_text
from tableside.storage.errors import SaveError
from tableside.storage.folder import list_games
from tableside.storage.library import Library
from tableside.storage.open_game import OpenGame
from tableside.tui.library.entering import PathEditor, RowsEditor
from tableside.tui.library.review import ReviewScreen
from tableside.tui.screens.page import Page


class Sources:
    """Asks on a page until it has an army for `then`. The deed is what Enter will do with it."""

    def __init__(self, page: Page, deed: str, then: Callable[[Army], None]) -> None:
        self.page, self.deed, self.then = page, deed, then
        self.saves = page.tableside.folder

    def ask(self, question: str, shelved: Sequence[Army] = ()) -> None:
        choices: list[tuple[str, str, Callable[[], None]]] = [
            ("f", "From a file: BattleScribe, New Recruit or CSV", self._ask_for_file),
            ("p", "From pasted CSV rows", self._ask_for_rows),
            ("g", "From a saved game", self._ask_for_game),
        ]
        choices[:0] = [
            (str(n) if n < 10 else "", _label(army), partial(self.then, army))
            for n, army in enumerate(shelved, 1)
        ]
        self.page.choose(
            question,
            {str(n): label for n, (_, label, _) in enumerate(choices)},
            lambda n: choices[int(n)][2](),
            shortcuts=[key for key, _, _ in choices],
        )

    def read_rows(self, rows: str) -> None:
        self._review(import_text(rows, self.saves))

    def _review(self, imported: Imported) -> None:
        self.page.dialog = None
        self.page.app.push_screen(ReviewScreen(imported, self.deed, self.then))

    def _ask_for_file(self) -> None:
        def read(path: Path) -> None:
            self._review(import_file(path, self.saves))

        self.page.dialog = PathEditor("Which file? Tab completes.", read, rows=self.read_rows)

    def _ask_for_rows(self) -> None:
        self.page.dialog = RowsEditor(self.read_rows)

    def _ask_for_game(self) -> None:
        games = [game for game in list_games(self.saves) if not game.problem]
        if not games:
            raise Invalid(say("There are no saved games yet."))
        labels = {str(n): f"{game.name} ({game.mode})" for n, game in enumerate(games)}
        self.page.choose(
            "From which game?",
            labels,
            lambda n: self._ask_for_side(games[int(n)].path),
            search=True,
        )

    def _ask_for_side(self, path: Path) -> None:
        try:
            view = OpenGame.open(path).view
        except SaveError as error:
            # Not as it is: the app would offer to go on with that game's earlier copy.
            raise Invalid(str(error)) from None
        armies = {side: muster(view, side) for side in view.game.sides if view.roster.heads[side]}
        if not armies:
            raise Invalid(say("That game has no forces yet."))
        labels = {side: _label(army) for side, army in armies.items()}
        self.page.choose("Which force?", labels, lambda side: self.then(armies[side]))


def _label(army: Army) -> str:
    return f"{army.name}: {size_of(army)}"


def keep(page: Page, army: Army, then: Callable[[str], None] = lambda name: None) -> None:
    """Put an army in the library, asking only if its name is taken by a different one."""
    library = Library(page.tableside.folder)

    def store(name: str) -> None:
        library.keep(evolve(army, name=name), replace=name == army.name and taken)
        then(name)
        page.say(f"Kept '{name}' in the army library.", "good")

    if not (taken := library.has(army.name)):
        store(army.name)
    elif any(shelved.army == army for shelved in library.shelves()):
        then(army.name)
        page.say(f"'{army.name}' is in the army library already.", "good")
    else:
        free = library.free_name(army.name)
        labels = {free: f"Keep both, this one as '{free}'", army.name: "Replace the one there"}
        page.choose(f"The library has another '{army.name}'.", labels, store)
