"""Limits on what players type, and the small grammar of messages."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from tableside.engine.errors import Invalid
from tableside.engine.messages import Message, either, grouped, say

MAX_NAME = 200
MAX_TEXT = 5_000
MAX_MODELS = 2_000
MAX_DICE = 1_000
MAX_FILE_BYTES = 50_000_000
MAX_NESTING = 200

# What a terminal would obey or UTF-8 cannot hold, including text-direction overrides.
CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


_A_NAME = say("A name")


def printable(text: str) -> str:
    return CONTROL.sub(" ", text)


def clean_name(text: str, what: Message = _A_NAME) -> str:
    name = printable(text).strip()
    if not name:
        raise Invalid(say("{what} cannot be empty.", what=what))
    if len(name) > MAX_NAME:
        raise Invalid(
            say("{what} can have at most {max_name} characters.", what=what, max_name=MAX_NAME)
        )
    return name


def whole_number(text: str, what: Message, least: int, most: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,18}", text.strip()) or not least <= int(text) <= most:
        raise Invalid(
            say(
                "{what} must be a whole number from {least} to {most}.",
                what=what,
                least=grouped(least),
                most=grouped(most),
            )
        )
    return int(text)


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def unknown(what: Message, word: str, known: Iterable[str]) -> Invalid:
    """The error for a word that is not one of `known`, with the nearest that is."""
    choices = sorted(known)
    near = get_close_matches(word[:MAX_NAME].casefold(), choices, n=1)
    if near:
        hint = f" Did you mean {near[0]}?"
    else:
        hint = f" Choose from {either(choices)}." if 0 < len(choices) <= 16 else ""
    return Invalid(
        say(
            "There is no {what} '{word}'.{hint}",
            what=what,
            word=printable(word[:MAX_NAME]),
            hint=hint,
        )
    )
