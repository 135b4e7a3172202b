"""The sirens. Their count is the sum of its causes, so the two cannot disagree."""

from typing import NamedTuple

from attrs import frozen

from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.modes.raid.base import BRUTES, RULES

SIRENS = "sirens"
"""What a change in them is called in the log."""


class Siren(NamedTuple):
    round: int
    by: int
    cause: str


@RULES.piece("sirens")
@frozen
class Sirens:
    changes: tuple[Siren, ...] = ()


def sirens(view: View) -> int:
    return sum(change.by for change in view.piece(Sirens).changes)


def change_sirens(table: Table, rule: str, by: int, cause: str, *about: str) -> None:
    """Whoever adds one should queue `look_around`, since every spotting distance has grown."""
    before = sirens(table)
    if by := max(by, -before):
        table.put(Sirens((*table.piece(Sirens).changes, Siren(table.clock.round, by, cause))))
        table.tally(SIRENS, BRUTES, by)
    table.log(rule, f"{cause}: sirens {by:+}, now {before + by}", about)
