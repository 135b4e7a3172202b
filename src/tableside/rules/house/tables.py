"""Changed tables. A row keeps what it does by its id, and may change its rolls and its values."""

from collections.abc import Iterable, Mapping
from typing import Any

from tableside.engine.rulebook import DiceTable, Row
from tableside.engine.text import listed
from tableside.rules.house.bands import in_order, read_band
from tableside.rules.house.figures import read_figure
from tableside.rules.house.limits import limit_of
from tableside.rules.house.parts import Part, folded

LONGEST_TEXT = 300


def read_table(part: Part, built_in: DiceTable, more_rows: Iterable[Row] = ()) -> DiceTable:
    """`more_rows` are those that the file itself makes possible, such as its events."""
    keys = part.entries("key", ("title", "dice", "rows"))
    dice = keys["dice"].dice() if "dice" in keys else built_in.dice
    if dice != built_in.dice:
        why = limit_of(f"tables.{built_in.id}.dice").fixed
        if why or not built_in.dice:
            why = why or "this table is read by a number, and not rolled"
            raise keys["dice"].mistake(f"This cannot be changed: {why}.")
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
        if any(other.id == row.id and other.values != row.values for other in rows):
            raise part.mistake(f"Two rows with different values have the id {row.id}.")
    return table._replace(rows=in_order(part, rows, dice, modified=True))


def _row(part: Part, table: DiceTable, known: Mapping[str, Row]) -> Row:
    path = f"tables.{table.id}"
    limit = limit_of(path)
    models = {key: value for row in table.rows for key, value in row.values.items()}
    keys = part.entries("key", ("roll", "id", "text", *models))
    for needed in ("roll", "id"):
        if needed not in keys:
            raise part.mistake(f"This row needs its {needed}.")
    low, high = read_band(keys["roll"], table.dice)
    own_values = not models.keys().isdisjoint(keys)
    # A new id with no values is more likely a slip of the pen than a row that does nothing.
    if limit.open and own_values and folded(keys["id"].scalar()) not in map(folded, known):
        old = Row(keys["id"].new_id(), low, high, "", {})
    else:
        old = known[keys["id"].spelled("row", keys["id"].scalar(), known)]
    values = dict(old.values)
    for key in models:
        if key in keys:
            if key not in old.values and not limit.open:
                raise keys[key].mistake(f"Row {old.id} has no {key}.")
            values[key] = read_figure(keys[key], old.values.get(key, models[key]), f"{path}.{key}")
    if limit.open and values and (missing := [key for key in models if key not in values]):
        raise part.mistake(f"This row needs its {listed(missing)} too.")
    text = keys["text"].line(LONGEST_TEXT) if "text" in keys else old.text
    if values != old.values and text == old.text:
        text = _text_for(limit_of(f"{path}.{old.id}").text or limit.text, values)
    return Row(old.id, low, high, text, values)


def _text_for(pattern: str, values: Mapping[str, Any]) -> str:
    if pattern:
        return pattern.format_map(values)
    return f"By house rule: {', '.join(f'{key} {value}' for key, value in values.items())}."
