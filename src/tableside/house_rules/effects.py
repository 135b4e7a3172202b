"""The parts that a hazard is made of: modifiers, statuses, and what a row does."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tableside.engine.hooks import Quantity
from tableside.engine.messages import either
from tableside.engine.ruleset import Mark, Until
from tableside.engine.sums import Op
from tableside.house_rules.figures import read_amount
from tableside.house_rules.parts import Part
from tableside.house_rules.tables import LONGEST_TEXT
from tableside.rules.core import hooks
from tableside.rules.tabletop.base import ANY_MOVE, Deed

Modifiers = Mapping[str, int]


class Modifiable(NamedTuple):
    quantity: Quantity
    wording: str
    span: tuple[int, int] = (-9, 9)
    op: Op = Op.ADD


MODIFIABLE = {
    "to-hit": Modifiable(hooks.TO_HIT, "{:+} to hit"),
    "move": Modifiable(hooks.MOVE, 'move {:+}"', (-99, 99)),
    "charge": Modifiable(hooks.CHARGE, 'charge {:+}"', (-99, 99)),
    "sight": Modifiable(hooks.SIGHT, 'sight {}"', (1, 999), Op.AT_MOST),
    "spotting": Modifiable(hooks.SPOTTING, 'spotting {:+}"', (-99, 99)),
} | {
    stat: Modifiable(hooks.STAT[stat], "{:+} " + stat)
    for stat in ("WS", "BS", "S", "T", "I", "A", "Ld")
}

NEXT_CHECK = "next check"
UNTIL = {
    NEXT_CHECK: Until.REMOVED,
    "end of turn": Until.TURN_END,
    "start of its turn": Until.OWN_TURN_START,
    "end of its turn": Until.OWN_TURN_END,
    "removed": Until.REMOVED,
}
_DEEDS = {
    "move": ANY_MOVE,
    "run": (Deed.RUN,),
    "charge": (Deed.CHARGE,),
    "shoot": (Deed.SHOOT, Deed.WATCH),
    "fight": (Deed.FIGHT,),
    "hide": (Deed.HIDE,),
}


def read_modifiers(part: Part | None) -> dict[str, int]:
    entries = part.entries("modifier", MODIFIABLE) if part else {}
    return {key: entry.number(*MODIFIABLE[key].span) for key, entry in entries.items()}


def modifier_words(modifiers: Modifiers) -> list[str]:
    return [MODIFIABLE[key].wording.format(value) for key, value in modifiers.items()]


class Status(NamedTuple):
    id: str
    forbids: tuple[str, ...]
    modifiers: Modifiers
    until: str

    @property
    def mark(self) -> Mark:
        deeds = tuple(deed for word in self.forbids for deed in _DEEDS[word])
        return Mark(f"house.{self.id}", "house.rules", self.id, UNTIL[self.until], deeds)

    def __str__(self) -> str:
        cannot = [f"cannot {either(self.forbids)}"] if self.forbids else []
        does = ", ".join([*cannot, *modifier_words(self.modifiers)]) or "marked"
        return f"{does}, until {'' if self.until == 'removed' else 'the '}{self.until}"


def read_status(id: str, part: Part) -> Status:
    keys = part.entries("key", ("forbids", "modifier", "until"))
    forbids = keys["forbids"].words() if "forbids" in keys else []
    return Status(
        id,
        tuple(dict.fromkeys(word.one_of("deed", _DEEDS) for word in forbids)),
        read_modifiers(keys.get("modifier")),
        keys["until"].one_of("time", UNTIL) if "until" in keys else NEXT_CHECK,
    )


class Effect(NamedTuple):
    hit: str
    """Its Strength: a number or dice."""
    modifiers: Modifiers
    status: Status | None
    reminder: str
    ends: bool

    def words(self) -> Iterator[str]:
        if self.hit:
            yield f"a hit at S{'' if self.hit.isdigit() else ' '}{self.hit}"
        yield from modifier_words(self.modifiers)
        if self.status:
            yield self.status.id
        if self.ends:
            yield "it ends"

    def __str__(self) -> str:
        does = ", ".join(self.words())
        return ". ".join(filter(None, (does, self.reminder.rstrip(".")))) or "no effect"

    def under(self, row: str) -> str:
        """After its row's id, unless the row is named for the status that it gives."""
        return str(self) if row == next(self.words(), "") else f"{row}: {self}"


EFFECT_KEYS = ("hit", "modifier", "status", "reminder", "ends")


def read_effect(keys: Mapping[str, Part], statuses: Mapping[str, Status]) -> Effect:
    status = keys.get("status")
    if status and not statuses:
        raise status.mistake(f"Say what it does in a section [statuses.{status.new_id()}].")
    return Effect(
        read_amount(keys["hit"], 1, 20) if "hit" in keys else "",
        read_modifiers(keys.get("modifier")),
        statuses[status.one_of("status", statuses)] if status else None,
        keys["reminder"].line(LONGEST_TEXT) if "reminder" in keys else "",
        "ends" in keys and keys["ends"].switch(),
    )
