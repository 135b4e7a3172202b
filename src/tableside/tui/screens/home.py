"""The home screen: resume a game or make one."""

from collections.abc import Callable
from typing import NamedTuple

from tableside.engine.errors import Refused
from tableside.games.registries import whole_rulebook
from tableside.storage.folder import Summary, list_games
from tableside.storage.open_game import OpenGame
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage
from tableside.tui.screens.new_game import ask_for_new_game
from tableside.tui.screens.rulebook import RulebookScreen
from tableside.tui.toolkit.lines import Line, cut, text


class Door(NamedTuple):
    key: str
    label: str
    open: Callable[["HomeScreen"], object]


def _tournaments(home: "HomeScreen") -> None:
    from tableside.tui.screens.tournaments import TournamentsScreen

    home.app.push_screen(TournamentsScreen())


def _armies(home: "HomeScreen") -> None:
    from tableside.tui.library.shelves import LibraryScreen

    home.app.push_screen(LibraryScreen(home.tableside.folder))


DOORS = (
    Door("n", "New game", lambda home: ask_for_new_game(home, home.tableside.start_playing)),
    Door("t", "Tournaments", _tournaments),
    Door("a", "Armies", _armies),
    Door("b", "Rulebook", lambda home: home.app.push_screen(RulebookScreen(whole_rulebook()))),
)


class HomeScreen(ListPage):
    caption = "Tableside"

    def __init__(self) -> None:
        super().__init__()
        self.games: list[Summary] = []

    def on_screen_resume(self) -> None:
        self.reload()

    def reload(self) -> None:
        try:
            self.games = list_games(self.tableside.folder)
        except Refused as error:
            self.say(str(error), "error")
        self.at = len(DOORS) if self.games else 0
        self.redraw()

    def length(self) -> int:
        return len(DOORS) + len(self.games)

    def list_title(self) -> str:
        return "Resume a game, or start one" if self.games else "Welcome"

    def item(self, n: int, width: int) -> Line:
        if n < len(DOORS):
            return ((DOORS[n].label, "heading"), (f"  {DOORS[n].key}", "key"))
        game = self.games[n - len(DOORS)]
        name = (cut(game.name, min(40, width // 2 - 4)), "")
        if game.problem:
            return (name, (f" {game.problem}", "error"))
        return (name, (f" {game.mode:9}", "dim"), (game.state, "status"))

    def idle_lines(self, width: int) -> list[Line]:
        return [] if self.games else [text(" No saved games yet. Enter starts one.", "dim")]

    def hints(self) -> Keys:
        return [("enter", "open"), *((d.key, d.label.lower()) for d in DOORS), ("q", "quit")]

    def press(self, key: str) -> bool:
        doors = [door for door in DOORS if door.key == key]
        if key == "enter" and self.at >= len(DOORS):
            self.tableside.start_playing(OpenGame.open(self.games[self.at - len(DOORS)].path))
        elif key == "enter" or doors:
            (doors[0] if doors else DOORS[self.at]).open(self)
        else:
            return super().press(key)
        return True

    def leave(self) -> None:
        self.say("This is the home screen. q quits.")
