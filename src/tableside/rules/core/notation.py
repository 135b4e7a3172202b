"""Stat lines, weapons and traits as players type them, and back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from attrs import evolve

from tableside.engine.dice import parse_dice
from tableside.engine.errors import Invalid
from tableside.engine.forces import Weapon
from tableside.engine.messages import say
from tableside.engine.text import clean_name, whole_number

NO_SAVE = 7
STAT_LINE = ("WS", "BS", "S", "T", "W", "I", "A", "Ld", "Sv")
WEAPON_TYPES = ("pistol", "rapid-fire", "assault", "heavy", "melee")
UNKNOWN = "?"
_SPANS = {"M": (0, 99), "W": (1, 99), "A": (0, 99), "S": (0, 20), "T": (0, 20)}


def parse_stat(stat: str, text: str) -> int:
    text = text.strip()
    if stat in ("Sv", "Inv"):
        if text.casefold() in ("-", "none", "7", "7+"):
            return NO_SAVE
        if not re.fullmatch(r"[1-6]\+{0,2}", text):
            raise Invalid(say("{stat} must be a save such as 4+, or - for none.", stat=stat))
        return int(text[0])
    least, most = _SPANS.get(stat, (0, 10))
    return whole_number("0" if text == "-" else text.rstrip('"'), stat, least, most)


def stat_text(stat: str, value: int | None) -> str:
    if value is None:
        return UNKNOWN
    if stat in ("Sv", "Inv"):
        return "-" if value >= NO_SAVE else f"{value}{'+' if stat == 'Sv' else '++'}"
    return str(value)


def parse_stats(line: str) -> dict[str, int]:
    """`4 4 3 3 1 3 1 8 4+`, with M in front or `5++` behind if wanted, or `T4 Sv3+`."""
    words = re.sub("[,;/|]", " ", line).split()
    stats = {}
    if words and words[-1].endswith("++") and words[-1][0].isdigit():
        stats["Inv"] = parse_stat("Inv", words.pop())
    if any(word[0].isalpha() and word.casefold() != "none" for word in words):
        return _named_stats(" ".join(words)) | stats
    if len(words) not in (0, len(STAT_LINE), len(STAT_LINE) + 1):
        raise Invalid(
            f"A stat line has 9 values, {' '.join(STAT_LINE)}, or 10 with M first; "
            f"that is {len(words)}. Use ? for one you do not know."
        )
    keys = STAT_LINE if len(words) == len(STAT_LINE) else ("M", *STAT_LINE)
    known = [(key, word) for key, word in zip(keys, words, strict=False) if word != UNKNOWN]
    return {key: parse_stat(key, word) for key, word in known} | stats


def _named_stats(line: str) -> dict[str, int]:
    keys = {key.casefold(): key for key in ("M", *STAT_LINE, "Inv")}
    pattern = r"\s*([a-z]+)\s*[:=]?\s*([0-9]+\+*\"?|-)\s*"
    stats = {}
    for name, value in re.findall(pattern, line.casefold()):
        if name not in keys:
            raise Invalid(f"There is no stat '{name[:12]}'. They are {' '.join(keys.values())}.")
        stats[keys[name]] = parse_stat(keys[name], value)
    if re.sub(pattern, "", line.casefold()):
        raise Invalid(
            say("Write all stats in order (4 4 3 3 1 3 1 8 4+) or each by name (T4 Sv3+).")
        )
    return stats


def stats_text(stats: Mapping[str, int]) -> str:
    if not stats:
        return ""
    keys = [key for key in ("M", *STAT_LINE, "Inv") if key in stats or key in STAT_LINE]
    return " ".join(stat_text(key, stats.get(key)) for key in keys)


def parse_traits(text: str, known: Iterable[str]) -> tuple[str, ...]:
    """Traits between commas. Known ones get their own spelling, and need no commas."""
    spellings = set(known)
    traits: list[str] = []
    for part in filter(None, map(str.strip, re.split("[,;]", text))):
        words = re.sub(r"psyker\W*(?:level\W*)?([0-9])\)?", r"psyker-\1", part.casefold()).split()
        if "-".join(words) in spellings:
            traits.append("-".join(words))
        elif spellings.issuperset(words):
            traits += words
        else:
            traits.append(clean_name(part, say("A trait")))
    return tuple(dict.fromkeys(traits))


_NUMBER = "([0-9]{1,3})"
_SIGNED = "([+-]?[0-9])"
_RANGE = f'(?:{_NUMBER}"?/)?{_NUMBER}(?:"|in)?'
_FIRST_FIGURE = re.compile(
    r'\s(?=(?:[0-9/]+(?:"|in)|s[0-9]+|ap[0-9-]|melee|template)(?:\s|$)|[0-9]+\ss[0-9])',
    re.IGNORECASE,
)


def parse_weapon(line: str, armoury: Mapping[str, str]) -> Weapon:
    """`Long rifle: 36" S4 AP5 heavy 1`. A name alone is looked up, or left to be asked about."""
    name, colon, figures = line.rpartition(":")
    if not colon:
        name, figures = (*_FIRST_FIGURE.split(line, maxsplit=1), "")[:2]
    name = clean_name(name, say("A weapon's name"))
    if not figures.strip() and not colon:
        listed = {known.casefold(): figures for known, figures in armoury.items()}
        figures = listed.get(name.casefold(), "")
    weapon = Weapon(name, **_weapon_figures(figures))
    if not weapon.type and "template" in weapon.traits:
        return evolve(weapon, type="assault")
    return weapon


def _weapon_figures(text: str) -> dict[str, Any]:
    text = re.sub(r"rapid\s*fire", "rapid-fire", text.casefold().replace(",", " "))
    text = re.sub(r"\b(s|ap|hit|save|damage)\s+(?=[0-9+-]|d[0-9])", r"\1", text)
    text = re.sub(r"\b(pistol|rapid-fire|assault|heavy)\s*([0-9]+)(?![0-9\"/i])", r"\1 x\2", text)
    found: dict[str, Any] = {}
    traits = []
    for word in text.split():
        if word in WEAPON_TYPES:
            found["type"] = word
        elif match := re.fullmatch(_RANGE, word):
            found |= {"short_range": int(match[1]) if match[1] else None, "range": int(match[2])}
        elif match := re.fullmatch(f"s{_NUMBER}", word):
            found["strength"] = whole_number(match[1], say("A weapon's Strength"), 1, 20)
        elif match := re.fullmatch(f"ap{_NUMBER}", word):
            found["ap"] = whole_number(match[1], say("AP"), 1, 6)
        elif match := re.fullmatch("x([0-9]+)", word):
            found["shots"] = whole_number(match[1], say("The number of shots"), 1, 100)
        elif match := re.fullmatch(f"hit{_SIGNED}/{_SIGNED}", word):
            found |= {"short_modifier": int(match[1]), "long_modifier": int(match[2])}
        elif match := re.fullmatch(f"save{_SIGNED}", word):
            found["save_modifier"] = int(match[1])
        elif match := re.fullmatch("damage(d?[0-9].*)", word):
            parse_dice(match[1])
            found["damage"] = match[1].upper()
        elif word != "ap-":
            traits.append(word)
    return found | {"traits": tuple(traits)}


def weapon_figures(weapon: Weapon) -> str:
    short = "" if weapon.short_range is None else f"{weapon.short_range}/"
    modifiers = (weapon.short_modifier, weapon.long_modifier)
    words = [
        weapon.range is not None and f'{short}{weapon.range}"',
        weapon.strength is not None and f"S{weapon.strength}",
        weapon.ap is not None and f"AP{weapon.ap}",
        weapon.type,
        weapon.shots != 1 and f"x{weapon.shots}",
        any(modifiers) and "hit{:+}/{:+}".format(*modifiers),
        weapon.save_modifier is not None and f"save{weapon.save_modifier:+}",
        weapon.damage != "1" and f"damage {weapon.damage}",
        *weapon.traits,
    ]
    return " ".join(word for word in words if word)


def weapon_text(weapon: Weapon) -> str:
    """The line that `parse_weapon` reads back."""
    return f"{weapon.name}: {weapon_figures(weapon)}".rstrip()
