"""Two small armies for the scenarios. Unless a test differs, all are M4 3 3 3 3 1 3 1 7 5+."""

from tests.kit import army, model, squad, started

SOLDIER = "4 3 3 3 3 1 3 1 7 5+"


def unit(name, each, count=4, traits=""):
    return squad(name, *[model(each, SOLDIER, "Rifle")] * count, traits=traits)


def battle(blue=(), red=(), **options):
    """Four Spears against four Axes, and whatever else each side is given."""
    blues = army("Blue", unit("Spears", "Spear"), *blue)
    return started("battle", blues, army("Red", unit("Axes", "Axe"), *red), **options)


def left(game, name):
    return len(game.view.models(game.id(name)))


def shot_down(game, name, count):
    """Record casualties in the shooting phase, and end it."""
    return game.to("shooting").do("wound", name).fill(wounds=count).next()
