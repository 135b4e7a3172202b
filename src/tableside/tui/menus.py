"""The keys, the action menu, the palette and the help, all fed by the same two registries."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from tableside.engine.actions import Offer, available, offers
from tableside.engine.errors import Invalid
from tableside.engine.messages import NOTHING, Message, joined, say, say_as
from tableside.tui.bindings import Answering, Anywhere, InGame, Selecting
from tableside.tui.screens.game_page import GamePage
from tableside.tui.shortcuts import Shortcut
from tableside.tui.toolkit.keys import Keys
from tableside.tui.toolkit.lines import Line, inset

_ALWAYS_THERE = ("e", "w", "d")


class _Item(NamedTuple):
    key: str
    label: Message
    why_not: Message
    run: Callable[[], object]


def _usable(screen: GamePage, shortcuts: Sequence[Shortcut]) -> list[Shortcut]:
    view = screen.view
    return [shortcut for shortcut in shortcuts if shortcut.when(view)]


def run_shortcut(screen: GamePage, shortcuts: Sequence[Shortcut], key: str) -> bool:
    if (menu := Selecting.of(key)) in (Selecting.MENU, Selecting.PALETTE):
        _open_menu(screen, shortcuts, everything=menu is Selecting.PALETTE)
    elif found := _usable(screen, [it for it in shortcuts if key in it.binding.keys]):
        found[0].run(screen)
    else:
        return False
    return True


def explain_key(screen: GamePage, key: str) -> bool:
    """An action's key, pressed on something it is not for."""
    for action in available(screen.view):
        if action.key == key:
            if len(screen.selected) > 1 and not action.many:
                raise Invalid(say("'{action}' is for one at a time.", action=action.label))
            raise Invalid(
                say("'{action}' does not apply to what is selected.", action=action.label)
            )
    return False


def _ranked(screen: GamePage) -> list[Offer]:
    """What the moment calls for comes first. So Enter twice never wounds, waives or deletes."""

    def rank(offer: Offer) -> tuple[bool, bool, int, bool]:
        action = offer.action
        always = _ALWAYS_THERE.index(action.key) + 1 if action.key in _ALWAYS_THERE else 0
        return bool(offer.why_not), not action.hint, always, action.rare

    return sorted(offers(screen.view, screen.selected), key=rank)


def _open_menu(screen: GamePage, shortcuts: Sequence[Shortcut], everything: bool) -> None:
    def grave(offer: Offer) -> bool:
        """A second Enter must not spend a tool or end the game."""
        return offer.action.offered or offer.action.final

    found = sorted(_ranked(screen), key=lambda it: (bool(it.why_not), grave(it)))
    items = [
        _Item(it.action.key, it.action.label, it.why_not or NOTHING, partial(screen.start, it))
        for it in found
    ]
    allowed = sum(not item.why_not for item in items)
    items[allowed:allowed] = [
        _Item(it.key, it.binding.label, NOTHING, partial(it.run, screen))
        for it in _usable(screen, shortcuts)
        if everything or it.binding.word or not it.key
    ]

    keys = [item.key for item in items]

    def run(n: str) -> None:
        items[int(n)].run()

    screen.choose(
        say_as("title", "Command") if everything else screen.view.names(screen.selected),
        {str(n): item.label for n, item in enumerate(items)},
        run,
        shortcuts=[key if keys.index(key) == n else "" for n, key in enumerate(keys)],
        remarks=[item.why_not for item in items],
        search=everything,
    )


def offer_line(screen: GamePage) -> Line:
    """The chances that are open now, such as a tool that may be played at any time."""
    view = screen.view
    open_ = [it for it in available(view) if it.offered and not it.why_not(view, "")]
    spans = [span for it in open_ for span in ((f"  {it.key}", "key"), *inset(it.hint, "good"))]
    return (*inset(say("Available:"), "heading"), *spans) if spans else ()


def hints(screen: GamePage, shortcuts: Sequence[Shortcut]) -> Keys:
    """In the order in which they matter, since the line takes only what fits."""
    if editor := screen.editor:
        which = -1 if editor.takes_letters else 0
        skip = say_as("hint", "skip ({consequence})", consequence=editor.question.skipping)
        rule = [] if editor.takes_letters else [(InGame.RULE.key, say_as("hint", "rule"))]
        undo = (InGame.UNDO.keys[which], InGame.UNDO.word)
        return [*editor.keys(), (Answering.SKIP.keys[which], skip), undo, *rule]
    actions: dict[str, Message] = {}
    for action, _, why_not in _ranked(screen):
        if action.key and action.hint and not why_not and not action.offered:
            actions.setdefault(action.key, action.hint)
    own = [it for it in _usable(screen, shortcuts) if it.binding.word]
    first = [it.binding.hint for it in own if it.first]
    rest = [it.binding.hint for it in own if not it.first]
    back = [Anywhere.BACK.hint] * bool(screen.shown_hazards)
    return [*back, *first, *actions.items(), Selecting.MENU.hint, *rest]


def show_help(screen: GamePage, shortcuts: Sequence[Shortcut]) -> None:
    """A key that does one thing to a model and another to a side has one line for both."""
    keyed: dict[str, dict[Message, None]] = {}
    keyless = []
    for action in available(screen.view):
        if action.key:
            keyed.setdefault(action.key, {})[action.label] = None
        else:
            keyless.append((Selecting.PALETTE.key, action.label))
    own = [it.binding for it in _usable(screen, shortcuts)]
    sections = {
        say_as("help", "Selecting"): Selecting.help(),
        say_as("help", "Actions"): [
            *((key, joined(labels, " / ")) for key, labels in keyed.items()),
            *keyless,
        ],
        say_as("help", "The game"): [(it.key or Selecting.PALETTE.key, it.label) for it in own],
        say_as("help", "In a question"): Answering.help(),
    }
    screen.tableside.open_help(screen.editor.keys() if screen.editor else [], sections)
