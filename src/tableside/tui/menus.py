"""The keys, the action menu, the palette and the help, all fed by the same two registries."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from tableside.engine.actions import Offer, available, offers
from tableside.engine.errors import Invalid
from tableside.tui.questions.editor import Keys
from tableside.tui.shortcuts import Shortcut
from tableside.tui.toolkit.lines import Line

if TYPE_CHECKING:
    from tableside.tui.screens.game import GameScreen

# A text field takes every letter, so these stand in there.
_ALIASES = {"ctrl+z": "u", "ctrl+y": "U"}

_ALWAYS_THERE = ("e", "w", "d")

_MOVING = [
    ("arrows", "select; right and left open and close a unit"),
    ("tab", "go to the next side"),
    ("1a", "go to that label; in a dice field, g first"),
    ("space", "mark several, to act on them at once"),
    ("enter", "all that the selection can do"),
    (":", "search every command, including those with no key"),
]
_ANSWERING = [
    ("enter", "take the default, or roll"),
    ("3551", "type dice; one number is the total of a sum; =2 is two passed"),
    ("r", "roll this and all that follows from it"),
    ("x", "skip; a skipped roll stays owed (ctrl+x in a text field)"),
    ("u", "undo (ctrl+z in a text field)"),
]


class _Item(NamedTuple):
    key: str
    label: str
    why_not: str
    run: Callable[[], object]


def _shortcuts(screen: GameScreen) -> list[Shortcut]:
    return [shortcut for shortcut in screen.shortcuts if shortcut.when(screen.view)]


def run_shortcut(screen: GameScreen, key: str) -> bool:
    found = [it for it in _shortcuts(screen) if it.key == _ALIASES.get(key, key)]
    if key in ("enter", ":", "ctrl+p"):
        _open_menu(screen, everything=key != "enter")
    elif found:
        found[0].run(screen)
    else:
        return False
    return True


def explain_key(screen: GameScreen, key: str) -> bool:
    """An action's key, pressed on something it is not for."""
    for action in available(screen.view):
        if action.key == key:
            several = len(screen.selected) > 1 and not action.many
            why = "is for one at a time" if several else "does not apply to what is selected"
            raise Invalid(f"'{action.label}' {why}.")
    return False


def _ranked(screen: GameScreen) -> list[Offer]:
    """What the moment calls for comes first. So Enter twice never wounds, waives or deletes."""

    def rank(offer: Offer) -> tuple[bool, bool, int, bool]:
        action = offer.action
        always = _ALWAYS_THERE.index(action.key) + 1 if action.key in _ALWAYS_THERE else 0
        return bool(offer.why_not), not action.hint, always, action.rare

    return sorted(offers(screen.view, screen.selected), key=rank)


def _open_menu(screen: GameScreen, everything: bool) -> None:
    def grave(offer: Offer) -> bool:
        """A second Enter must not spend a tool or end the game."""
        return offer.action.offered or offer.action.final

    found = sorted(_ranked(screen), key=lambda it: (bool(it.why_not), grave(it)))
    items = [
        _Item(it.action.key, it.action.label, it.why_not or "", partial(screen.start, it))
        for it in found
    ]
    allowed = sum(not item.why_not for item in items)
    items[allowed:allowed] = [
        _Item(it.key, it.label, "", partial(it.run, screen))
        for it in _shortcuts(screen)
        if everything or it.hint or not it.key
    ]

    keys = [item.key for item in items]

    def run(n: str) -> None:
        items[int(n)].run()

    screen.choose(
        "Command" if everything else screen.view.names(screen.selected),
        {str(n): item.label for n, item in enumerate(items)},
        run,
        shortcuts=[key if keys.index(key) == n else "" for n, key in enumerate(keys)],
        remarks=[item.why_not for item in items],
        search=everything,
    )


def offer_line(screen: GameScreen) -> Line:
    """The chances that are open now, such as a tool that may be played at any time."""
    view = screen.view
    open_ = [it for it in available(view) if it.offered and not it.why_not(view, "")]
    spans = [span for it in open_ for span in ((f"  {it.key}", "key"), (f" {it.hint}", "good"))]
    return ((" Available:", "heading"), *spans) if spans else ()


def hints(screen: GameScreen) -> Keys:
    """In the order in which they matter, since the line takes only what fits."""
    if editor := screen.editor:
        control = "^" if editor.takes_letters else ""
        skip = (f"{control}x", f"skip ({editor.question.skipping})")
        return [
            *editor.keys(),
            skip,
            ("^z" if control else "u", "undo"),
            *[("k", "rule")] * (not control),
        ]
    actions: dict[str, str] = {}
    for action, _, why_not in _ranked(screen):
        if action.key and action.hint and not why_not and not action.offered:
            actions.setdefault(action.key, action.hint)
    own = [it for it in _shortcuts(screen) if it.hint]
    first, rest = (
        [(it.key, it.hint) for it in own if it.first is it_is] for it_is in (True, False)
    )
    back = [("esc", "back")] * bool(screen.shown_hazards)
    return [*back, *first, *actions.items(), ("enter", "more"), *rest]


def show_help(screen: GameScreen) -> None:
    from tableside.tui.screens.help import HelpScreen

    actions = [(action.key or ":", action.label) for action in available(screen.view)]
    sections = {
        "Selecting": _MOVING,
        "Actions": sorted(actions, key=lambda action: action[0] == ":"),
        "The game": [(it.key or ":", it.label) for it in _shortcuts(screen)],
        "In a question": _ANSWERING,
    }
    screen.app.push_screen(HelpScreen(screen.editor.keys() if screen.editor else [], sections))
