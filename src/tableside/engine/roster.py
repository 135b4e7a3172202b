"""Who belongs where, and the short label by which each is reached."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from string import ascii_lowercase

from tableside.engine.state import Game


def labels_for(digit: int, things: Sequence[str]) -> dict[str, str]:
    """A digit, then letters. No label is the start of another.

    Room is made at the end of the alphabet, so the first things keep theirs as more arrive.
    """
    tails = list(ascii_lowercase)
    while len(tails) < len(things):
        kept = max(0, len(tails) - ceil((len(things) - len(tails)) / 25))
        tails[kept:] = [tail + letter for tail in tails[kept:] for letter in ascii_lowercase]
    return {thing: f"{digit}{tail}" for thing, tail in zip(things, tails, strict=False)}


class Roster:
    """Includes models that are out, so that labels hold for the whole game."""

    def __init__(self, game: Game, by_unit: bool) -> None:
        self._source = (game.sides, game.units, game.models)
        self.members: dict[str, list[str]] = {id: [] for id in (*game.sides, *game.units)}
        """The models of each side and unit."""
        heads: dict[str, dict[str, None]] = {side: {} for side in game.sides}
        for id, model in game.models.items():
            self.members[model.side].append(id)
            if model.unit:
                self.members[model.unit].append(id)
            heads[model.side][model.unit if by_unit and model.unit else id] = None
        if by_unit:
            for id, unit in game.units.items():
                heads[unit.side][id] = None
        self.heads = {side: list(things) for side, things in heads.items()}
        """What has a line of its own in each side: units, and models outside them."""
        self.labels: dict[str, str] = {}
        for digit, things in enumerate(self.heads.values(), 1):
            lines = [line for head in things for line in (head, *self.members.get(head, ()))]
            self.labels |= labels_for(digit, lines)
        names = Counter(model.profile.name for model in game.models.values())
        names.update(unit.name for unit in game.units.values())
        self.shared_names = {name for name, count in names.items() if count > 1}

    def fits(self, game: Game) -> bool:
        sides, units, models = self._source
        return sides is game.sides and units is game.units and models is game.models
