"""`--plain`: any text as ASCII that takes up the same cells."""

import unicodedata
from functools import cache

from tableside.tui.lines import cells

_LOOKALIKES = dict(
    zip(
        "─│┌┐└┘├┤┬┴┼…·•▲▼◀▶←→↑↓×–—‘’“”″°øØłŁđĐßæÆ",
        '-|+++++++++~.*^v<><>^vx--\'\'"""ooOlLdDsaA',
        strict=True,
    )
)


def in_ascii(words: str) -> str:
    return words if words.isascii() else "".join(map(_character, words)).ljust(cells(words))


@cache
def _character(character: str) -> str:
    bare = _LOOKALIKES.get(character) or unicodedata.normalize("NFD", character)[0]
    return bare if bare.isascii() else "?" * cells(character)
