"""A chase between vehicles whose figures are easy to work with."""

from tableside.engine.forces import Army, Profile, Squad
from tableside.rules.modes.chase.state import dials_of, structure_left
from tests.kit import started


def _details(values):
    return {heading: str(value) for heading, value in values.items()}


def occupant(name, **details):
    """With 30 hit points, no armour, and +10 on a driving test."""
    return Profile(name, details=_details({"reflexes": 6, "skill": 4} | details))


def vehicle(name, *crew, **details):
    """1,200 kg, armour 5, structure 100, top speed 160, and at its manoeuvre speed of 60."""
    usual = {"kind": "ground", "structure": 100, "speed": 60}
    return Squad(name, crew or (occupant(f"{name} driver"),), details=_details(usual | details))


def plane(name, *crew, **details):
    usual = {"kind": "aircraft", "height": 500, "top_speed": 300, "manoeuvre_speed": 200}
    return vehicle(name, *crew, **usual | {"speed": 200} | details)


def chase(first=None, second=None, **options):
    """It is the first vehicle's turn to drive. Each side has a spare, so that the chase goes on."""
    options.setdefault("road", "off")
    ours = Army("Law", (first or vehicle("Car"), vehicle("Spare")))
    theirs = Army("Thieves", (second or vehicle("Van"), vehicle("Reserve")))
    return started("chase", ours, theirs, **options)


def dials(game, name):
    return dials_of(game.view, game.id(name))


def structure(game, name):
    return structure_left(game.view, game.id(name))


def steer(game, name, manoeuvre, **conditions):
    return game.do("manoeuvre", name).pick(manoeuvre).fill(**conditions)


def damage(game, name, amount, angle="front"):
    return game.do("damage", name).fill(**{"damage": amount, "from": angle})


def next_turn(game, name):
    """End phases until that vehicle's next turn begins."""
    turn = game.game.clock.turn
    for _ in range(20):
        if game.next().turn == name and game.game.clock.turn != turn:
            return game
    raise AssertionError(f"play never stops at a turn of {name}")
