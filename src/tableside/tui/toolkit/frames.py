"""Framed columns that share their borders."""

from collections.abc import Sequence
from typing import NamedTuple

from tableside.present.language import shown
from tableside.tui.toolkit.lines import BLANK, Line, fit


class Row(NamedTuple):
    line: Line = BLANK
    heading: bool = False
    """Drawn as a rule across the column, with the line as its title."""


def heading(title: str, style: str = "heading") -> Row:
    return Row(((f" {shown(title)} ", style),), True)


def shared(width: int, columns: int) -> list[int]:
    """The widths of equal columns in a frame."""
    each, spare = divmod(width - 1 - columns, columns)
    return [each] * (columns - 1) + [each + spare]


def framed(
    columns: Sequence[Sequence[Row]], widths: Sequence[int], height: int, footer: Line = BLANK
) -> list[Line]:
    """Each column's first row is the heading in its top border. Widths exclude the borders."""
    lines = []
    for y in range(height - 1):
        rows = [column[y] if y < len(column) else Row() for column in columns]
        rules = [False, *(row.heading or y == 0 for row in rows), False]
        spans: list[tuple[str, str]] = []
        for n, (row, width) in enumerate(zip(rows, widths, strict=True)):
            spans.append((_joint(rules[n], rules[n + 1], y == 0), "frame"))
            if rules[n + 1]:
                spans += fit((("─", "frame"), *row.line), width, "─", "frame")
            else:
                spans += fit(row.line, width)
        lines.append((*spans, (_joint(rules[-2], False, y == 0), "frame")))
    inner = sum(widths) + len(widths) - 1
    return [*lines, (("└", "frame"), *fit(footer, inner, "─", "frame"), ("┘", "frame"))]


def _joint(left: bool, right: bool, top: bool) -> str:
    return ("│┌┐┬" if top else "│├┤┼")[2 * left + right]
