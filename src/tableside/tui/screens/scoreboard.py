"""`play --watch`: the game for the table's display. It follows the save and never writes."""

from tableside.engine.hooks import FIGURES, HEADLINE
from tableside.engine.view import View
from tableside.storage.open_game import OpenGame
from tableside.tui.panels.header import header
from tableside.tui.panels.sidebar import hazard_lines, log_tail
from tableside.tui.questions.editor import Keys
from tableside.tui.saving import Saver
from tableside.tui.screens.page import Page
from tableside.tui.toolkit.frames import Row, framed, heading
from tableside.tui.toolkit.lines import Line, cells, clipped, cut, text, wrap_all

_ROOM_FOR_FIGURES = 36


class Scoreboard(Page):
    def __init__(self, open_game: OpenGame) -> None:
        super().__init__()
        self.open_game = open_game
        self.saver = Saver(open_game, self)

    def on_mount(self) -> None:
        self.saver.start()

    def top_line(self, width: int) -> Line:
        watching = text("watching ", "dim")
        return header(self.open_game.view, self.open_game.history.name, watching, width)

    def body(self, width: int, height: int) -> list[Line]:
        view = self.open_game.view
        sides = list(view.game.sides)
        each, spare = divmod(width - 1 - len(sides), len(sides))
        hazards = clipped([((" ", ""), *line) for line in hazard_lines(view)], width, height // 4)
        longest = max(len(view.roster.heads[side]) for side in sides)
        room = max(0, min(longest, height - 2 - len(hazards) - height // 6))
        columns = [_side(view, side, each, room) for side in sides]
        board = framed(columns, [each] * (len(sides) - 1) + [each + spare], room + 2) + hazards
        log = log_tail(self.open_game.history.log_backward(), width - 1, height - len(board))
        return board + [((" ", ""), *line) for line in log]

    def idle_lines(self, width: int) -> list[Line]:
        game = self.open_game.view.game
        if game.result:
            return wrap_all([text(f" {game.result.text}", "good")], width, " ")
        return [text(f" {game.question.text}", "question")] if game.question else []

    def hints(self) -> Keys:
        return []

    def last_hint(self) -> tuple[str, str]:
        return ("q", "quit")

    def press(self, key: str) -> bool:
        if key != "q":
            self.say("This screen only watches. q quits.")
        return key != "q"


def _side(view: View, side: str, width: int, room: int) -> list[Row]:
    """What is out of play comes last, and is the first to give way."""
    things = sorted(view.roster.heads[side], key=lambda thing: not view.models(thing))
    shown = things if len(things) <= room else things[: max(0, room - 1)]
    name_width = min(width // 2, max((cells(view.bare_name(it)) for it in shown), default=0))
    title = " ".join([cut(view.name(side), 28).rstrip(), *view.gather_for(HEADLINE, side)])
    rows = [heading(f"> {title}", "title") if side == view.clock.side else heading(title)]
    for thing in shown:
        gone = not view.models(thing)
        figures = "".join(view.gather_for(FIGURES, thing)[-1:]).split()[:1]
        line = (
            (f" {cut(view.bare_name(thing), name_width)} ", "gone" if gone else ""),
            (f"{figures[0]} " if figures and width >= _ROOM_FOR_FIGURES else "", "dim"),
            (", ".join(view.status(thing)), "gone" if gone else "status"),
        )
        rows.append(Row(line))
    more = len(things) - len(shown)
    return [*rows, Row(text(f" and {more} more", "dim"))] if more else rows
