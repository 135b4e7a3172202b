"""The armoury: the weapons that can be typed by name, and the players' own among them."""

from pathlib import Path

from tableside.engine.errors import Invalid
from tableside.engine.forces import Weapon
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form
from tableside.engine.text import clean_name
from tableside.rules.core.notation import parse_weapon
from tableside.storage.armoury import Armoury
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import ListPage
from tableside.tui.toolkit.lines import Line, cut

_NOTATION = (
    'Such as 12/24" S4 AP5 rapid-fire, or S5 melee power. Types: pistol, rapid-fire, assault, '
    "heavy, melee. Also x2 for shots, hit+1/-1, save-1, damage D6, template, blast, parry.",
)


class ArmouryScreen(ListPage):
    caption = "Armoury"

    def __init__(self, saves: Path) -> None:
        super().__init__()
        self.saves = saves
        self._earlier: list[dict[str, str]] = []
        self._undone: list[dict[str, str]] = []
        self._show(Armoury(saves))

    def _show(self, armoury: Armoury, name: str = "") -> None:
        self.own, self.rows = armoury.own, list(armoury.weapons.items())
        self.at = next((n for n, row in enumerate(self.rows) if row[0] == name), self.at)

    def length(self) -> int:
        return len(self.rows)

    def item(self, n: int, width: int) -> Line:
        name, figures = self.rows[n]
        mine = ("  yours" if name in self.own else "", "good")
        return ((cut(name, min(24, width // 3)), ""), (f" {figures}", "status"), mine)

    def hints(self) -> Keys:
        return [("enter", "edit"), ("n", "new"), ("d", "delete"), ("u", "undo"), ("esc", "back")]

    def press(self, key: str) -> bool:
        name, figures = self.rows[min(self.at, len(self.rows) - 1)]
        if key in ("n", "a"):
            self._ask("", "")
        elif key in ("enter", "e"):
            self._ask(name, figures)
        elif key == "d":
            if name not in self.own:
                raise Invalid(say("Only your own weapons can be deleted. Enter changes this one."))
            self._change(name, None)
            self.say(f"Deleted {name}. u brings it back.")
        elif key == "u":
            self._go_to(self._earlier, self._undone, "undo")
        elif key == "U":
            self._go_to(self._undone, self._earlier, "redo")
        else:
            return super().press(key)
        return True

    def _ask(self, name: str, figures: str) -> None:
        def put(form: dict[str, str]) -> None:
            typed = clean_name(form["name"], say("A weapon's name"))
            weapon = parse_weapon(f"{typed}: {form['figures'].replace(':', ' ')}", {})
            if not weapon.type:
                raise Invalid(say("Give its type: pistol, rapid-fire, assault, heavy or melee."))
            self._change(name, weapon)

        fields = (Field("name", say("Name"), name), Field("figures", say("Figures"), figures))
        question = say("Edit {name}", name=name) if name else say("A new weapon")
        self.fill_in(Form("", question, notes=_NOTATION, fields=fields), put)

    def _change(self, old: str, new: Weapon | None) -> None:
        armoury = Armoury(self.saves)
        before = armoury.own
        armoury.swap(old, new)
        self._earlier.append(before)
        self._undone.clear()
        self._show(armoury, new.name if new else "")

    def _go_to(self, ahead: list[dict[str, str]], behind: list[dict[str, str]], deed: str) -> None:
        if not ahead:
            raise Invalid(say("There is nothing to {deed}.", deed=deed))
        armoury = Armoury(self.saves)
        before = armoury.own
        armoury.write(ahead[-1])
        ahead.pop()
        behind.append(before)
        self._show(armoury)
        self.say("Undone." if deed == "undo" else "Redone.")
