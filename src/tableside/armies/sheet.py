"""An army from CSV, as people and spreadsheets write it."""

import csv
import io
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import islice
from typing import TypeVar

from attrs import evolve

from tableside.armies.cells import TOTAL, items_in, unescaped, unguarded, weapon_in
from tableside.armies.columns import BLANK, DETAIL, NEEDED, UNIT_DETAIL, columns_of
from tableside.armies.imported import MOST_POINTS, MOST_WEAPONS, Imported, Notes, check_size
from tableside.armies.squads import UNREAD
from tableside.armies.stat_lines import read_stat
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army, Profile, Squad, Weapon
from tableside.engine.messages import either, grouped, say
from tableside.engine.text import MAX_MODELS, MAX_TEXT, clean_name, printable, whole_number
from tableside.rules.books import read_data
from tableside.rules.core.hooks import STATS
from tableside.rules.core.notation import UNKNOWN, parse_traits

T = TypeVar("T")

_LINES_ABOVE_THE_HEADER = 50
_MOST_COLUMNS = 500
_LONGEST_LINE = 100_000
_SECTION = re.compile(
    "(hq|troops|[eé]lites?|fast attack|heavy support|heroes|henchmen|characters|core|special|rare"
    "|qg|truppe|standard|troupes|l[ií]nea|tropas):?",
    re.IGNORECASE,
)
_NOT_GIVEN = ("", UNKNOWN, "n/a", "*")


def read_sheet(text: str, name: str, armoury: Mapping[str, str]) -> Imported:
    notes = Notes()
    squads: dict[tuple[str, str], Squad] = {}
    members: dict[tuple[str, str], list[Profile]] = {}
    army, size = Army(name), 0
    for row in _rows(text, notes):
        models = _models(row, armoury, notes)
        army = Army(
            row.read("army", clean_name, army.name),
            traits=row.read("army traits", _traits, army.traits),
        )
        if not models and row.cells.keys().isdisjoint(("unit", "unit number")):
            continue
        unit = row.read("unit", clean_name, "")
        key = (unit.casefold(), row.cells.get("unit number", ""))
        squads[key] = _squad(row, squads.get(key, Squad(unit)))
        members.setdefault(key, []).extend(models)
        check_size(max(size := size + len(models), len(squads)))
    if not squads:
        raise Invalid(say("It has a header, but no models under it."))
    army = evolve(army, squads=tuple(evolve(squads[k], models=tuple(members[k])) for k in squads))
    notes.add_missing_stats(army)
    return Imported(army, notes.lines())


class _Row:
    def __init__(self, number: int, cells: dict[str, str], headings: dict[str, str]) -> None:
        self.number = number
        self.cells = cells
        self._headings = headings

    def fault(self, column: str, problem: str) -> Invalid:
        return Invalid(
            say(
                "Row {number}, column {headings}: {problem}",
                number=self.number,
                headings=self._headings[column],
                problem=problem,
            )
        )

    def read(self, column: str, reader: Callable[[str], T], blank: T) -> T:
        if not (cell := self.cells.get(column)):
            return blank
        try:
            if len(cell) > MAX_TEXT:
                raise Invalid(
                    say(
                        "A cell can have at most {max_text} characters.", max_text=grouped(MAX_TEXT)
                    )
                )
            return reader(cell)
        except Invalid as error:
            raise self.fault(column, f"it says '{cell[:30]}'. {error}") from None

    def details(self, prefix: str) -> dict[str, str]:
        return {
            column.removeprefix(prefix): "" if cell == BLANK else self.read(column, str, "")
            for column, cell in self.cells.items()
            if column.startswith(prefix)
        }


