"""A hazard as a file describes it: when it is checked, what is rolled, and what each row does."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import NamedTuple

from tableside.engine.rulebook import DiceTable
from tableside.house_rules.bands import in_order, read_band
from tableside.house_rules.effects import (
    EFFECT_KEYS,
    Effect,
    Modifiers,
    Status,
    read_effect,
    read_modifiers,
)
from tableside.house_rules.parts import Part

_LONGEST_TITLE = 40
_KEYS = (
    "title",
    "text",
    "when",
    "dice",
    "for",
    "who",
    "only",
    "spares",
    "modifier",
    "rows",
    "event",
    "in-play",
)


class When(StrEnum):
    WITH_WEATHER = "with the weather"
    ROUND_START = "start of round"
    TURN_START = "start of turn"
    MOVEMENT = "movement phase"
    SHOOTING = "shooting phase"
    COMBAT = "combat phase"
    TURN_END = "end of turn"
    ROUND_END = "end of round"


class Hazard(NamedTuple):
    id: str
    title: str
    text: tuple[str, ...]
    when: When
    each: bool
    """A roll for each model, rather than one for the table."""
    who: str
    """The question that asks whom it reaches. With none, it reaches every model."""
    only: tuple[str, ...]
    spares: tuple[str, ...]
    modifiers: Modifiers
    """In force for as long as the hazard is."""
    table: DiceTable | None
    effects: Mapping[str, Effect]
    """By row."""
    in_play: bool | None
    """From the start of the game. None where the file does not say."""
    event: Part | None
    """The rolls that it takes on table `event`."""

    @property
    def rule(self) -> str:
        return f"house.{self.id}"


def read_hazard(
    id: str, part: Part, statuses: Mapping[str, Status], traits: Iterable[str]
) -> Hazard:
    keys = part.entries("key", _KEYS)

    def traits_under(key: str) -> tuple[str, ...]:
        return tuple(it.one_of("trait", traits) for it in keys[key].words()) if key in keys else ()

    plain_title = id.replace("-", " ").capitalize()
    hazard = Hazard(
        id,
        keys["title"].line(_LONGEST_TITLE) if "title" in keys else plain_title,
        keys["text"].paragraphs() if "text" in keys else (),
        When(keys["when"].one_of("time", When)) if "when" in keys else When.WITH_WEATHER,
        "for" in keys and keys["for"].one_of("choice", ("the table", "each model")) == "each model",
        keys["who"].line() if "who" in keys else "",
        traits_under("only"),
        traits_under("spares"),
        read_modifiers(keys.get("modifier")),
        None,
        {},
        keys["in-play"].switch() if "in-play" in keys else None,
        keys.get("event"),
    )
    if "rows" in keys:
        dice = keys["dice"].dice() if "dice" in keys else "D6"
        return _with_rows(hazard, part, dice, keys["rows"].items("row"), statuses)
    if not hazard.modifiers or not keys.keys().isdisjoint(("when", "dice", "for", "who")):
        raise part.mistake("This hazard needs rows to roll on.")
    return hazard


def _with_rows(
    hazard: Hazard, part: Part, dice: str, items: list[Part], statuses: Mapping[str, Status]
) -> Hazard:
    rows, effects = [], dict[str, Effect]()
    for item in items:
        keys = item.entries("key", ("roll", "id", *EFFECT_KEYS))
        for needed in ("roll", "id"):
            if needed not in keys:
                raise item.mistake(f"This row needs its {needed}.")
        id, effect = keys["id"].new_id(), read_effect(keys, statuses)
        if effects.setdefault(id, effect) != effect:
            raise item.mistake(f"An earlier row that does something else has the id {id}.")
        late = hazard.when in (When.TURN_END, When.ROUND_END)
        if late and effect.status and effect.status.until.startswith("end of"):
            raise item.mistake(
                f"Given at the {hazard.when}, {effect.status.id} would be gone at once. "
                'Let it last until "next check".'
            )
        text = f"{effect}."
        rows.append(read_band(keys["roll"], dice)._replace(id=id, text=text[0].upper() + text[1:]))
    ordered = in_order(part, rows, dice, modified=False)
    table = DiceTable(hazard.id, hazard.rule, hazard.title, dice, ordered)
    return hazard._replace(table=table, effects=effects)
