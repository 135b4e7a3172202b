"""A part of a house rules file, which knows its place so that a mistake can be named."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from tableside.engine.dice import faces_of, parse_dice
from tableside.engine.errors import Invalid
from tableside.engine.text import MAX_NAME, MAX_TEXT, printable, unknown

MOST_ITEMS = 200
_MOST_DICE = 10
_LONGEST_ID = 30
# For a word that is like none of too many to list.
_ADVICE = {
    "table": "A table of your own is a hazard, under [hazards].",
    "figure": "The command tableside rules --toml prints them all.",
    "trait": 'Add one of your own under [figures], as traits = ["raincoat"].',
}


def folded(word: str) -> str:
    """Capitals, and spaces or underscores for hyphens, make no difference to a word."""
    return re.sub(r"[\s_-]+", "-", word.strip().casefold())


class Part(NamedTuple):
    value: Any
    place: str = ""

    def mistake(self, why: str) -> Invalid:
        return Invalid(f"{self.place}: {why}" if self.place else why)

    @contextmanager
    def blamed(self, advice: str = "") -> Iterator[None]:
        """Give this place to an error from a reader that knows none."""
        try:
            yield
        except Invalid as error:
            raise self.mistake(f"{error}{advice}") from None

    def spelled(self, what: str, word: str, known: Iterable[str]) -> str:
        """The one of `known` that the word stands for."""
        spellings = {folded(it): it for it in known}
        if folded(word) not in spellings:
            why = str(unknown(what, word, spellings.values()))
            advice = _ADVICE.get(what, "") if why.endswith("'.") else ""
            raise self.mistake(f"{why} {advice}".rstrip())
        return spellings[folded(word)]

    # Parts that hold others

    def entries(self, what: str = "key", known: Iterable[str] | None = None) -> dict[str, "Part"]:
        """By their right spelling, where the keys are `known`."""
        if not isinstance(self.value, dict):
            raise self.mistake("This must be a [section], or key = value pairs inside { }.")
        if len(self.value) > MOST_ITEMS:
            raise self.mistake(f"This can have at most {MOST_ITEMS} entries.")
        found: dict[str, Part] = {}
        spellings = None if known is None else list(known)
        for typed, value in self.value.items():
            key = Part(typed, self.place).line(MAX_NAME)
            if self.place and folded(key) == "add-ons":
                raise self.mistake("The line add-ons goes above the first [section].")
            if spellings is not None:
                key = self.spelled(what, key, spellings)
            if key in found:
                raise self.mistake(f"The {what} {key} is there twice.")
            joint = ", " if self.place[-1:].isdigit() and " " in self.place else "."
            found[key] = Part(value, f"{self.place}{joint}{key}" if self.place else key)
        return found

    def items(self, what: str = "item") -> list["Part"]:
        if not isinstance(self.value, list):
            raise self.mistake("This must be a list inside [ ].")
        if len(self.value) > MOST_ITEMS:
            raise self.mistake(f"This can have at most {MOST_ITEMS} {what}s.")
        place = self.place.removesuffix(f".{what}s")
        return [Part(value, f"{place}, {what} {n}") for n, value in enumerate(self.value, 1)]

    def words(self) -> list["Part"]:
        """A list, or one word that stands for a list of it alone."""
        return [self] if isinstance(self.value, str) else self.items()

    # Plain values

    def number(self, least: int, most: int) -> int:
        value = self.value
        if isinstance(value, str) and re.fullmatch(r"\s*[+-]?[0-9]{1,9}\s*", value):
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            raise self.mistake(f"This must be a whole number from {least:,} to {most:,}.")
        return value

    def switch(self) -> bool:
        if not isinstance(self.value, bool):
            raise self.mistake("This must be true or false, without quotes.")
        return self.value

    def line(self, longest: int = MAX_NAME) -> str:
        if not isinstance(self.value, str):
            raise self.mistake('This must be text inside "quotes".')
        if len(self.value) > longest:
            raise self.mistake(f"This can have at most {longest:,} characters.")
        if not (line := " ".join(printable(self.value).split())):
            raise self.mistake("This cannot be empty.")
        return line

    def scalar(self) -> str:
        """Text, or a number as text."""
        return str(self.number(-999_999, 999_999)) if type(self.value) is int else self.line()

    def paragraphs(self) -> tuple[str, ...]:
        self.line(MAX_TEXT)
        parts = (" ".join(printable(part).split()) for part in re.split(r"\n\s*\n", self.value))
        return tuple(filter(None, parts))

    def one_of(self, what: str, known: Iterable[str]) -> str:
        if "," in self.line():
            raise self.mistake(f'Give one {what}. A list is written like ["one", "another"].')
        return self.spelled(what, self.line(), known)

    def new_id(self) -> str:
        id = folded(self.scalar())
        if not re.fullmatch(rf"\w[\w+-]{{0,{_LONGEST_ID - 1}}}", id):
            raise self.mistake(
                f"A name such as acid-rain is needed here: at most {_LONGEST_ID} letters, "
                "digits and hyphens."
            )
        return id

    def dice(self, or_number: bool = False) -> str:
        """Dice that are added up, in their usual spelling."""
        typed = self.scalar()
        with self.blamed(" A plain number will do too." * or_number):
            dice, bonus = parse_dice(typed)
        if not dice and or_number:
            return str(self.number(0, 999))
        if not dice or not dice[0].startswith("D"):
            raise self.mistake(f"'{typed}' is not dice. Write them like D6, 2D6 or 4D6+2.")
        if len(dice) > _MOST_DICE or abs(bonus) > 99:
            raise self.mistake(f"This can be at most {_MOST_DICE} dice, plus or minus 99.")
        if dice[0] == "D66" and (len(dice) > 1 or bonus):
            raise self.mistake("A D66 is rolled alone, with nothing added.")
        return f"{len(dice) if len(dice) > 1 else ''}{dice[0]}{f'{bonus:+}' if bonus else ''}"


def totals_of(dice: str) -> list[int]:
    """Every total that dice can give, from low to high."""
    kinds, bonus = parse_dice(dice)
    if len(kinds) == 1:
        return sorted(face + bonus for face in faces_of(kinds[0]))
    return list(range(len(kinds) + bonus, sum(max(faces_of(die)) for die in kinds) + bonus + 1))
