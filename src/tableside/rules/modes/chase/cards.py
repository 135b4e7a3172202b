"""What does not change about a vehicle. It is kept as text, in the details of its unit."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from tableside.engine.dice import parse_dice
from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.questions import Field
from tableside.engine.text import clean_name, counted, whole_number
from tableside.engine.view import View

MOST_SPEED = 9_999
MOST_HEIGHT = 99_999
MOST_MASS = 999_999_999
MOST_ITEMS = 30
YES_NO = ("no", "yes")

ENGINE, TURRET, TRACK, AMMUNITION, CARGO = "engine", "turret", "track", "ammunition", "cargo"
HAND_WEAPON, BODY, TYRE = "hand weapon", "body", "tyre"

_SPELLINGS = {"armor": "armour", "maneuver-speed": "manoeuvre-speed", "hp": "hit-points"}

HEADINGS = (
    Field("Type", say("Type"), hint=say("such as van or helicopter"), fresh=True),
    Field("Kind", say("Kind"), options=("ground", "aircraft")),
    Field("Mass", say("Mass, kg"), span=(1, MOST_MASS)),
    Field("Armour", say("Armour"), span=(0, 9_999)),
    Field("Structure", say("Structure"), span=(1, 99_999)),
    Field("Top speed", say("Top speed"), span=(0, MOST_SPEED), hint=say("km/h")),
    Field("Manoeuvre speed", say("Manoeuvre speed"), span=(0, MOST_SPEED), hint=say("km/h")),
    Field("Wheels", say("Wheels"), span=(0, 99)),
    Field("Tracks", say("Tracks"), options=YES_NO),
    Field("Turret", say("Turret"), options=YES_NO),
    Field("Extinguishers", say("Extinguishers"), options=YES_NO),
    Field("Large", say("A large target"), options=YES_NO),
    Field("Weapons", say("Weapons"), hint=say("Cannon: 6D6+2 turret smart sight+1; Rifle: 4D6")),
    Field("Exposed equipment", say("Exposed equipment"), hint=say("between commas")),
    Field("Equipment", say("Other equipment"), hint=say("between commas")),
    Field("Ammunition", say("Ammunition"), options=("none", "inert", "explosive")),
    Field("Cargo", say("Cargo")),
    Field("Speed", say("Starting speed"), span=(0, MOST_SPEED), hint=say("km/h")),
    Field(
        "Height", say("Starting height"), span=(0, MOST_HEIGHT), hint=say("metres, for an aircraft")
    ),
)


class Gun(NamedTuple):
    name: str
    damage: str = ""
    turret: bool = False
    smart: bool = False
    sight: int = 0

    def __str__(self) -> str:
        sight = f"sight{self.sight:+}" * bool(self.sight)
        words = (self.name, self.damage, "turret" * self.turret, "smart" * self.smart, sight)
        return " ".join(filter(None, words))


class Card(NamedTuple):
    type: str
    aircraft: bool
    mass: int
    armour: int
    structure: int
    top_speed: int
    manoeuvre_speed: int
    wheels: int
    tracks: bool
    turret: bool
    extinguishers: bool
    large: bool
    guns: tuple[Gun, ...]
    exposed: tuple[str, ...]
    stowed: tuple[str, ...]
    ammunition: str
    cargo: str
    start_speed: int
    start_height: int

    @property
    def parts(self) -> list[str]:
        """All that can be put out of action, by names that differ from each other."""
        fitted = {
            ENGINE: True,
            TRACK: self.tracks,
            TURRET: self.turret,
            AMMUNITION: self.ammunition != "none",
            CARGO: bool(self.cargo),
        }
        named = (*(gun.name for gun in self.guns), *self.exposed, *self.stowed)
        return [*(part for part, has in fitted.items() if has), *named]


def card_of(view: View, vehicle: str) -> Card:
    return _card(tuple(view.game.units[vehicle].details.items()))


def checked_details(
    headings: Iterable[Field], details: Mapping[str, str], usual: Mapping[str, object]
) -> dict[str, str]:
    """Every heading in its own spelling, with the usual value if it is missing. Others are kept."""
    rest = {_plain(heading): (heading, text) for heading, text in details.items()}
    checked = {}
    for field in headings:
        text = rest.pop(_plain(field.id), ("", str(usual[_plain(field.id)])))[1].strip()
        if field.span:
            text = re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)| ?(kg|km/h|m)$", "", text)
        checked[field.id] = field.checked(text.casefold() if field.options else text)
    return checked | dict(rest.values())


def vehicle_details(view: View, details: Mapping[str, str]) -> dict[str, str]:
    """Raises Invalid for details that make no vehicle."""
    usual = view.figures("usual-vehicle")
    checked = checked_details(HEADINGS, details, usual)
    if checked["Tracks"] == "yes":
        # A half-track says how many wheels it has.
        checked = checked_details(HEADINGS, details, {**usual, "wheels": 0})
    _card(tuple(checked.items()))
    return checked


def _plain(heading: str) -> str:
    plain = re.sub("[ _]", "-", heading.strip().casefold())
    return _SPELLINGS.get(plain, plain)


@lru_cache(maxsize=4096)
def _card(items: tuple[tuple[str, str], ...]) -> Card:
    details = dict(items)
    taken = {ENGINE, TURRET, TRACK, AMMUNITION, CARGO, HAND_WEAPON, BODY, TYRE}

    def own_name(name: str) -> str:
        numbered = (f"{name} {n}" for n in range(2, len(taken) + 2))
        taken.add(free := next(it for it in (name, *numbered) if it not in taken))
        return free

    guns = tuple(gun._replace(name=own_name(gun.name)) for gun in _guns(details["Weapons"]))
    aircraft, turret = details["Kind"] == "aircraft", details["Turret"] == "yes"
    if not turret and (stray := [gun.name for gun in guns if gun.turret]):
        raise Invalid(say("{stray} is a turret weapon, so Turret must be yes.", stray=stray[0]))
    return Card(
        details["Type"],
        aircraft,
        int(details["Mass"]),
        int(details["Armour"]),
        int(details["Structure"]),
        int(details["Top speed"]),
        int(details["Manoeuvre speed"]),
        int(details["Wheels"]),
        details["Tracks"] == "yes",
        turret,
        details["Extinguishers"] == "yes",
        details["Large"] == "yes",
        guns,
        tuple(map(own_name, _items(details["Exposed equipment"]))),
        tuple(map(own_name, _items(details["Equipment"]))),
        details["Ammunition"],
        details["Cargo"],
        int(details["Speed"]),
        int(details["Height"]) if aircraft else 0,
    )


def _items(text: str) -> list[str]:
    items = [clean_name(item) for item in re.split("[,;]", text) if item.strip()]
    if len(items) > MOST_ITEMS:
        raise Invalid(
            f"A list of weapons or equipment takes {counted(MOST_ITEMS, 'item')} at most."
        )
    return items


_DICE = r"[0-9]*d[0-9]+(?: ?[+-] ?[0-9]+)?"
_FIGURE = re.compile(rf"({_DICE}|[0-9]+)(?!\S)|(turret)\b|(smart)\b|sight ?([+-]?[0-9]+)", re.I)


def _guns(text: str) -> list[Gun]:
    lines: list[str] = []
    for item in _items(text):
        # A comma may stand between one weapon's figures as well as between weapons.
        if lines and not _FIGURE.sub("", item).strip():
            lines[-1] += f" {item}" if ":" in lines[-1] else f": {item}"
        else:
            lines.append(re.sub(rf"^([^:]+?) (?={_DICE}(?: [^:]*)?$)", r"\1: ", item, flags=re.I))
    return [_gun(*line.partition(":")[::2]) for line in lines]


def _gun(name: str, figures: str) -> Gun:
    gun = Gun(clean_name(name, say("A weapon's name")))
    if stray := _FIGURE.sub("", figures).split():
        raise Invalid(
            say(
                "{gun}: '{stray}' is not one of a weapon's figures. Write them like Cannon: "
                "6D6+2 turret smart sight+1.",
                gun=gun.name,
                stray=stray[0][:20],
            )
        )
    for damage, turret, smart, sight in _FIGURE.findall(figures):
        if damage:
            parse_dice(damage)
        gun = gun._replace(
            damage=damage.upper().replace(" ", "") or gun.damage,
            turret=gun.turret or bool(turret),
            smart=gun.smart or bool(smart),
            sight=whole_number(sight, say("A sight's bonus"), -99, 99) if sight else gun.sight,
        )
    return gun
