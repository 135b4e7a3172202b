"""Reading typed dice: short to type, and refused where the dice cannot give it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tableside.engine.dice import ARTILLERY, HOUR, MISFIRE, dice_name, face_name, faces_of
from tableside.engine.errors import Invalid
from tableside.engine.messages import grouped, say
from tableside.engine.questions import Roll
from tableside.engine.text import MAX_DICE, counted, whole_number

MARKED = "!"
"""The first value of an answer that lists who was marked, in place of dice."""


class Reading(NamedTuple):
    """What a roll gave. Typed totals leave `faces` empty, and a typed outcome `totals` too."""

    faces: tuple[int, ...] = ()
    totals: tuple[int, ...] = ()
    passes: tuple[bool, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.totals)

    @property
    def successes(self) -> int:
        return sum(self.passes)

    @property
    def passed(self) -> bool:
        return all(self.passes)

    def then(self, more: "Reading") -> "Reading":
        """Two parts of one roll. Faces and totals are kept only if both parts have them."""
        return Reading(
            self.faces + more.faces if self.faces and more.faces else (),
            self.totals + more.totals if self.totals and more.totals else (),
            self.passes + more.passes,
        )


def read(roll: Roll, values: Sequence[str]) -> Reading:
    if values and values[0] == MARKED:
        return _marked(roll, values[1:])
    text = " ".join(values).strip().casefold()
    if text.startswith("="):
        return _outcome(roll, text[1:])
    words = _words(roll, text)
    per_throw = len(roll.dice)
    if len(words) == roll.times * per_throw:
        faces = tuple(_face(roll.dice[n % per_throw], word) for n, word in enumerate(words))
        sums = [sum(faces[n : n + per_throw]) for n in range(0, len(faces), per_throw)]
    elif len(words) == roll.times and not roll.faces:
        faces, sums = (), [_total(roll, word) for word in words]
    else:
        wanted = counted(roll.times * per_throw, "die", "dice")
        if per_throw > 1 and not roll.faces:
            wanted += f" or {counted(roll.times, 'total')}"
        raise Invalid(
            say("This roll takes {wanted}; that is {words}.", wanted=wanted, words=len(words))
        )
    totals = tuple(total + roll.bonus for total in sums)
    passes = tuple(_passes(roll, n, total) for n, total in enumerate(totals) if roll.needs)
    return Reading(faces, totals, passes)


def _passes(roll: Roll, throw: int, total: int) -> bool:
    return total <= roll.need(throw) if roll.under else total >= roll.need(throw)


def _words(roll: Roll, text: str) -> list[str]:
    if len(text) > 5 * MAX_DICE:
        raise Invalid(say("A roll can have at most {max_dice} dice.", max_dice=grouped(MAX_DICE)))
    words = text.replace(",", " ").split()
    if set(roll.dice) == {"D66"}:
        return re.findall("..?", "".join(words))
    one_digit = all(max(faces_of(die)) < 10 for die in roll.dice)
    # Digits run together are faces only where they cannot be a total.
    if one_digit and (roll.faces or len(roll.dice) == 1):
        return list("".join(words))
    return words


def _face(die: str, word: str) -> int:
    faces = faces_of(die)
    if die == ARTILLERY and word in ("m", "misfire"):
        return MISFIRE
    if (die, word) in (("D10", "0"), ("D100", "00")):
        return faces[-1]
    if re.fullmatch("[0-9]{1,3}", word) and int(word) in faces and int(word) != MISFIRE:
        return int(word)
    if die == ARTILLERY:
        raise Invalid(
            say("The artillery die shows 2, 4, 6, 8, 10 or m, not {word}.", word=word[:12])
        )
    name = "clock hour" if die == HOUR else die
    shows = "two digits from 1 to 6" if die == "D66" else f"1 to {faces[-1]}"
    raise Invalid(
        say("A {name} shows {shows}, not {word}.", name=name, shows=shows, word=word[:12])
    )


def _span(roll: Roll) -> tuple[int, int]:
    return sum(min(faces_of(d)) for d in roll.dice), sum(max(faces_of(d)) for d in roll.dice)


def _total(roll: Roll, word: str) -> int:
    least, most = _span(roll)
    if not re.fullmatch("[0-9]{1,6}", word) or not least <= int(word) <= most:
        raise Invalid(
            say(
                "{dice_name} totals {least} to {most}, not {word}. Put spaces between faces.",
                dice_name=dice_name(roll.dice),
                least=least,
                most=most,
                word=word[:12],
            )
        )
    return int(word)


def _outcome(roll: Roll, text: str) -> Reading:
    if not roll.needs or roll.faces:
        raise Invalid(say("This roll needs its dice, not an outcome."))
    passed = whole_number(text, say("The number that passed"), 0, roll.times)
    if roll.each and 0 < passed < roll.times:
        raise Invalid(say("It matters who: type each die, or mark them with space."))
    return _possible(roll, tuple(n < passed for n in range(roll.times)))


def _marked(roll: Roll, marked: Sequence[str]) -> Reading:
    if not roll.each or not roll.needs or roll.faces:
        raise Invalid(say("This roll needs its dice, not marks."))
    if not set(marked) <= set(roll.about):
        raise Invalid(say("Only those who roll can be marked."))
    return _possible(roll, tuple((who in marked) == roll.mark_passes for who in roll.about))


def _possible(roll: Roll, passes: tuple[bool, ...]) -> Reading:
    ends = [total + roll.bonus for total in _span(roll)]
    for throw, passed in enumerate(passes):
        if all(_passes(roll, throw, total) != passed for total in ends):
            raise Invalid(f"The dice cannot {'pass' if passed else 'fail'} that roll.")
    return Reading(passes=passes)


def faces_text(faces: Sequence[int]) -> str:
    return " ".join(map(face_name, faces))
