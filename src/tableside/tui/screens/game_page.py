"""An open game on a page: its question, the selection, and the commands that change it."""

from collections.abc import Callable
from typing import Any

from tableside.engine.actions import Offer
from tableside.engine.commands import Command, EndPhase, Reply, Start
from tableside.engine.errors import Illegal, Invalid
from tableside.engine.messages import say
from tableside.engine.state import Game, Pending
from tableside.engine.view import View
from tableside.present.language import shown
from tableside.storage.open_game import OpenGame
from tableside.tui.panels.hazards import HazardsPanel
from tableside.tui.questions.choosing import editor_for
from tableside.tui.questions.editor import Editor
from tableside.tui.questions.form import FormEditor
from tableside.tui.questions.preview import FormPreview
from tableside.tui.saving import Saver
from tableside.tui.screens.page import Page
from tableside.tui.selection import Selection


class GamePage(Page):
    """What shortcuts and menus act on. `GameScreen` adds the keys and the drawing."""

    def __init__(self, open_game: OpenGame) -> None:
        super().__init__()
        self.open_game = open_game
        self.saver = Saver(open_game, self)
        self.hazards: HazardsPanel | None = None
        """The hazards screen, while it is shown in place of the board."""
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

            self.confirm(
                say("{why_not}. Do it anyway?", why_not=shown(error.message).rstrip(".")), force
            )

    def undo(self) -> None:
        self._change(lambda: self.say(say("Undone: {step}", step=self.open_game.undo())))

    def redo(self) -> None:
        self._change(lambda: self.say(say("Redone: {step}", step=self.open_game.redo())))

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
