"""The list of the library's armies."""

from collections.abc import Callable
from pathlib import Path

from attrs import evolve

from tableside.armies.summary import size_of
from tableside.engine.errors import Invalid, Refused
from tableside.engine.forces import Army
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice
from tableside.engine.text import clean_name
from tableside.storage.army_files import export_file
from tableside.storage.folder import file_name
from tableside.storage.library import Library, Shelved
from tableside.storage.open_army import OpenArmy
from tableside.tui.library.armoury import ArmouryScreen
from tableside.tui.library.editing import ArmyScreen
from tableside.tui.library.entering import PathEditor
from tableside.tui.library.sources import Sources, keep
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.help import HelpScreen
from tableside.tui.screens.lists import ListPage
from tableside.tui.toolkit.lines import Line, cut

_HELP = [
    ("enter", "edit the army"),
    ("n", "make a new army"),
    ("i", "import from a file, pasted rows or a saved game"),
    ("c", "copy"),
    ("r", "rename"),
    ("d", "delete"),
    ("u", "bring back the army that was last deleted or replaced"),
    ("x", "export as CSV"),
    ("w", "the armoury: weapons that can be typed by name"),
]


class LibraryScreen(ListPage):
    caption = "Army library"
    empty = "No armies yet. n makes one, i imports one, and S in setup keeps a side's force."

    def __init__(self, saves: Path) -> None:
        super().__init__()
        self.library = Library(saves)
        self.shelves = self.library.shelves()

    def on_screen_resume(self) -> None:
        try:
            self._reload()
        except Refused as error:
            self.say(str(error), "error")
        self.redraw()

    def _reload(self, name: str = "") -> None:
        self.shelves = self.library.shelves()
        self.at = next((n for n, it in enumerate(self.shelves) if it.name == name), self.at)

    def length(self) -> int:
        return len(self.shelves)

    def item(self, n: int, width: int) -> Line:
        name, _, army, problem = self.shelves[n]
        about = (f" {size_of(army)}", "status") if army else (f" {problem}", "error")
        return ((cut(name, min(40, width // 2)), ""), about)

    def hints(self) -> Keys:
        anywhere = [("n", "new"), ("i", "import"), ("w", "armoury")]
        if not self.shelves:
            return [*anywhere, ("u", "undelete"), ("esc", "back")]
        selected = [("d", "delete"), ("x", "export"), ("c", "copy"), ("r", "rename")]
        return [("enter", "edit"), *anywhere[:2], ("esc", "back"), *anywhere[2:], *selected]

    def show_help(self) -> None:
        self.app.push_screen(HelpScreen(_HELP))

    def press(self, key: str) -> bool:
        deeds: dict[str, Callable[[], object]] = {
            "enter": self._edit if self.shelves else self._ask_for_new,
            "e": self._edit,
            "n": self._ask_for_new,
            "i": lambda: self._sources().ask("Import an army"),
            "c": self._copy,
            "r": self._rename,
            "d": self._delete,
            "u": self._restore,
            "U": lambda: self.say("There is no redo here: d deletes an army again."),
            "x": self._export,
            "w": lambda: self.app.push_screen(ArmouryScreen(self.tableside.folder)),
        }
        if key not in deeds:
            return super().press(key)
        deeds[key]()
        return True

    def paste(self, pasted: str) -> None:
        if self.editor:
            super().paste(pasted)
        else:
            self._sources().read_rows(pasted)

    def _sources(self) -> Sources:
        return Sources(self, "keep it", lambda army: keep(self, army, self._reload))

    def _selected(self) -> Shelved:
        if not self.shelves:
            raise Invalid(say("There is no army yet. n makes one."))
        return self.shelves[min(self.at, len(self.shelves) - 1)]

    def _army(self) -> Army:
        """As it is now, since another terminal may have changed it."""
        return self.library.read(self._selected().path)

    def _edit(self, vehicles: bool = False) -> None:
        self.app.push_screen(ArmyScreen(OpenArmy(self.library, self._selected().path, vehicles)))

    def _ask_for_new(self) -> None:
        def make(form: dict[str, str]) -> None:
            name = clean_name(form["name"], say("An army's name"))
            self.library.keep(Army(name))
            self._reload(name)
            self._edit(vehicles=form["of"] != "models")

        fields = (
            Field("name", say("Name"), self.library.free_name("New army"), fresh=True),
            choice("of", say("Made of"), ("models", "chase vehicles")),
        )
        self.fill_in(Form("", say("A new army"), fields=fields), make)

    def _copy(self) -> None:
        army = self._army()
        name = self.library.free_name(army.name)
        self.library.keep(evolve(army, name=name))
        self._reload(name)
        self.say(f"Copied as '{name}'.", "good")

    def _rename(self) -> None:
        shelved = self._selected()

        def rename(form: dict[str, str]) -> None:
            if (name := clean_name(form["name"], say("An army's name"))) != shelved.name:
                self.library.rename(shelved.path, evolve(self._army(), name=name))
                self._reload(name)

        field = Field("name", say("Name"), shelved.name, fresh=True)
        self.fill_in(
            Form("", say("Rename {shelved}", shelved=shelved.name), fields=(field,)), rename
        )

    def _delete(self) -> None:
        shelved = self._selected()
        self.library.delete(shelved.path)
        self._reload()
        self.say(f"Deleted '{shelved.name}'. u brings it back, now or later.")

    def _restore(self) -> None:
        self._reload(name := self.library.restore())
        self.say(f"'{name}' is back.", "good")

    def _export(self) -> None:
        army = self._army()

        def write(path: Path, overwrite: bool = False) -> None:
            if path.is_file() and not overwrite:
                self.confirm(f"{path.name} exists. Replace it?", lambda: write(path, True))
                return
            export_file(army, path, overwrite)
            self.dialog = None
            self.say(f"Wrote {path.absolute()}", "good")

        suggested = f"{file_name(army.name).removesuffix('.json')}.csv"
        self.dialog = PathEditor(f"Export {army.name} to which file?", write, suggested)
