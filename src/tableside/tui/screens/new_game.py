"""The questions that make a game: its name, mode and house rules, then its settings."""

from collections.abc import Callable
from itertools import count
from os.path import expanduser
from pathlib import Path
from random import randrange

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, switch
from tableside.engine.text import clean_name, printable
from tableside.games.making import new_game
from tableside.games.registries import addons_for, registry_for
from tableside.rules.catalogue import ADDONS, MODES
from tableside.storage.folder import file_name
from tableside.storage.house_rules import FOLDER, house_rules_files, read_house_rules
from tableside.storage.open_game import OpenGame
from tableside.tui.screens.page import Page
from tableside.tui.toolkit.lines import cut

_NONE, _ELSEWHERE = "none", "other file..."


def ask_for_new_game(page: Page, then: Callable[[OpenGame], None]) -> None:
    folder = page.tableside.folder
    free = next(f"Game {n}" for n in count(1) if not (folder / file_name(f"Game {n}")).exists())
    files = {
        path.name if name in (_NONE, _ELSEWHERE) else name: path
        for name, path in house_rules_files(folder).items()
    }

    def ask_for_house_rules(form: dict[str, str]) -> None:
        name, mode = clean_name(form["name"], say("A game's name")), form["mode"]
        if (folder / file_name(name)).exists():
            raise Invalid(
                say("There is already a game named '{name}'. Choose another name.", name=name)
            )
        addons = addons_for(mode, (addon for addon in ADDONS if form[addon] == "yes"))

        def go_on(path: Path | None) -> None:
            ask_for_settings(name, mode, addons, read_house_rules(path, folder))

        if form["house rules"] != _ELSEWHERE:
            go_on(files.get(form["house rules"]))
            return
        notes = (say("Files in {name} are offered by name.", name=printable(str(folder / FOLDER))),)
        fields = (Field("path", say("File"), hint=say("its path, or nothing for no house rules")),)
        question = Form("", say("Which house rules file?"), notes=notes, fields=fields)
        page.fill_in(question, lambda typed: go_on(_path(typed["path"])))

    def ask_for_settings(name: str, mode: str, wanted: tuple[str, ...], house_rules: str) -> None:
        addons = addons_for(mode, wanted, house_rules)
        settings = registry_for(mode, addons, house_rules).settings.values()

        def make(values: dict[str, str]) -> None:
            first = new_game(mode, randrange(10**9), addons, values, house_rules)
            then(OpenGame.create(folder, name, first))

        fields = tuple(setting.field(setting.default) for setting in settings)
        notes = _about(house_rules)
        page.fill_in(
            Form("", say("Settings for {name}", name=name), notes=notes, fields=fields), make
        )

    fields = (
        Field("name", say("Name"), free, fresh=True),
        choice("mode", say("Mode"), list(MODES)),
        *(
            switch(addon, addon.capitalize(), False)._replace(hint=about)
            for addon, about in ADDONS.items()
        ),
        choice("house rules", say("House rules"), (_NONE, *files, _ELSEWHERE)),
    )
    notes = ("  ".join(f"{mode}: {about}." for mode, about in MODES.items()),)
    page.fill_in(Form("", say("A new game"), notes=notes, fields=fields), ask_for_house_rules)


def _path(typed: str) -> Path | None:
    """A file dragged into a terminal arrives in quotes."""
    return Path(expanduser(typed.strip("'\""))) if typed else None  # noqa: PTH111 - never raises


def _about(house_rules: str) -> tuple[str, ...]:
    if not house_rules:
        return ()
    from tableside.house_rules.document import loaded

    house = loaded(house_rules)
    return (cut(" ".join((f"House rules: {house.name}.", *house.about[:1])), 150).rstrip(),)
