"""The questions that make a game: its name and mode, then its add-ons' settings."""

from collections.abc import Callable
from itertools import count
from random import randrange

from tableside.engine.errors import Invalid
from tableside.engine.questions import Field, Form, choice, switch
from tableside.engine.text import clean_name
from tableside.rules.catalogue import ADDONS, MODES, registry_for
from tableside.rules.making import new_game
from tableside.storage.folder import file_name
from tableside.storage.sitting import Sitting
from tableside.tui.screens.page import Page


def ask_for_new_game(page: Page, then: Callable[[Sitting], None]) -> None:
    folder = page.tableside.folder
    free = next(f"Game {n}" for n in count(1) if not (folder / file_name(f"Game {n}")).exists())

    def ask_for_settings(form: dict[str, str]) -> None:
        name, mode = clean_name(form["name"], "A game's name"), form["mode"]
        if (folder / file_name(name)).exists():
            raise Invalid(f"There is already a game named '{name}'. Choose another name.")
        addons = tuple(addon for addon in ADDONS if form[addon] == "yes")
        settings = registry_for(mode, addons).settings.values()

        def make(values: dict[str, str]) -> None:
            then(Sitting.create(folder, name, new_game(mode, randrange(10**9), addons, values)))

        fields = tuple(setting.field(setting.default) for setting in settings)
        page.fill_in(Form("", f"Settings for {name}", fields=fields), make)

    fields = (
        Field("name", "Name", free, fresh=True),
        choice("mode", "Mode", list(MODES)),
        *(switch(addon, about, False) for addon, about in ADDONS.items()),
    )
    notes = ("  ".join(f"{mode}: {about}." for mode, about in MODES.items()),)
    page.fill_in(Form("", "A new game", notes=notes, fields=fields), ask_for_settings)