def _rows(text: str, notes: Notes) -> Iterator[_Row]:
    lines = io.StringIO(text, newline=None)
    number, delimiter, header = _header(lines)
    columns = columns_of(header)
    headings = {column: cell for column, cell in zip(columns, header, strict=True) if column}
    if twice := [c for c, times in Counter(filter(None, columns)).items() if times > 1]:
        raise Invalid(
            say("Row {number} has two columns for {twice}.", number=number, twice=twice[0])
        )
    if missing := [column for column in NEEDED if column not in headings]:
        raise Invalid(
            say(
                "The header in row {number} has no column for {missing}. Add it; a stat's "
                "cells may stay empty.",
                number=number,
                missing=either(missing),
            )
        )
    needed = max(map(columns.index, NEEDED)) + 1
    repeated = [cell.casefold() for cell in header]
    lists = [n for n, column in enumerate(columns) if column in ("weapons", "traits")]
    records = csv.reader(_bounded(lines), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        for record in records:
            number += 1
            if not "".join(record).strip():
                continue
            for n in lists:
                record[n : n + 1] = [cell.replace("\n", ";") for cell in record[n : n + 1]]
            cells = _cleaned(record)
            if [cell.casefold() for cell in cells] == repeated:
                continue
            if any(cells[len(header) :]):
                raise Invalid(
                    say(
                        "Row {number} has more cells than the header. Put double quotes round a cell "
                        "that holds a '{delimiter}'.",
                        number=number,
                        delimiter=delimiter,
                    )
                )
            if TOTAL.match(next(filter(None, map(str.strip, record)))):
                notes.add("Skipped, as a total", f"row {number}")
                continue
            if len(cells) < needed:
                raise Invalid(
                    say(
                        "Row {number} is cut short: it ends before column {header}.",
                        number=number,
                        header=header[len(cells)],
                    )
                )
            if len(cells) < len(header):
                notes.add("Shorter than the header, so read as ending in blanks", f"row {number}")
            named = list(zip(columns, header, cells, strict=False))
            for column, heading, cell in named:
                if cell and not column:
                    notes.add("Columns that were skipped", heading[:40] or "one with no heading")
            yield _Row(number, {c: cell for c, _, cell in named if c and cell}, headings)
    except csv.Error as error:
        raise Invalid(
            f"Row {number + 1} is cut short, or its quotes do not pair up ({error}). "
            'Inside quotes, write an inch mark twice: "".'
        ) from None


def _bounded(lines: io.StringIO) -> Iterator[str]:
    for line in lines:
        if len(line) > _LONGEST_LINE:
            raise Invalid(
                say(
                    "A row is longer than the limit of {longest_line} characters.",
                    longest_line=grouped(_LONGEST_LINE),
                )
            )
        yield line


def _cleaned(record: list[str]) -> list[str]:
    return [unguarded(printable(cell.replace("\xa0", " ")).strip()) for cell in record]


def _header(lines: io.StringIO) -> tuple[int, str, list[str]]:
    """The line that names most of the needed columns: its number, delimiter and cells.

    A title such as "Name, Rust Dogs, Points, 500" names a few, so the search goes on past it.
    """
    best, most = None, 0
    filled = ((n, line) for n, line in enumerate(lines, 1) if line.strip(",;\t \n"))
    for number, line in islice(filled, _LINES_ABOVE_THE_HEADER):
        for delimiter in ",;\t|":
            record = next(
                csv.reader([line[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True)
            )
            cells = _cleaned(record[:_MOST_COLUMNS])
            known = set(columns_of(cells)) - {""}
            if known.issuperset(NEEDED):
                return number, delimiter, cells
            if len(known) > max(most, 1 if "name" in known else 3):
                best, most = (number, delimiter, cells), len(known)
    if best:
        return best
    raise Invalid(f"It is not a roster, nor CSV with a header such as {','.join(NEEDED)}.")


def _whole(cell: str) -> str:
    """A spreadsheet may show 4 as 4.0, 4,00 or 4E+00. Three zeros would be a thousand."""
    cell = unicodedata.normalize("NFKC", cell)
    if re.fullmatch(r"[0-9](\.[0-9]{1,9})?[eE]\+?0[0-4]", cell):
        cell = str(float(cell))
    return re.sub(r"^([0-9]+)[.,]00?$", r"\1", cell)


def _points(cell: str) -> int:
    figure = re.sub(r" ?(pts?|points?)\.?$", "", cell.casefold())
    return whole_number("0" if figure == "-" else _whole(figure), say("Points"), 0, MOST_POINTS)


def _count(cell: str) -> int:
    return whole_number(_whole(cell.strip("xX× ")), "A count", 0, MAX_MODELS)


def _traits(cell: str) -> tuple[str, ...]:
    known = read_data("core", "tables.toml")["figures"]["traits"]
    traits: list[str] = []
    for item in items_in(cell):
        whole = re.search("[,;]", item)
        traits += [clean_name(unescaped(item))] if whole else parse_traits(unescaped(item), known)
    return tuple(dict.fromkeys(traits))


def _models(row: _Row, armoury: Mapping[str, str], notes: Notes) -> list[Profile]:
    count = row.read("count", _count, 1)
    if "name" not in row.cells:
        if count and not row.cells.keys().isdisjoint((*STATS, "count", "weapons", "traits")):
            raise row.fault("name", "a model needs a name.")
        if count:
            notes.add("Skipped, as it has no name", f"row {row.number}")
        return []
    name = row.read("name", clean_name, "")
    if not count:
        notes.add("Skipped, as its count is 0", name)
        return []
    if row.cells.keys() == {"name"} and _SECTION.fullmatch(name):
        notes.add("Skipped, as a heading", name)
        return []
    stats, details = _stats(row, name, notes), row.details(DETAIL)
    if rolls := [f"{s} {row.cells[s]}" for s in STATS if s not in stats and _is_given(row, s)]:
        details[UNREAD] = ", ".join(rolls)

    def weapons(cell: str) -> tuple[Weapon, ...]:
        items = list(items_in(cell))
        if len(items) > MOST_WEAPONS:
            raise Invalid(
                say("A model can have at most {most_weapons} weapons.", most_weapons=MOST_WEAPONS)
            )
        return tuple(weapon_in(item, armoury) for item in items)

    profile = Profile(
        name,
        stats,
        row.read("points", _points, 0),
        row.read("weapons", weapons, ()),
        row.read("traits", _traits, ()),
        row.read("list", clean_name, ""),
        details,
    )
    for weapon in profile.weapons:
        if weapon == Weapon(weapon.name):
            notes.add("Not in the armoury, so kept by name and asked about when fired", weapon.name)
    return [profile] * count


def _is_given(row: _Row, stat: str) -> bool:
    return row.cells.get(stat, "").casefold() not in _NOT_GIVEN


def _stats(row: _Row, name: str, notes: Notes) -> dict[str, int]:
    stats: dict[str, int] = {}

    def read(stat: str, cell: str) -> None:
        stats.update(read_stat(stat, _whole(cell), name, notes))

    for stat in STATS:
        if _is_given(row, stat):
            row.read(stat, partial(read, stat), None)
    return stats


def _squad(row: _Row, squad: Squad) -> Squad:
    return evolve(
        squad,
        traits=row.read("unit traits", _traits, squad.traits),
        points=row.read("unit points", _points, squad.points),
        details=squad.details | row.details(UNIT_DETAIL),
    )
