"""A whole house rules file, checked, and the one line of JSON that a save keeps of it."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.rulebook import DiceTable, Row, Rulebook
from tableside.house_rules.bands import read_band, with_row
from tableside.house_rules.effects import Status, read_status
from tableside.house_rules.figures import Changed, differences, read_figure
from tableside.house_rules.hazards import Hazard, read_hazard
from tableside.house_rules.limits import limit_of
from tableside.house_rules.parts import Part, folded, totals_of
from tableside.house_rules.references import check_references
from tableside.house_rules.tables import read_table
from tableside.rules.books import built_in_rulebook

EVENT = "event"
_SECTIONS = ("name", "about", "add-ons", "settings", "figures", "tables", "statuses", "hazards")
_LONGEST_NAME = 60
_MOST_HAZARDS = 20


class HouseRules(NamedTuple):
    name: str
    about: tuple[str, ...]
    addons: list[Part]
    settings: Mapping[str, Part]
    """Unchecked until they meet the rule sets, which only a game of theirs imports."""
    figures: Mapping[str, Any]
    """Every heading, changed or not."""
    changed_figures: tuple[Changed, ...]
    tables: Mapping[str, DiceTable]
    """The built-in ones that differ."""
    statuses: Mapping[str, Status]
    hazards: Mapping[str, Hazard]

    def is_event(self, id: str) -> bool:
        return EVENT in self.tables and any(row.id == id for row in self.tables[EVENT].rows)

    def starts_in_play(self, hazard: Hazard) -> bool:
        return not self.is_event(hazard.id) if hazard.in_play is None else hazard.in_play

    @property
    def changes(self) -> list[str]:
        """A sentence for each."""
        return [
            *(f"Setting {id} starts as {_word(it.value)}." for id, it in self.settings.items()),
            *(f"Figure {changed}" for changed in self.changed_figures),
            *(f"Table {id} is changed." for id in self.tables),
            *(
                f"{hazard.title} is a new {'event' if self.is_event(id) else 'hazard'}."
                for id, hazard in self.hazards.items()
            ),
        ]


def _word(value: Any) -> str:
    return ("on" if value else "off") if isinstance(value, bool) else str(value)


def stored(document: Mapping[str, Any]) -> str:
    """Raises Invalid, with the place of the first mistake."""
    _read(Part(document))
    return json.dumps(document, separators=(",", ":"))


@cache
def loaded(house_rules: str) -> HouseRules:
    """Checked again, since a save may have been edited."""
    try:
        return _read(Part(json.loads(house_rules)))
    except (Invalid, ValueError, RecursionError) as error:
        raise Invalid(f"its house rules: {error}") from None


def _read(file: Part) -> HouseRules:
    book = built_in_rulebook()
    for key in map(folded, file.entries()):
        for heading, ids in (("figures", book.figures), ("tables", book.tables)):
            if key in ids:
                raise Invalid(
                    say(
                        "There is no section '{key}'. Did you mean [{heading}.{key}]?",
                        key=key,
                        heading=heading,
                    )
                )
    sections = file.entries("section or key", _SECTIONS)
    if "name" not in sections:
        raise Invalid(say('The file needs a name on its first line, such as name = "Club rules".'))

    def section(key: str) -> Part:
        return sections.get(key, Part({}, key))

    figures = read_figure(section("figures"), dict(book.figures), "figures")
    changed = tuple(differences(book.figures, figures))
    check_references(figures, changed)
    statuses = {id: read_status(id, part) for id, part in _named(section("statuses"))}
    hazards = _hazards(section("hazards"), book, statuses, figures["traits"])
    tables = _tables(section("tables"), book, hazards)
    for figure in changed:
        _retell(tables, book, figure)
    return HouseRules(
        sections["name"].line(_LONGEST_NAME),
        sections["about"].paragraphs() if "about" in sections else (),
        [it._replace(value=it.line()) for it in sections.get("add-ons", Part([])).words()],
        {
            id: part if isinstance(part.value, bool) else part._replace(value=part.scalar())
            for id, part in section("settings").entries("setting").items()
        },
        figures,
        changed,
        {id: table for id, table in tables.items() if table != book.tables[id]},
        statuses,
        hazards,
    )


def _named(section: Part) -> Iterator[tuple[str, Part]]:
    seen = set()
    for typed, part in section.entries("name").items():
        if (id := Part(typed, part.place).new_id()) in seen:
            raise section.mistake(f"The name {id} is there twice.")
        seen.add(id)
        yield id, part


def _hazards(
    section: Part, book: Rulebook, statuses: Mapping[str, Status], traits: list[str]
) -> dict[str, Hazard]:
    events = [row.id for row in book.tables[EVENT].rows]
    taken = {*book.tables, *events, "rules", "roll", "always", "off"}
    hazards = {}
    for id, part in _named(section):
        if id in taken:
            raise part.mistake(f"The rulebook already uses the name {id}. Choose another.")
        hazards[id] = read_hazard(id, part, statuses, traits)
    if len(hazards) > _MOST_HAZARDS:
        raise section.mistake(f"A file can have at most {_MOST_HAZARDS} hazards.")
    return hazards


def _tables(section: Part, book: Rulebook, hazards: Mapping[str, Hazard]) -> dict[str, DiceTable]:
    events = {id: Row(id, 0, 0, f"{it.title} ({it.rule}).", {}) for id, it in hazards.items()}
    tables = dict(book.tables)
    for id, part in section.entries("table", book.tables).items():
        tables[id] = read_table(part, book.tables[id], events.values() if id == EVENT else ())
    for id, hazard in hazards.items():
        if hazard.event:
            table = tables[EVENT]
            new = read_band(hazard.event, table.dice)._replace(id=id, text=events[id].text)
            totals = totals_of(table.dice)
            if new.low < totals[0] or new.high > totals[-1]:
                raise hazard.event.mistake(f"Table event is rolled with {table.dice}.")
            for row in (table.row_for(total) for total in totals if new.low <= total <= new.high):
                if row.id in hazards:
                    raise hazard.event.mistake(f"This overlaps the rolls of {row.id}.")
            tables[EVENT] = with_row(table, new)
    return tables


def _retell(tables: dict[str, DiceTable], book: Rulebook, figure: Changed) -> None:
    """Put a changed figure into the text of the rows that quote it."""
    quoted = re.compile(rf"(?<!\w){re.escape(str(figure.old))}\b")
    for place in limit_of(f"figures.{figure.path}").rows:
        id, row_id = place.split(".")
        told = book.tables[id].row(row_id).text
        rows = tuple(
            row._replace(text=quoted.sub(str(figure.new), told)) if row.text == told else row
            for row in tables[id].rows
        )
        tables[id] = tables[id]._replace(rows=rows)
