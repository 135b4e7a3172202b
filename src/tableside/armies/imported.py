"""What reading a file gives: an army, and all that was skipped, converted or is missing."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from tableside.engine.errors import Invalid
from tableside.engine.forces import Army
from tableside.engine.messages import either, grouped, say
from tableside.engine.text import MAX_MODELS
from tableside.rules.core.notation import STAT_LINE

MOST_POINTS = 99_999
MOST_WEAPONS = 40
"""On one model."""
_NAMES_IN_A_NOTE = 12


class Imported(NamedTuple):
    army: Army
    notes: tuple[str, ...] = ()
    written: tuple[Mapping[str, str], ...] = ()
    """For each model of a roster, its stats as the file spells them."""


class Notes:
    """Each remark once, with the names of all that it is about."""

    def __init__(self) -> None:
        self._about: dict[str, dict[str, None]] = {}

    def add(self, remark: str, *names: str) -> None:
        self._about.setdefault(remark, {}).update(dict.fromkeys(names))

    def add_missing_stats(self, army: Army) -> None:
        # A squad with details is a chase vehicle, whose crew need no stat line.
        for model in (m for squad in army.squads if not squad.details for m in squad.models):
            wanted = ("BS",) if "vehicle" in model.traits else STAT_LINE
            if missing := [stat for stat in wanted if stat not in model.stats]:
                what = "stats" if not model.stats else either(missing)
                self.add(f"No {what} yet (asked for when needed)", model.name)

    def lines(self) -> tuple[str, ...]:
        return tuple(
            f"{remark}: {_some(names, len(names))}." if names else f"{remark}."
            for remark, names in self._about.items()
        )


def _some(names: Iterable[str], count: int) -> str:
    shown = ", ".join(islice(names, _NAMES_IN_A_NOTE))
    return f"{shown} and {count - _NAMES_IN_A_NOTE:,} more" if count > _NAMES_IN_A_NOTE else shown


def check_size(models: int) -> None:
    if models > MAX_MODELS:
        raise Invalid(
            say(
                "It has more than the limit of {max_models} models.", max_models=grouped(MAX_MODELS)
            )
        )
