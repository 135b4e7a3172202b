"""What the game screen itself can do, as opposed to the actions that the rules register."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from tableside.engine.commands import EndPhase
from tableside.engine.errors import Invalid
from tableside.engine.hooks import DUE, SUMS
from tableside.engine.messages import say
from tableside.engine.view import View
from tableside.tui.panels.hazards import HazardsPanel
from tableside.tui.toolkit.lines import text

if TYPE_CHECKING:
    from tableside.tui.screens.game import GameScreen


class Shortcut(NamedTuple):
    key: str
    label: str
    run: Callable[[GameScreen], object]
    when: Callable[[View], bool] = lambda view: True
    hint: str = ""
    """Its word in the line of keys, if it is to be shown there."""
    first: bool = False
    """It is what players want most at this stage, so its hint comes before the actions'."""


def _toggle_hazards(screen: GameScreen) -> None:
    screen.hazards = None if screen.shown_hazards else HazardsPanel(screen.view.game.pending)


def _log(screen: GameScreen) -> None:
    from tableside.tui.screens.log import LogScreen

    screen.app.push_screen(LogScreen(screen.open_game.history.log(), screen.view.rulebook))


def _rulebook(screen: GameScreen) -> None:
    from tableside.tui.screens.rulebook import RulebookScreen

    screen.app.push_screen(RulebookScreen(screen.view.rulebook))


def _rule(screen: GameScreen) -> None:
    from tableside.tui.screens.rulebook import rule_screen

    question = screen.view.game.question
    logged = (entry.rule for entry in screen.open_game.history.log_backward() if entry.rule)
    rule = question.rule if question else next(logged, "core.profile")
    screen.app.push_screen(rule_screen(screen.view.rulebook, rule))


def _sums(screen: GameScreen) -> None:
    from tableside.tui.screens.lists import TextPage

    view, thing = screen.view, screen.selection.cursor
    if not thing:
        raise Invalid(say("Nothing is selected."))
    lines = [", ".join(view.status(thing)), *view.gather_for(SUMS, thing)]
    screen.app.push_screen(TextPage(view.name(thing), [text(line) for line in lines if line]))


def _due(screen: GameScreen) -> None:
    from tableside.tui.screens.lists import TextPage

    lines = [((due.text, ""), (f" {due.rule}", "dim")) for due in screen.view.gather(DUE)]
    screen.app.push_screen(TextPage("Due", lines or [text("Nothing is due.")]))


def _report(screen: GameScreen) -> None:
    from tableside.tui.reporting import ask_for_report

    ask_for_report(screen, screen.open_game)


def _take_army(screen: GameScreen) -> None:
    from tableside.tui.library.mustering import take_army

    take_army(screen)


def _reinforce(screen: GameScreen) -> None:
    from tableside.tui.library.mustering import reinforce

    reinforce(screen)


def _keep_force(screen: GameScreen) -> None:
    from tableside.tui.library.mustering import keep_force

    keep_force(screen)


def _end_phase(screen: GameScreen) -> None:
    screen.send(EndPhase())


def _in_setup(view: View) -> bool:
    return view.game.in_setup


def _in_play(view: View) -> bool:
    return not view.game.in_setup and not view.game.result


def _may_reinforce(view: View) -> bool:
    return _in_play(view) and view.registry.mode.reinforce is not None


def _is_over(view: View) -> bool:
    return view.game.result is not None


SHORTCUTS = (
    Shortcut("n", "Start the game", _end_phase, _in_setup, "start", first=True),
    Shortcut("n", "End the phase", _end_phase, _in_play, "next", first=True),
    Shortcut("R", "Write the battle report", _report, _is_over, "report", first=True),
    Shortcut("", "Write a report of the game so far", _report, _in_play),
    Shortcut(
        "y",
        "Take an army: library, file, pasted rows, game",
        _take_army,
        _in_setup,
        "army",
        first=True,
    ),
    Shortcut("y", "Bring in more: library, file, pasted rows, game", _reinforce, _may_reinforce),
    Shortcut("u", "Undo", lambda screen: screen.undo(), hint="undo"),
    Shortcut("U", "Redo", lambda screen: screen.redo()),
    Shortcut("S", "Keep this force in the army library", _keep_force, _in_setup, "keep"),
    Shortcut("", "Keep this force in the army library", _keep_force, _in_play),
    Shortcut("h", "Hazards", _toggle_hazards, hint="hazards"),
    Shortcut("l", "Log", _log, hint="log"),
    Shortcut("k", "The rule of the question, or of the last log line", _rule),
    Shortcut("v", "The sums behind the selection's numbers", _sums),
    Shortcut("D", "All that is due", _due),
    Shortcut("b", "Rulebook", _rulebook),
)
