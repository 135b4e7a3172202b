"""What a game's screen does with the library: take an army for a side, or keep a side's force."""

from attrs import evolve

from tableside.engine.commands import Enlist
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army
from tableside.engine.messages import say
from tableside.rules.core.forces import muster
from tableside.storage.army_files import PASTED
from tableside.storage.library import Library
from tableside.tui.library.sources import Sources, keep
from tableside.tui.screens.game_page import GamePage


def _selected_side(screen: GamePage) -> str:
    if not (side := screen.view.side_of(screen.selection.cursor)):
        raise Invalid(say("Select a side first."))
    return side


def _receiving_side(screen: GamePage) -> str:
    if screen.view.game.pending:
        raise Invalid(say("Answer or skip the open question first."))
    return _selected_side(screen)


def _shelved(screen: GamePage) -> list[Army]:
    return [it.army for it in Library(screen.tableside.folder).shelves() if it.army]


def take_army(screen: GamePage) -> None:
    side = _receiving_side(screen)
    name = screen.view.name(side)

    def take(army: Army) -> None:
        army = evolve(army, name=name) if army.name == PASTED else army
        screen.send(Enlist(side, army))
        if army not in shelved:
            screen.say(f"{army.name} is in this game only. S keeps it in the army library.")

    shelved = _shelved(screen)
    replacing = ", in place of its own" if screen.view.roster.heads[side] else ""
    Sources(screen, "take it", take).ask(f"Which army for {name}{replacing}?", shelved)


def reinforce(screen: GamePage) -> None:
    side = _receiving_side(screen)
    name = screen.view.name(side)

    def pick_from(army: Army) -> None:
        parts = [Army(it.name or army.name, (it,)) for it in army.squads]
        if len(parts) < 2:
            screen.send(Enlist(side, army))
            return
        labels = {str(n): part.name for n, part in enumerate(parts)}
        labels[str(len(parts))] = "All of them"
        screen.choose(
            f"Who joins {name}?",
            labels,
            lambda n: screen.send(Enlist(side, [*parts, army][int(n)])),
        )

    Sources(screen, "choose from it", pick_from).ask(
        f"More for {name}, from where?", _shelved(screen)
    )


def keep_force(screen: GamePage) -> None:
    army = muster(screen.view, _selected_side(screen))
    if not army.squads:
        raise Invalid(say("{army} has no models to keep.", army=army.name))
    keep(screen, army)
