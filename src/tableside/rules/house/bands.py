"""Which rolls each row of a table takes: all of them, and none twice."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tableside.engine.rulebook import Row
from tableside.rules.house.parts import Part, totals_of

_NUMBER = "([+-]?[0-9]{1,4})"
_DASHES = str.maketrans("–—−", "---")


def read_band(part: Part, dice: str) -> tuple[int, int]:
    """`3`, `"3-5"`, `"6+"` or `"1 or less"`."""
    text = part.scalar().casefold().translate(_DASHES)
    totals = totals_of(dice) if dice else []
    if match := re.fullmatch(f"{_NUMBER}(?: ?(?:-|to) ?{_NUMBER})?", text):
        low, high = int(match[1]), int(match[2] or match[1])
    elif match := re.fullmatch(rf"{_NUMBER} ?(?:\+|or more)", text):
        low, high = int(match[1]), max([int(match[1]), *totals])
    elif match := re.fullmatch(f"{_NUMBER} or less", text):
        low, high = min([int(match[1]), *totals]), int(match[1])
    else:
        raise part.mistake(f'\'{text}\' is not a roll. Write it like 3, "3-5" or "6+".')
    if low > high:
        raise part.mistake(f'The lower number comes first: "{high}-{low}".')
    if dice == "D66" and (odd := [end for end in (low, high) if end not in totals]):
        raise part.mistake(f"A D66 cannot show {odd[0]}: each digit is from 1 to 6.")
    return low, high


def in_order(table: Part, rows: Sequence[Row], dice: str, modified: bool) -> tuple[Row, ...]:
    """From low to high. Only a roll that may be modified can reach past what its dice show."""
    if not rows:
        raise table.mistake("A table needs at least one row.")
    ordered = sorted(enumerate(rows, 1), key=lambda numbered: numbered[1].low)
    for (m, lower), (n, higher) in pairwise(ordered):
        if higher.low <= lower.high:
            both = f"Rows {min(m, n)} and {max(m, n)}"
            raise table.mistake(f"{both} overlap: each takes a roll of {higher.low}.")
    totals = totals_of(dice) if dice else []
    for n, row in ordered:
        if not modified and (row.low < totals[0] or row.high > totals[-1]):
            beyond = row.low if row.low < totals[0] else row.high
            raise table.mistake(f"Row {n} takes {beyond}, but {dice} cannot give that.")
    ends = [*totals, ordered[0][1].low, ordered[-1][1].high]
    wanted = totals if dice == "D66" else range(min(ends), max(ends) + 1)
    for total in wanted:
        if not any(row.low <= total <= row.high for row in rows):
            raise table.mistake(f"There is a gap: no row takes a roll of {total}.")
    return tuple(row for _, row in ordered)


def with_row(rows: Sequence[Row], new: Row, dice: str) -> tuple[Row, ...]:
    """The new row takes its rolls from the rows that had them."""
    totals, kept = totals_of(dice), [new]
    for row in rows:
        own = [total for total in totals if row.low <= total <= row.high]
        for rest in ([t for t in own if t < new.low], [t for t in own if t > new.high]):
            if rest:
                kept.append(row._replace(low=rest[0], high=rest[-1]))
    return tuple(sorted(kept, key=lambda row: row.low))
