"""The top line: the game, the round, whose turn and which phase, and whether it is saved."""

from tableside.engine.view import View
from tableside.tui.toolkit.lines import Line, cells, cut, spread, text, width_of


def header(view: View, name: str, saved: Line, width: int) -> Line:
    clock = view.clock
    if view.game.in_setup or view.game.result:
        stage = "Setup" if view.game.in_setup else f"Over in round {clock.round}"
        rules = " + ".join((view.game.mode, *view.game.addons))
        left = ((f" {_short(name, width // 3)}", "title"), (f"  {stage}  ", "heading"), (rules, ""))
        return spread(left, saved, width)
    phases = _phases(view, every=True)
    if width - width_of(phases) - width_of(saved) < 30:
        phases = _phases(view, every=False)
    right = (*phases, ("  ", ""), *saved)
    room = width - width_of(right) - 1
    round = f"Round {clock.round}" if room > 32 else f"R{clock.round}"
    turn = f"{round}  {_short(view.name(clock.actor), max(8, room - len(round) - 12))}"
    room -= cells(turn) + 3
    title = text(f" {_short(name, room)} ", "title") if room > 3 else ()
    return spread((*title, (f" {turn}", "heading")), right, width)


def _short(name: str, width: int) -> str:
    return name if cells(name) <= width else cut(name, width)


def _phases(view: View, every: bool) -> Line:
    spans = []
    for phase in view.phases:
        if phase.id == view.clock.phase:
            spans += [(" > ", "dim"), (f"[{phase.title}]", "title")]
        elif every:
            spans += [(" > ", "dim"), (phase.title, "dim")]
    return tuple(spans[1:])
