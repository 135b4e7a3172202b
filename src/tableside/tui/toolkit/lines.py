"""Laying out styled text in cells. Text is never parsed, so a name shows as it was typed."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rich.cells import cell_len, chop_cells, set_cell_size

Span = tuple[str, str]
"""Text, and the name of its style in screens.css. An empty name is plain."""
Line = tuple[Span, ...]

BLANK: Line = ()


def text(words: str, style: str = "") -> Line:
    return ((words, style),)


def cells(words: str) -> int:
    return len(words) if words.isascii() else cell_len(words)


def width_of(line: Line) -> int:
    return sum(cells(words) for words, _ in line)


def cut(words: str, width: int) -> str:
    """To exactly this width."""
    length = cells(words)
    if length <= width:
        return words + " " * (width - length)
    return set_cell_size(words, width - 1) + "…" if width > 0 else ""


@lru_cache(maxsize=512)
def fit(line: Line, width: int, fill: str = " ", style: str = "") -> Line:
    """Pad or cut a line to exactly this width."""
    room = width - width_of(line)
    if room >= 0:
        return (*line, (fill * room, style)) if room else line
    spans: list[Span] = []
    for words, own in line:
        if cells(words) >= width:
            return (*spans, (cut(words + " ", width), own))
        spans.append((words, own))
        width -= cells(words)
    return tuple(spans)


def spread(left: Line, right: Line, width: int) -> Line:
    """One part at each end. The left gives way."""
    return fit((*fit(left, max(0, width - width_of(right))), *right), width)


@lru_cache(maxsize=512)
def wrap(line: Line, width: int, indent: str = "") -> tuple[Line, ...]:
    if width_of(line) <= width:
        return (line,)
    rows: list[list[Span]] = [[]]
    used = 0
    for words, style in line:
        for word in re.findall(r"\s*\S+|\s+$", words):
            if used and used + cells(word) > width:
                rows.append([(indent, "")])
                used, word = len(indent), word.lstrip()
            for n, part in enumerate(chop_cells(word, max(2, width - len(indent)))):
                if n:
                    rows.append([(indent, "")])
                    used = len(indent)
                if rows[-1] and rows[-1][-1][1] == style:
                    rows[-1][-1] = (rows[-1][-1][0] + part, style)
                else:
                    rows[-1].append((part, style))
                used += cells(part)
    return tuple(map(tuple, rows))


def wrap_all(lines: Iterable[Line], width: int, indent: str = "") -> list[Line]:
    return [row for line in lines for row in wrap(line, width, indent)]


def clipped(lines: Sequence[Line], width: int, height: int) -> list[Line]:
    """The first lines. If any are left out, the last one shown ends in an ellipsis."""
    shown = list(lines[: max(0, height)])
    if shown and len(shown) < len(lines):
        last = (*shown[-1], (" …", "dim"))
        shown[-1] = fit(last, min(width, width_of(last)))
    return shown


def filled(lines: Sequence[Line], height: int) -> list[Line]:
    return [*lines[: max(0, height)], *[BLANK] * (height - len(lines))]


def scrolled(top: int, focus: int, length: int, height: int, margin: int = 0) -> int:
    """The first line to show, moving as little as keeps the focus in view."""
    margin = min(margin, (height - 1) // 2)
    top = max(min(top, focus - margin), focus + margin - height + 1)
    return max(0, min(top, length - height))


def keys_line(keys: Iterable[tuple[str, str]], width: int, last: tuple[str, str]) -> Line:
    """As many hints as fit, and always the last."""
    spans: list[Span] = []
    room = width - cells(f" {last[0]} {last[1]}")
    for key, word in keys:
        if (needed := cells(f" {key} {word} ")) <= room:
            spans += [(f" {key}", "key"), (f" {word} ", "")]
            room -= needed
    return (*spans, (f" {last[0]}", "key"), (f" {last[1]}", ""))
