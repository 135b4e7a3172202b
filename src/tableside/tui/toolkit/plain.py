"""`--plain`: any text as ASCII that takes up the same cells."""

import unicodedata
from functools import cache, lru_cache

from tableside.tui.toolkit.lines import Line, cells

_LOOKALIKES = dict(
    zip(
        "œŒ„‚\u00a0\u202fºª⟦⟧«»¿¡─│┌┐└┘├┤┬┴┼…·•▲▼◀▶←→↑↓×–—‘’“”″°øØłŁđĐßæÆ",
        'oO"\'  oa[]""?!-|+++++++++~.*^v<><>^vx--\'\'"""ooOlLdDsaA',
        strict=True,
    )
)


@lru_cache(maxsize=512)
def in_ascii(line: Line) -> Line:
    return tuple((_words(words), style) for words, style in line)


def _words(words: str) -> str:
    return words if words.isascii() else "".join(map(_character, words)).ljust(cells(words))


@cache
def _character(character: str) -> str:
    bare = _LOOKALIKES.get(character) or unicodedata.normalize("NFD", character)[0]
    return bare if bare.isascii() else "?" * cells(character)
