"""A game: setup, the turn, the hazards and the result share one question area and one selection."""

from tableside.engine.actions import offers
from tableside.engine.commands import RollTheRest, Skip
from tableside.engine.errors import Invalid
from tableside.engine.hooks import DUE
from tableside.engine.messages import say
from tableside.engine.questions import Roll
from tableside.storage.open_game import OpenGame
from tableside.tui import menus
from tableside.tui.bindings import Answering, Anywhere, Selecting
from tableside.tui.panels.board import Board
from tableside.tui.panels.header import header
from tableside.tui.questions.editor import Keys
from tableside.tui.questions.pick import PickEditor
from tableside.tui.screens.game_page import GamePage
from tableside.tui.shortcuts import SHORTCUTS, Shortcut
from tableside.tui.toolkit.lines import Line, inset, wrap, wrap_all


class GameScreen(GamePage):
    area_height = 3
    shortcuts: tuple[Shortcut, ...] = SHORTCUTS

    def __init__(self, open_game: OpenGame) -> None:
        super().__init__(open_game)
        self._board = Board()

    # Drawing

    def top_line(self, width: int) -> Line:
        return header(self.view, self.open_game.history.name, self.saver.state, width)

    def body(self, width: int, height: int) -> list[Line]:
        offered = list(wrap(line, width, " ")) if (line := menus.offer_line(self)) else []
        return [*self._panels(width, max(2, height - len(offered))), *offered]

    def _panels(self, width: int, height: int) -> list[Line]:
        selection, question = self.selection, self.view.game.question
        if hazards := self.shown_hazards:
            return hazards.lines(self.view, width, height)
        view = self._preview.ahead if question and self.view.game.in_setup else self.view
        subjects = question.about if question else ()
        return self._board.lines(view, self.open_game.history, selection, subjects, width, height)

    def idle_lines(self, width: int) -> list[Line]:
        if result := self.view.game.result:
            return wrap_all([inset(result.text, "good") + inset(result.rule, "dim")], width, " ")
        lines = [inset(d.text, "status") + inset(d.rule, "dim") for d in self.view.gather(DUE)]
        if len(lines) > self.area_height:
            more = say(
                "and {number} more: D lists all that is due",
                number=len(lines) - self.area_height + 1,
            )
            return [*lines[: self.area_height - 1], inset(more, "dim")]
        return list(lines)

    def hints(self) -> Keys:
        if (typed := self.selection.typed) is not None:
            return [(f"{typed}_", say("type the rest of the label"))]
        return menus.hints(self, self.shortcuts)

    def show_help(self) -> None:
        menus.show_help(self, self.shortcuts)

    # Keys

    def press(self, key: str) -> bool:
        editor, selection, view = self.editor, self.selection, self.view
        if selection.typed is not None and selection.press(view, key):
            return True
        if editor and (editor.press(key) or self._press_in_question(key)):
            return True
        if (hazards := self.shown_hazards) and hazards.press(key):
            return True
        if selection.press(view, key, digits=not (editor and editor.takes_digits)):
            return True
        if key in Selecting.MARK.keys:
            selection.toggle(view)
        elif key in Anywhere.BACK.keys:
            self._go_back()
        elif not menus.run_shortcut(self, self.shortcuts, key):
            found = [offer for offer in offers(view, self.selected) if offer.action.key == key]
            if not found:
                return menus.explain_key(self, key)
            self.start(next((offer for offer in found if not offer.why_not), found[0]))
        return True

    def _press_in_question(self, key: str) -> bool:
        editor = self.editor
        rest = key in Answering.ROLL_THE_REST.keys
        if key in Answering.SKIP.keys:
            self.send(Skip())
        elif rest and isinstance(self.view.game.question, Roll):
            self.send(RollTheRest())
        elif rest and isinstance(editor, PickEditor) and editor.question.before_roll:
            self.send(RollTheRest(editor.values))
        elif rest:
            # One r too many must not make a model run.
            raise Invalid(say("This question is not a roll. Answer it, or skip it with x."))
        else:
            return False
        return True

    def _go_back(self) -> None:
        if self.editor and self.open_game.history.can_retract:
            self._change(self.open_game.retract)
        elif self.hazards:
            self.hazards = None
        elif self._selection.marks:
            self._selection.marks = {}
        else:
            self.leave()

    def leave(self) -> None:
        self.confirm(say("Leave this game? It can be resumed."), self.tableside.back, likely=True)
