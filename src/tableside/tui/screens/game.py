"""A game: setup, the turn, the hazards and the result share one question area and one selection."""

from collections.abc import Callable
from typing import Any

from tableside.engine.actions import Offer, offers
from tableside.engine.commands import Command, EndPhase, Reply, RollTheRest, Skip, Start
from tableside.engine.errors import Illegal, Invalid
from tableside.engine.hooks import DUE
from tableside.engine.messages import say
from tableside.engine.questions import Roll
from tableside.engine.state import Game, Pending
from tableside.engine.view import View
from tableside.storage.open_game import OpenGame
from tableside.tui import menus
from tableside.tui.panels.board import Board
from tableside.tui.panels.hazards import HazardsPanel
from tableside.tui.panels.header import header
from tableside.tui.questions.choosing import editor_for
from tableside.tui.questions.editor import Editor, Keys
from tableside.tui.questions.form import FormEditor
from tableside.tui.questions.pick import PickEditor
from tableside.tui.questions.preview import FormPreview
from tableside.tui.saving import Saver
from tableside.tui.screens.page import Page
from tableside.tui.selection import Selection
from tableside.tui.shortcuts import SHORTCUTS, Shortcut
from tableside.tui.toolkit.lines import Line, text, wrap, wrap_all


class GameScreen(Page):
    area_height = 3
    shortcuts: tuple[Shortcut, ...] = SHORTCUTS

    def __init__(self, open_game: OpenGame) -> None:
        super().__init__()
        self.open_game = open_game
        self.saver = Saver(open_game, self)
        self.hazards: HazardsPanel | None = None
        """The hazards screen, while it is shown in place of the board."""
        self._board = Board()
        self._selection = Selection()
        self._asked: Pending | None = None
        self._editor: Editor[Any] | None = None
        self._preview = FormPreview(open_game.view)
        self._select_actor()

    def on_mount(self) -> None:
        self.saver.start()

    @property
    def view(self) -> View:
        return self.open_game.view

    @property
    def editor(self) -> Editor[Any] | None:
        pending = self.view.game.pending
        if pending is not self._asked:
            # What was typed survives another terminal's step only if the question is the same.
            if pending != self._asked:
                self._preview = FormPreview(self.view)
                self._editor = None
                if pending:
                    opened = self._selection.opened
                    self._editor = editor_for(
                        pending.question, self._reply, self.view, opened, self._preview
                    )
                    self._offer_own_weapons(self._editor)
            self._asked = pending
        return self.dialog or self._editor

    def _offer_own_weapons(self, editor: Editor[Any]) -> None:
        if isinstance(editor, FormEditor) and any(field.words for field in editor.question.fields):
            from tableside.tui.library.own_weapons import offer_own_weapons

            offer_own_weapons(editor, self.tableside.folder)

    @property
    def selection(self) -> Selection:
        selection = (self.editor and self._editor and self._editor.selection) or self._selection
        selection.settle(self.view)
        return selection

    @property
    def selected(self) -> tuple[str, ...]:
        """What an action would be done to. A question's marks are its answer, and do not count."""
        selection = self.selection
        return selection.things if selection is self._selection else (selection.cursor,)

    @property
    def shown_hazards(self) -> HazardsPanel | None:
        """A question that picks from the roster brings the roster back, until h is pressed."""
        asked_for = self.hazards and self.hazards.opened_at == self.view.game.pending
        return self.hazards if asked_for or self.selection is self._selection else None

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
            return wrap_all([((f" {result.text}", "good"), (f" {result.rule}", "dim"))], width, " ")
        lines = [((f" {d.text}", "status"), (f" {d.rule}", "dim")) for d in self.view.gather(DUE)]
        if len(lines) > self.area_height:
            more = f" and {len(lines) - self.area_height + 1} more: D lists all that is due"
            return [*lines[: self.area_height - 1], text(more, "dim")]
        return list(lines)

    def hints(self) -> Keys:
        if (typed := self.selection.typed) is not None:
            return [(f"{typed}_", "type the rest of the label")]
        return menus.hints(self)

    def show_help(self) -> None:
        menus.show_help(self)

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
        if key == " ":
            selection.toggle(view)
        elif key == "escape":
            self._go_back()
        elif not menus.run_shortcut(self, key):
            found = [offer for offer in offers(view, self.selected) if offer.action.key == key]
            if not found:
                return menus.explain_key(self, key)
            self.start(next((offer for offer in found if not offer.why_not), found[0]))
        return True

    def _press_in_question(self, key: str) -> bool:
        editor = self.editor
        if key in ("x", "ctrl+x"):
            self.send(Skip())
        elif key == "r" and isinstance(self.view.game.question, Roll):
            self.send(RollTheRest())
        elif key == "r" and isinstance(editor, PickEditor) and editor.question.before_roll:
            self.send(RollTheRest(editor.values))
        elif key == "r":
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
        self.confirm("Leave this game? It can be resumed.", self.tableside.back, likely=True)

    # Commands

    def _reply(self, values: tuple[str, ...] | None) -> None:
        self.send(Reply(values))

    def start(self, offer: Offer) -> None:
        self.send(Start(offer.action.id, offer.things))
        if not self.dialog:
            self._selection.marks = {}

    def send(self, command: Command) -> None:
        """Offers to force what the rules forbid."""
        try:
            self._change(lambda: self.open_game.play(command))
        except Illegal as error:
            if not isinstance(command, Start | EndPhase):
                raise
            forced, revision = command._replace(force=True), self.view.game

            def force() -> None:
                if self.view.game is not revision:
                    raise Invalid(say("The game has changed meanwhile, so that was not done."))
                self.send(forced)
                self._selection.marks = {}

            self.confirm(f"{str(error).rstrip('.')}. Do it anyway?", force)

    def undo(self) -> None:
        self._change(lambda: self.say(f"Undone: {self.open_game.undo()}"))

    def redo(self) -> None:
        self._change(lambda: self.say(f"Redone: {self.open_game.redo()}"))

    def _change(self, change: Callable[[], object]) -> None:
        self.saver.require_latest()
        before = self.view.game
        change()
        self._follow(before)
        self.saver.save_soon()

    def _follow(self, before: Game) -> None:
        """Move the selection to where the player will want it next."""
        game = self.view.game
        if game.clock.turn != before.clock.turn:
            self._select_actor()
        elif game.in_setup and game.serials != before.serials:
            known = {*before.sides, *before.models}
            added = [id for id in (*game.sides, *game.models) if id not in known]
            if added:
                self._selection.cursor = self.view.head_of(added[-1])

    def _select_actor(self) -> None:
        actor = self.view.clock.actor
        heads = self.view.heads(actor) if actor in self.view.game.sides else [actor]
        self._selection.cursor = heads[0] if heads else self._selection.cursor
        self._selection.marks = {}
