"""Beside the roster: a line for each hazard and the end of the log, or in setup the checks."""

from collections.abc import Iterable

from tableside.engine.hooks import PANELS, PROBLEMS
from tableside.engine.log import Entry
from tableside.engine.view import View
from tableside.rules.core.setup import is_waived
from tableside.tui.toolkit.frames import Row, heading
from tableside.tui.toolkit.lines import Line, clipped, cut, text, wrap, wrap_all

_MOST_DICE_SHOWN = 24


def entry_line(entry: Entry, style: str = "") -> Line:
    faces = entry.dice_text.replace(", ", ";").replace(" ", ",")
    dice = f" [{cut(faces, _MOST_DICE_SHOWN).rstrip()}]" if faces else ""
    return ((entry.text, "heading" if entry.rule == "core.turn" else style), (dice, "dim"))


def hazard_lines(view: View) -> list[Line]:
    panels = [panel for panel in view.gather(PANELS) if not panel.listed]
    return [((f"{panel.title} ", "heading"), (panel.summary, "")) for panel in panels]


def log_tail(newest_first: Iterable[Entry], width: int, height: int) -> list[Line]:
    lines: list[Line] = []
    for entry in newest_first:
        if len(lines) >= height:
            break
        lines[:0] = clipped(wrap(entry_line(entry), width, " "), width, max(2, height // 2))
    return lines[-height:] if height > 0 else []


def play_sidebar(view: View, newest_first: Iterable[Entry], width: int, height: int) -> list[Row]:
    rows = []
    if hazards := hazard_lines(view):
        wrapped = wrap_all(hazards, width, " ")
        fits = len(wrapped) <= height // 3
        shown = wrapped if fits else clipped(hazards, width, max(1, height - 5))
        rows = [heading("Hazards"), *map(Row, shown)]
    room = height - len(rows) - 1
    return [*rows, heading("Log"), *map(Row, log_tail(newest_first, width, room))]


def problem_lines(view: View, first: str) -> list[Line]:
    """With those of one side first."""
    problems = view.gather(PROBLEMS)
    lines: list[Line] = []
    for side in sorted(view.game.sides, key=lambda side: side != first):
        own = [problem for problem in problems if problem.side == side]
        verdict = ("" if own else "legal", "good") if view.roster.heads[side] else ("empty", "dim")
        lines.append(((f"{view.name(side)}: ", "heading"), verdict))
        for problem in own:
            if is_waived(view, problem):
                lines.append(text(f"{problem.rule} waived", "dim"))
            else:
                lines.append(((f"{problem.rule} ", "error"), (problem.message, "")))
    return lines


def setup_sidebar(view: View, side: str, width: int) -> list[Row]:
    rows = [heading("Checks"), *map(Row, wrap_all(problem_lines(view, side), width, " "))]
    if hazards := hazard_lines(view):
        rows += [heading("Table"), *map(Row, wrap_all(hazards, width, " "))]
    return rows
