"""One tournament: the standings, and under them the pairings, from which its games are played."""

from tableside.engine.errors import Invalid, Refused
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, number
from tableside.rules.modes.raid.goal import Outcome, Rookie
from tableside.rules.modes.raid.tournament import (
    Pairing,
    allowance,
    pairings,
    split_names,
    standings_table,
    with_players,
)
from tableside.storage.tournaments import Scorebook
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage, TextPage
from tableside.tui.toolkit.frames import Row, framed, heading
from tableside.tui.toolkit.lines import Line, cells, cut, spread, text

_POLL_SECONDS = 1
_MOST_TURNS = 999


class StandingsScreen(ListPage):
    def __init__(self, book: Scorebook) -> None:
        super().__init__()
        self.book = book
        self._to_next_unplayed()

    @property
    def pairings(self) -> list[Pairing]:
        return pairings(self.book.tournament.players)

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._follow)

    def on_screen_resume(self) -> None:
        self._follow()
        self.redraw()

    def _follow(self) -> None:
        """Games end on other screens and other terminals."""
        if not self.is_active or self.dialog:
            return
        before = (self.book.tournament, dict(self.book.progress), self.notice)
        try:
            self.book.change()
        except (Refused, OSError) as error:
            self.say(str(error), "error")
        if before != (self.book.tournament, self.book.progress, self.notice):
            self.redraw()

    def _to_next_unplayed(self) -> None:
        raids = map(self.book.tournament.raid, self.pairings)
        self.at = next((n for n, raid in enumerate(raids) if not raid.outcome), self.at)

    # Drawing

    def top_line(self, width: int) -> Line:
        played = sum(raid.outcome is not None for raid in self.book.tournament.raids)
        progress = text(f" {played} of {self.length()} raids played ", "dim")
        return spread(text(f" {self.book.tournament.name}", "title"), progress, width)

    def length(self) -> int:
        return len(self.pairings)

    def list_title(self) -> str:
        return "Pairings"

    def _standings(self, width: int) -> list[Line]:
        rows = standings_table(self.book.tournament)
        widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
        widths[1] = max(6, min(widths[1], width - sum(widths) + widths[1] - 2 * len(widths)))
        return [
            text("  ".join(map(cut, row, widths)), "" if n else "dim") for n, row in enumerate(rows)
        ]

    def body(self, width: int, height: int) -> list[Line]:
        lines = self._standings(width - 2)
        shown = lines[: max(0, height // 2 - 2)]
        more = text(" s shows all ", "dim") if len(shown) < len(lines) else ()
        rows = [heading("Standings"), *(Row(((" ", ""), *line)) for line in shown)]
        table = framed([rows], [width - 2], len(rows) + 1, more) if shown else []
        return table + super().body(width, height - len(table))

    def item(self, n: int, width: int) -> Line:
        tournament, pairing = self.book.tournament, self.pairings[n]
        raid = tournament.raid(pairing)
        room = min(max(map(cells, tournament.players)), max(4, width // 5))
        who = (f"{cut(pairing.raider, room)} raids {cut(pairing.brute, room)}", "")
        progress = self.book.progress[raid.game] if raid.game else None
        if raid.outcome:
            state = (f"  {raid.outcome}{' (typed)' * bool(raid.typed)}", "good")
        elif progress:
            allowed = f": {allowance(tournament, *pairing)}" * raid.waiting
            state = (f"  {progress.state}{allowed}", "status")
        else:
            state = (f"  not played: {allowance(tournament, *pairing)}", "dim")
        return (who, state, (f" {progress.problem}" if progress else "", "error"))

    def hints(self) -> Keys:
        return [
            ("enter", "play"),
            ("r", "type a result"),
            ("d", "clear"),
            ("p", "players"),
            ("s", "standings"),
            ("esc", "back"),
        ]

    # Keys

    def press(self, key: str) -> bool:
        pairing = self.pairings[min(self.at, self.length() - 1)]
        if key == "enter":
            self._play(pairing)
        elif key == "r":
            self._ask_for_result(pairing)
        elif key == "d":
            self._clear(pairing)
        elif key == "p":
            self._ask_for_players()
        elif key in ("u", "U"):
            raise Invalid(say("There is no undo here: r corrects a result, and d clears it."))
        elif key == "s":
            lines = self._standings(min(100, self.size.width - 3))
            self.app.push_screen(TextPage(self.book.tournament.name, lines))
        else:
            return super().press(key)
        return True

    def _play(self, pairing: Pairing) -> None:
        raid = self.book.tournament.raid(pairing)
        if raid.typed and not raid.game:
            raise Invalid(say("Its result was typed in. r corrects it, and d clears it."))
        self.tableside.start_playing(self.book.start_playing(pairing))

    def _ask_for_result(self, pairing: Pairing) -> None:
        raid = self.book.tournament.raid(pairing)
        old = raid.outcome
        fields = (
            number("turns", say("Raider turns"), old.turns if old else None, 1, _MOST_TURNS),
            choice(
                "raid",
                say("The raid was"),
                ("won", "stopped"),
                "stopped" * bool(old and not old.won),
            ),
            choice(
                "rookie", say("Rookie"), list(map(str, Rookie)), old.rookie.value if old else ""
            ),
        )
        notes = ["This takes the place of the game's own result."] * bool(raid.game)
        if allowance(self.book.tournament, *pairing).barred:
            notes.append(f"{pairing.raider} may not take a rookie, having lost one.")

        def record(form: dict[str, str]) -> None:
            typed = Outcome(form["raid"] == "won", int(form["turns"]), Rookie(form["rookie"]))
            self.book.change_raid(pairing, typed=typed)
            self.say(f"Saved. {pairing}: {typed}")
            if not old:
                self._to_next_unplayed()

        self.fill_in(Form("", str(pairing), notes=tuple(notes), fields=fields), record)

    def _clear(self, pairing: Pairing) -> None:
        raid = self.book.tournament.raid(pairing)
        if raid.typed:
            question = f"{pairing}: clear the typed result, {raid.typed}?"
            self.confirm(question, lambda: self.book.change_raid(pairing, typed=None))
        elif raid.game:
            question = f"Take '{raid.game}' out of the tournament? It stays among the saved games."
            self.confirm(question, lambda: self.book.change_raid(pairing, game="", played=None))
        else:
            raise Invalid(say("That pairing has no game and no result."))

    def _ask_for_players(self) -> None:
        players = self.book.tournament.players
        fields = (
            Field("new", say("New players"), hint=say("their names, between commas")),
            *(
                Field(str(n), say("Player"), name, hint=say("empty: withdraws"))
                for n, name in enumerate(players)
            ),
        )

        def change(form: dict[str, str]) -> None:
            renamed = {name: form[str(n)] for n, name in enumerate(players)}
            self.book.change(lambda old: with_players(old, renamed, split_names(form["new"])))

        self.fill_in(Form("", say("Add, rename or withdraw players"), fields=fields), change)
