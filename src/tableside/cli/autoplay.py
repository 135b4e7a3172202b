"""`tableside autoplay`."""

from argparse import Namespace
from random import Random
from time import monotonic

from tableside.engine.autoplay import random_step
from tableside.engine.text import counted
from tableside.storage.folder import find_game, saves_folder
from tableside.storage.sitting import Sitting

_SECONDS_BETWEEN_SAVES = 0.2


def run(args: Namespace) -> None:
    sitting = Sitting.open(find_game(saves_folder(args.saves), args.name))
    history = sitting.history
    chance = Random(f"{history.game.seed if args.seed is None else args.seed} {history.steps}")
    first, saved = history.steps, monotonic()
    try:
        while history.steps - first < args.steps and not history.game.result:
            sitting.record(random_step(sitting.view, chance))
            if monotonic() - saved > _SECONDS_BETWEEN_SAVES:
                sitting.save()
                saved = monotonic()
    finally:
        if sitting.unsaved:
            sitting.save()
    game = history.game
    state = game.result.text if game.result else f"Round {game.clock.round}, {game.clock.phase}"
    print(f"Played {counted(history.steps - first, 'step')}. {state}.")
