"""Stats as other programs and editions write them. Only what keeps its odds is converted."""

import re
from collections.abc import Iterable, Mapping

from tableside.armies.imported import Notes
from tableside.armies.selections import Card
from tableside.engine.errors import Invalid
from tableside.rules.core.notation import parse_stat

_KEYS = {
    "M": ("m", "move", "movement", "mv"),
    "WS": ("ws", "weaponskill"),
    "BS": ("bs", "ballisticskill"),
    "S": ("s", "strength", "str"),
    "T": ("t", "toughness"),
    "W": ("w", "wounds", "health"),
    "I": ("i", "initiative", "init"),
    "A": ("a", "attacks", "attack"),
    "Ld": ("ld", "leadership"),
    "Sv": ("sv", "save", "sav", "armoursave", "armorsave", "savingthrow", "armour", "armor"),
    "Inv": ("inv", "insv", "invsv", "invuln", "invulnerable", "invulnerablesave"),
}
_SAVE_KEYS = {*_KEYS["Sv"], *_KEYS["Inv"]}
_FACINGS = ("front", "side", "rear")
# A roll of n+ has the odds of this number less n.
_ROLLS = {"BS": 7, "Ld": 14}


def written_stats(card: Card) -> dict[str, str]:
    return {
        stat: text
        for stat, keys in _KEYS.items()
        if (text := next((card.values[key] for key in keys if card.values.get(key)), ""))
    }


def armour_of(card: Card) -> str:
    """A vehicle's facings and hull points."""
    values = {re.sub("armou?r", "", key): text for key, text in card.values.items()}
    parts = [f"{facing} {values[facing]}" for facing in _FACINGS if values.get(facing)]
    if parts and values.get("hp"):
        parts.append(f"HP {values['hp']}")
    return ", ".join(parts)


def is_stat_line(card: Card) -> bool:
    if len(card.values) < 2 or "weapon" in card.kind or "range" in card.values:
        return False
    has = {stat for stat, keys in _KEYS.items() if not card.values.keys().isdisjoint(keys)}
    named = card.kind in ("unit", "model")
    return bool("T" in has or {"M", "W"} <= has or (named and has) or armour_of(card))


def saves_in(cards: Iterable[Card]) -> dict[str, str]:
    """The best that armour and abilities give."""
    found: list[tuple[str, str]] = []
    for card in cards:
        if is_stat_line(card):
            continue
        if not _SAVE_KEYS.isdisjoint(card.values):
            found += [(s, text) for s, text in written_stats(card).items() if s in ("Sv", "Inv")]
        if re.fullmatch(r"invulnerable save\W*(.\+*\)?)?", card.name.casefold()):
            text = " ".join((card.name, *card.values.values()))
            if " against " not in text:
                found += [("Inv", save) for save in re.findall(r"[2-6]\+", text)[:1]]
    return dict(sorted(((s, t) for s, t in found if re.match(r"[2-6]\+", t)), reverse=True))


def read_stat(stat: str, text: str, owner: str, notes: Notes) -> dict[str, int]:
    """A save may bring an invulnerable one with it. Raises Invalid."""
    text = re.sub("[”“″]|''", '"', re.sub("[–—−]", "-", text)).replace(" ", "")
    if stat in ("Sv", "Inv"):
        return _saves(stat, text)
    if stat != "M" and (roll := re.fullmatch(r"([0-9]{1,2})\+", text)):
        if stat not in _ROLLS:
            notes.add(f"{stat} is a roll, which has no equal here", owner)
            return {}
        value = parse_stat(stat, str(_ROLLS[stat] - int(roll[1])))
        notes.add(f"{stat} is a roll, read as the {stat} with the same odds", f"{text} as {value}")
        return {stat: value}
    if added := re.fullmatch(r"([0-9]{1,2})\+([0-9])", text):
        plain = str(int(added[1]) + int(added[2]))
    elif first := re.fullmatch(r'([0-9]{1,2})"?(\(\+?[0-9]+"?\)|\*+|\+"?)', text):
        plain = first[1]
    else:
        return {stat: parse_stat(stat, text)}
    value = parse_stat(stat, plain)
    notes.add("Read as one number", f"{owner} {stat} {text} as {plain}")
    return {stat: value}


def _saves(stat: str, text: str) -> dict[str, int]:
    first, *second = re.split("[/(]", text.rstrip(")"), maxsplit=1)
    if not second and first.endswith("++"):
        return ({stat: parse_stat(stat, "-")}) | {"Inv": parse_stat("Inv", first)}
    saves = {stat: parse_stat(stat, first)}
    return saves | {"Inv": parse_stat("Inv", second[0])} if second else saves


def read_stats(
    written: Mapping[str, str], owner: str, notes: Notes
) -> tuple[dict[str, int], list[str]]:
    """The stats that can be played, and the rest as they were written."""
    stats: dict[str, int] = {}
    for stat, text in written.items():
        if (stat, text) == ("Inv", "-"):
            continue
        try:
            stats |= read_stat(stat, text, owner, notes)
        except Invalid:
            notes.add("Not a value that can be played", f"{owner} {stat} {text[:20]}")
    unread = [f"{s} {text[:20]}" for s, text in written.items() if s not in stats and text != "-"]
    return stats, unread
