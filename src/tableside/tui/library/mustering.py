"""What a game's screen does with the library: take an army for a side, or keep a side's force."""

from attrs import evolve

from tableside.engine.commands import Enlist
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army
from tableside.rules.core.forces import muster
from tableside.storage.army_files import PASTED
from tableside.storage.library import Library
from tableside.tui.library.sources import Sources, keep
from tableside.tui.screens.game import GameScreen


def _selected_side(screen: GameScreen) -> str:
    if not (side := screen.view.side_of(screen.selection.cursor)):
        raise Invalid("Select a side first.")
    return side


def take_army(screen: GameScreen) -> None:
    if screen.view.game.pending:
        raise Invalid("Answer or skip the open question first.")
    side = _selected_side(screen)
    name = screen.view.name(side)

    def take(army: Army) -> None:
        army = evolve(army, name=name) if army.name == PASTED else army
        screen.send(Enlist(side, army))
        if army not in shelved:
            screen.say(f"{army.name} is in this game only. S keeps it in the army library.")

    shelved = [it.army for it in Library(screen.tableside.folder).shelves() if it.army]
    replacing = ", in place of its own" if screen.view.roster.heads[side] else ""
    Sources(screen, "take it", take).ask(f"Which army for {name}{replacing}?", shelved)


def keep_force(screen: GameScreen) -> None:
    army = muster(screen.view, _selected_side(screen))
    if not army.squads:
        raise Invalid(f"{army.name} has no models to keep.")
    keep(screen, army)
