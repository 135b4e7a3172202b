"""Changed tables. A row keeps what it does by its id, and may change its rolls and its values."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from tableside.engine.messages import listed
from tableside.engine.rulebook import DiceTable, Row
from tableside.house_rules.bands import in_order, read_band
from tableside.house_rules.figures import read_figure
from tableside.house_rules.limits import limit_of
from tableside.house_rules.parts import Part, folded
from tableside.rules.pages import OPEN

LONGEST_TEXT = 300
_AT_AN_END = re.compile("^Or (?:more|less): (.)")


def read_table(part: Part, built_in: DiceTable, more_rows: Iterable[Row] = ()) -> DiceTable:
    """`more_rows` are those that the file itself makes possible, such as its events."""
    keys = part.entries("key", ("title", "dice", "rows"))
    dice = keys["dice"].dice() if "dice" in keys else built_in.dice
    if dice != built_in.dice:
        if not built_in.dice:
            raise keys["dice"].mistake("This table is read by a number, and not rolled.")
        if "rows" not in keys:
            raise part.mistake("With other dice, the table needs its rows too.")
    table = built_in._replace(dice=dice)
    if "title" in keys:
        table = table._replace(title=keys["title"].line())
    if "rows" not in keys:
        return table
    known = {row.id: row for row in (*built_in.rows, *more_rows)}
    rows = [_row(item, table, known) for item in keys["rows"].items("row")]
    for row in rows:
        if any(other.id == row.id and _values(other) != _values(row) for other in rows):
            raise part.mistake(f"Two rows with different values have the id {row.id}.")
    ordered = in_order(part, rows, dice, modified=True)
    inner = (
        row._replace(text=_AT_AN_END.sub(lambda it: it[1].upper(), row.text))
        for row in ordered[1:-1]
    )
    return table._replace(rows=(ordered[0], *inner, *ordered[1:][-1:]))


def _row(part: Part, table: DiceTable, known: Mapping[str, Row]) -> Row:
    path = f"tables.{table.id}"
    limit = limit_of(path)
    models = {key: value for row in table.rows for key, value in _values(row).items()}
    keys = part.entries("key", ("roll", "id", "text", *models))
    for needed in ("roll", "id"):
        if needed not in keys:
            raise part.mistake(f"This row needs its {needed}.")
    band = read_band(keys["roll"], table.dice)
    own_values = not models.keys().isdisjoint(keys)
    # A new id with no values is more likely a slip of the pen than a row that does nothing.
    if limit.open and own_values and folded(keys["id"].scalar()) not in map(folded, known):
        old = band._replace(id=keys["id"].new_id())
    else:
        old = known[keys["id"].spelled("row", keys["id"].scalar(), known)]
    values = _values(old)
    for key in models:
        if key in keys:
            if key not in old.values and not limit.open:
                raise keys[key].mistake(f"Row {old.id} has no {key}.")
            values[key] = read_figure(keys[key], old.values.get(key, models[key]), f"{path}.{key}")
    if limit.open and values and (missing := [key for key in models if key not in values]):
        raise part.mistake(f"This row needs its {listed(missing)} too.")
    text = keys["text"].line(LONGEST_TEXT) if "text" in keys else old.text
    if values != _values(old) and text == old.text:
        text = _text_for(limit.text, values)
    return Row(old.id, band.low, band.high, text, values | dict(band.values))


def _values(row: Row) -> dict[str, Any]:
    return {key: value for key, value in row.values.items() if key != OPEN}


def _text_for(pattern: str, values: Mapping[str, Any]) -> str:
    plain = f"With {', '.join(f'{key} {value}' for key, value in values.items())}."
    return pattern.format_map(values) or plain
