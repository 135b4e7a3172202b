"""One army of the library, edited with the keys of a game's setup."""

from tableside.engine.hooks import PROBLEMS
from tableside.engine.view import View
from tableside.rules.core.notation import weapon_text
from tableside.storage.history import History
from tableside.storage.open_army import OpenArmy
from tableside.tui.panels.board import Board
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.game import GameScreen
from tableside.tui.shortcuts import SHORTCUTS
from tableside.tui.toolkit.frames import Row, heading
from tableside.tui.toolkit.lines import Line, spread, text, wrap_all


class _ArmyBoard(Board):
    def _sidebar(
        self, view: View, history: History, thing: str, width: int, height: int
    ) -> list[Row]:
        lines = [text(problem.message, "error") for problem in view.gather(PROBLEMS)]
        shown = view.roster.members.get(thing, [thing]) if thing not in view.game.sides else []
        weapons = (weapon for id in shown if id for weapon in view.model(id).profile.weapons)
        lines += map(text, dict.fromkeys(map(weapon_text, weapons)))
        return [heading("Weapons"), *map(Row, wrap_all(lines[:height], width, " "))]

    def _digest(self, view: View, history: History, thing: str, width: int) -> list[Line]:
        return []


class ArmyScreen(GameScreen):
    shortcuts = tuple(shortcut for shortcut in SHORTCUTS if shortcut.key in ("u", "U", "b"))

    def __init__(self, open_game: OpenArmy) -> None:
        super().__init__(open_game)
        self._side = open_game.side
        self._board = _ArmyBoard()

    def top_line(self, width: int) -> Line:
        title = ((" Army library  ", "heading"), (self.view.name(self._side), "title"))
        return spread(title, self.saver.state, width)

    def idle_lines(self, width: int) -> list[Line]:
        return [text(" Every change is saved. Games keep their own copy of an army.", "dim")]

    def hints(self) -> Keys:
        return super().hints() if self.editor else [("esc", "done"), *super().hints()]

    def leave(self) -> None:
        self.tableside.back()
