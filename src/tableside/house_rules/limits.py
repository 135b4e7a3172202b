"""What the procedures rely on in each table and figure, as `limits.toml` states it."""

from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from tableside.rules.books import read_data


class Limit(NamedTuple):
    span: tuple[int, int] | None = None
    kind: str = ""
    """How it is read: id, stats, weapon, named-weapon or fraction. Dice are known by sight."""
    among: tuple[str, ...] = ()
    """The headings whose entries it names."""
    open: bool = False
    """New entries or rows may be added. An open list is added to, and not replaced."""
    fixed: str = ""
    """Why it cannot be changed."""
    rules: tuple[str, ...] = ()
    """The pages of the rulebook that state it."""
    rows: tuple[str, ...] = ()
    """The rows of tables whose text states it, each as table.row."""
    text: str = ""
    """A row's text, made from its values."""


@cache
def limit_of(path: str) -> Limit:
    """All the patterns that fit a path such as figures.gang.points, the later ones counting."""
    found: dict[str, Any] = {}
    for pattern, limit in read_data("house", "limits.toml").items():
        if pattern.count(".") == path.count(".") and fnmatchcase(path, pattern):
            found |= limit
    found |= {key: tuple(it) for key, it in found.items() if isinstance(it, list)}
    return Limit(**found)
