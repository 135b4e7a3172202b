"""`tableside autoplay`."""

from argparse import Namespace
from random import Random
from time import monotonic

from tableside.engine.autoplay import random_step
from tableside.engine.text import counted
from tableside.storage.folder import find_game, saves_folder
from tableside.storage.open_game import OpenGame

_SECONDS_BETWEEN_SAVES = 0.2


def run(args: Namespace) -> None:
    open_game = OpenGame.open(find_game(saves_folder(args.saves), args.name))
    history = open_game.history
    chance = Random(f"{history.game.seed if args.seed is None else args.seed} {history.steps}")
    first, saved = history.steps, monotonic()
    try:
        while history.steps - first < args.steps and not history.game.result:
            open_game.record(random_step(open_game.view, chance))
            if monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                open_game.save()
                saved = monotonic()
    finally:
        if open_game.unsaved:
            open_game.save()
    game = history.game
    state = game.result.text if game.result else f"Round {game.clock.round}, {game.clock.phase}"
    print(f"Played {counted(history.steps - first, 'step')}. {state}.")
