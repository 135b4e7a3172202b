"""Limits on what players type, and the small grammar of messages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from tableside.engine.errors import Invalid

MAX_NAME = 200
MAX_TEXT = 5_000
MAX_MODELS = 2_000
MAX_DICE = 1_000
MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 200

# What a terminal would obey or UTF-8 cannot hold, including text-direction overrides.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return CONTROL.sub(" ", text)


def clean_name(text: str, what: str = "A name") -> str:
    name = printable(text).strip()
    if not name:
        raise Invalid(f"{what} cannot be empty.")
    if len(name) > MAX_NAME:
        raise Invalid(f"{what} can have at most {MAX_NAME} characters.")
    return name


def whole_number(text: str, what: str, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()) or not least <= int(text) <= most:
        raise Invalid(f"{what} must be a whole number from {least:,} to {most:,}.")
    return int(text)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Iterable[str], last: str = "and") -> str:
    *rest, final = list(words) or ["nobody"]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def unknown(what: str, word: str, known: Iterable[str]) -> Invalid:
    """The error for a word that is not one of `known`, with the nearest that is."""
    choices = sorted(known)
    near = get_close_matches(word[:MAX_NAME].casefold(), choices, n=1)
    if near:
        hint = f" Did you mean {near[0]}?"
    else:
        hint = f" Choose from {listed(choices, 'or')}." if 0 < len(choices) <= 16 else ""
    return Invalid(f"There is no {what} '{printable(word[:MAX_NAME])}'.{hint}")
