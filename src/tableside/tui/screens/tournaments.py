"""The list of tournaments, and the questions that make one."""

from itertools import count
from pathlib import Path

from tableside.engine.errors import Invalid, Refused
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, switch
from tableside.engine.text import clean_name
from tableside.games.registries import addons_for, registry_for
from tableside.rules.catalogue import ADDONS
from tableside.rules.modes.raid.tools import ROOKIE
from tableside.rules.modes.raid.tournament import Tournament, checked_players, split_names
from tableside.storage.errors import Damaged, Foreign
from tableside.storage.folder import file_name, json_files, name_of
from tableside.storage.house_rules import house_rules_files, read_house_rules
from tableside.storage.tournaments import Scorebook, earlier_copy, restore, tournaments_folder
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage
from tableside.tui.screens.standings import StandingsScreen
from tableside.tui.toolkit.lines import Line, text

_NONE = "none"


class TournamentsScreen(ListPage):
    caption = "Tournaments"

    def __init__(self) -> None:
        super().__init__()
        self.files: list[Path] = []

    def on_screen_resume(self) -> None:
        try:
            self.files = json_files(tournaments_folder(self.tableside.folder))
        except Refused as error:
            self.say(str(error), "error")
        self.at = min(1, len(self.files))
        self.redraw()

    def length(self) -> int:
        return 1 + len(self.files)

    def list_title(self) -> str:
        return "Raid tournaments"

    def item(self, n: int, width: int) -> Line:
        return (
            text(name_of(self.files[n - 1]))
            if n
            else (("New tournament", "heading"), ("  n", "key"))
        )

    def hints(self) -> Keys:
        return [("enter", "open"), ("n", "new tournament"), ("esc", "back")]

    def press(self, key: str) -> bool:
        if key == "enter" and self.at:
            self._open(self.files[self.at - 1])
        elif key in ("enter", "n"):
            self._ask_for_players()
        else:
            return super().press(key)
        return True

    def _open(self, path: Path) -> None:
        try:
            self.app.push_screen(StandingsScreen(Scorebook.open(self.tableside.folder, path)))
        except (Damaged, Foreign) as error:
            if (earlier := earlier_copy(path)) is None:
                raise

            def go_on() -> None:
                kept = restore(path, earlier)
                screen = StandingsScreen(Scorebook.open(self.tableside.folder, path))
                screen.say(f"This is the earlier copy. The damaged file is kept as {kept}.")
                self.app.push_screen(screen)

            self.confirm(f"{error} Go on from the earlier good copy?", go_on, likely=True)

    def _house_rules(self) -> dict[str, Path]:
        files = house_rules_files(self.tableside.folder)
        return {path.name if name == _NONE else name: path for name, path in files.items()}

    def _ask_for_players(self) -> None:
        taken = {path.name for path in self.files}
        free = next(name for n in count(1) if file_name(name := f"Tournament {n}") not in taken)
        fields = (
            Field("name", say("Name"), free, fresh=True),
            Field("players", say("Players"), hint=say("their names, between commas")),
            *(
                switch(addon, addon.capitalize(), False)._replace(hint=about)
                for addon, about in ADDONS.items()
            ),
            choice("house rules", say("House rules"), (_NONE, *self._house_rules())),
        )
        notes = (say("Each pair of players meets twice, once in each role."),)
        self.fill_in(
            Form("", say("A new tournament"), notes=notes, fields=fields), self._ask_for_settings
        )

    def _ask_for_settings(self, form: dict[str, str]) -> None:
        name = clean_name(form["name"], say("A tournament's name"))
        if file_name(name) in {path.name for path in self.files}:
            raise Invalid(say("There is already a tournament named '{name}'.", name=name))
        players = checked_players(split_names(form["players"]))
        path = self._house_rules().get(form["house rules"])
        house_rules = read_house_rules(path, self.tableside.folder)
        addons = addons_for("raid", (it for it in ADDONS if form[it] == "yes"), house_rules)

        def make(settings: dict[str, str]) -> None:
            tournament = Tournament(name, players, addons, settings, house_rules)
            self.app.push_screen(
                StandingsScreen(Scorebook.create(self.tableside.folder, tournament))
            )

        settings = registry_for("raid", addons, house_rules).settings.values()
        fields = tuple(it.field(it.default) for it in settings if it is not ROOKIE)
        self.fill_in(
            Form("", say("Settings for every game of {name}", name=name), fields=fields), make
        )
