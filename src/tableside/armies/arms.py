"""Weapons from a roster's profiles. What a profile leaves open is asked for at the first shot."""

import re

from tableside.armies.imported import Notes
from tableside.armies.selections import Card
from tableside.engine.forces import Weapon

_RANGE = ("range", "r", "rng", "rngl", "longrange", "rangelong", "rangesl")
_SHORT_RANGE = ("rngs", "shortrange", "rangeshort")
_STRENGTH = ("s", "strength", "str", "rs", "sm")
_RULES = ("type", "specialrules", "keywords", "traits", "special", "weapontype")
_STRONGEST = 20
_MELEE = re.compile("melee|hth|hand.to.hand|close combat")
_IN_CONTACT = ("combat", "close combat")
_TYPES = {
    "pistol": "pistol|sidearm",
    "rapid-fire": "rapid.?fire",
    "heavy": "heavy|ordnance|salvo",
    "assault": "assault|grenade",
}
_TRAITS_BY_RULE = {"template": "template|torrent|hellstorm", "blast": "blast", "parry": "parry"}
_TRAITS_BY_NAME = {"laser": r"\blas(er|gun|pistol|cannon|carbine)", "launcher": "launcher"}


def is_weapon(card: Card) -> bool:
    keys = card.values.keys()
    if "weapon" in card.kind:
        return len(keys) > 1
    return not keys.isdisjoint(_RANGE) and not keys.isdisjoint(_STRENGTH)


def read_weapon(card: Card, own_strength: int | None, notes: Notes) -> Weapon:
    def value(*keys: str) -> str:
        return next((card.values[key] for key in keys if card.values.get(key)), "").casefold()

    name, reach = card.name or "Weapon", value(*_RANGE)
    rules = " ".join([*map(value, _RULES), "template" if reach == "t" else reach])
    inches = [int(figure) for figure in re.findall(r"(?<![0-9d])[0-9]{1,3}(?![0-9])", reach)]
    melee = bool(_MELEE.search(f"{card.kind} {value('type')}")) or reach in _IN_CONTACT
    melee = melee or "melee" in reach or (not inches and "melee" in rules)
    strength = _strength(value(*_STRENGTH), own_strength, melee)
    piercing = re.sub("[–−]", "-", value("ap", "savemod", "svmod", "savemodifier", "save"))
    traits = [trait for trait, words in _TRAITS_BY_RULE.items() if re.search(words, rules)]
    traits += [t for t, words in _TRAITS_BY_NAME.items() if re.search(words, name.casefold())]
    if melee and re.search(r"\bpower\b", f"{name.casefold()} {rules}"):
        traits.append("power")
    kind = next((kind for kind, words in _TYPES.items() if re.search(words, rules)), "")
    kind = "melee" if melee else kind or ("assault" if "template" in traits else "")
    count = re.search(r"(?:pistol|fire|heavy|ordnance|assault|grenade) *([0-9d+]+)", value("type"))
    shots = "1" if melee else count[1] if count else value("a", "attacks", "atk", "fp") or "1"
    if not re.fullmatch("[1-9][0-9]?", shots):
        notes.add("Shots are not a fixed number, so read as 1", name)
        shots = "1"
    if not melee and (strength is None or not kind):
        notes.add("No Strength or no type yet (asked for at the first shot)", name)
    damage = re.fullmatch(
        r"[1-9][0-9]?|[1-9]?d(3|6|10)(\+[1-9])?", value("d", "damage", "dmg", "dam")
    )
    ranged = bool(inches) and not melee
    # Some profiles give short and long range in one cell, as 0-8/8-16 and +1/-.
    near = re.findall('([0-9]+)"? ?/', value("rangesl"))
    close, _, far = value("tohitsl").replace(" ", "").partition("/")
    return Weapon(
        name,
        kind,
        inches[-1] if ranged else None,
        strength,
        int(shots),
        int(piercing) if re.fullmatch("[1-6]", piercing) else None,
        _figure(near[0] if near else value(*_SHORT_RANGE).rstrip('"'), "[0-9]{1,2}"),
        _figure(value("accs") or close, "[+-][0-9]") or 0,
        _figure(value("accl") or far, "[+-][0-9]") or 0,
        _figure(piercing, "0|-[0-9]"),
        damage[0].upper() if damage else "1",
        tuple(traits),
    )


def _figure(text: str, pattern: str) -> int | None:
    return int(text) if re.fullmatch(pattern, text) else None


def _strength(text: str, own: int | None, melee: bool) -> int | None:
    """None on a melee weapon is the bearer's own."""
    text = re.sub(r"^(as )?(user|s)\b|[ *]", "", text) or ("+0" if text and not melee else "")
    found = None
    if re.fullmatch("[0-9]{1,2}", text):
        found = int(text)
    elif own and re.fullmatch("[+-][0-9]", text):
        found = own + int(text)
    elif own and re.fullmatch("[x×][2-4]|[2-4][x×]", text):
        found = own * int(text.strip("x×"))
    return min(found, _STRONGEST) if found and found > 0 else None
