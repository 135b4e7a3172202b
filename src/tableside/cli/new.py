"""`tableside new`."""

from argparse import Namespace
from random import randrange

from tableside.engine.errors import Invalid
from tableside.engine.text import listed
from tableside.rules.making import new_game, ready_game
from tableside.storage.folder import saves_folder
from tableside.storage.sitting import Sitting


def run(args: Namespace) -> None:
    settings = {}
    for pair in args.settings:
        key, equals, value = pair.partition("=")
        if not equals:
            raise Invalid(f"--set takes KEY=VALUE, not '{pair}'.")
        settings[key.strip().casefold()] = value
    seed = randrange(10**9) if args.seed is None else args.seed
    addons = [addon.casefold() for addon in args.addons]
    start = new_game(args.mode.casefold(), seed, addons, settings)
    sitting = Sitting.create(saves_folder(args.saves), args.name, ready_game(start))
    sides = listed(side.name for side in sitting.history.game.sides.values())
    print(f"Made '{sitting.history.name}' for {sides}, in {sitting.file.path}")
