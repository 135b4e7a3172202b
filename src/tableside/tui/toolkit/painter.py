"""The fewest bytes that turn one screen into the next, for slow links and slow processors.

Textual would send every changed line from its start, with both colours for each span.
"""

from collections.abc import Callable, Sequence

from rich.color import ColorSystem
from rich.style import Style

from tableside.tui.toolkit.lines import Line, width_of

_RESET, _HOME = "\x1b[0m", "\x1b[1;1H"


def escape_code(style: Style, colours: ColorSystem) -> str:
    """What switches to a style from any other."""
    own = (None if it is None or it.is_default else it for it in (style.color, style.bgcolor))
    opening = (style.without_color + Style.from_color(*own)).render("\0", color_system=colours)
    return f"\x1b[0;{opening[2:].partition('m')[0]}m" if opening != "\0" else _RESET


def repaint(old: Sequence[Line], new: Sequence[Line], code_for: Callable[[str], str]) -> str:
    """All lines have one width. Only the spans between a line's unchanged ends are sent."""
    parts, current = [], _RESET
    for y, (before, after) in enumerate(zip(old, new, strict=True)):
        if before == after:
            continue
        shorter = min(len(before), len(after))
        head = next((n for n in range(shorter) if before[n] != after[n]), shorter)
        rest = shorter - head
        tail = next((n for n in range(rest) if before[-1 - n] != after[-1 - n]), rest)
        parts.append(f"\x1b[{y + 1};{width_of(after[:head]) + 1}H")
        for words, style in after[head : len(after) - tail]:
            if words and code_for(style) != current:
                parts.append(current := code_for(style))
            parts.append(words)
    return "".join((*parts, _RESET, _HOME)) if parts else ""
