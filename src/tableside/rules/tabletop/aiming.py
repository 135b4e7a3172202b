"""The one line that settles a shot: weapon, range, movement and cover."""

from typing import NamedTuple

from attrs import Factory, evolve, frozen

from tableside.engine.errors import Invalid
from tableside.engine.forces import Weapon
from tableside.engine.messages import say
from tableside.engine.questions import Field, Form, choice, switch
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.notation import NO_SAVE, parse_weapon, weapon_text
from tableside.rules.tabletop.base import MOVED, RAN, RULES, edition_of
from tableside.rules.tabletop.hooks import AIM_NOTES, SHELTERS
from tableside.rules.tabletop.moving import who
from tableside.rules.tabletop.numbers import guns, sight

_COVER = {4: ("none", "6+", "5+", "4+", "3+"), 2: ("none", "soft", "hard")}
_COVER_MODIFIER = {"soft": -1, "hard": -2}


class Shot(NamedTuple):
    shooters: tuple[str, ...]
    weapon: str
    target: str
    shots: int
    """For each shooter."""
    long_range: bool = False
    cover_save: int = NO_SAVE
    cover_modifier: int = 0


@RULES.piece("aims")
@frozen
class Aims:
    """The last choices, which are the next defaults."""

    weapons: dict[str, str] = Factory(dict)
    """By shooter."""
    targets: dict[str, str] = Factory(dict)
    """By side."""
    range: str = "short"
    cover: str = "none"


def weapon_of(view: View, shot: Shot) -> Weapon | None:
    return next((gun for gun in guns(view, shot.shooters[0]) if gun.name == shot.weapon), None)


def has_moved(view: View, model: str) -> bool:
    return view.is_turn_of(model) and (view.has(model, MOVED) or view.has(model, RAN))


def usable_guns(view: View, model: str) -> list[Weapon]:
    """Those that its move leaves it, counting any whose type is not known yet."""
    owned = guns(view, model)
    if view.is_turn_of(model) and view.has(model, RAN):
        return [
            gun for gun in owned if edition_of(view).number == 4 and gun.type in ("assault", "")
        ]
    return [gun for gun in owned if gun.type != "heavy" or not has_moved(view, model)]


def shots_of(view: View, weapon: Weapon, moved: bool, long_range: bool) -> int:
    """Raises Invalid where the weapon cannot fire so."""
    if weapon.type == "heavy" and moved:
        raise Invalid(say("A heavy weapon cannot fire after moving. Set Moved to no to overrule."))
    if edition_of(view).number == 2 or "template" in weapon.traits:
        return weapon.shots
    if weapon.type == "rapid-fire":
        if moved and long_range:
            raise Invalid(say('After moving, rapid fire reaches only 12". Change Range or Moved.'))
        return weapon.shots * (1 if long_range else 2)
    return weapon.shots * (2 if weapon.type == "pistol" and not moved else 1)


def aim(table: Table, shooters: tuple[str, ...], target: str, may_hold: bool = False) -> Shot:
    """For shooters who carry the same guns. If they hold their fire, the shot has no shooters."""
    first = shooters[0]
    if not guns(table, first):
        _ask_for_weapon(table, shooters, None)
    rules, aims = edition_of(table), table.piece(Aims)
    table.require(rules.shoot_rule, target)
    moved = any(has_moved(table, model) for model in shooters)
    carried = usable_guns(table, first) or guns(table, first)
    names = list(dict.fromkeys(gun.name for gun in carried))
    weapon_field = choice("weapon", say("Weapon"), names, aims.weapons.get(first, ""))
    likely = next(gun for gun in carried if gun.name == weapon_field.value)
    must_be_short = moved and likely.type == "rapid-fire" and rules.number == 4
    ranges = ("short", "long", "out") if may_hold else ("short", "long")
    fields = [
        weapon_field,
        choice("range", say("Range"), ranges, "short" if must_be_short else aims.range),
        switch("moved", say("Moved"), moved),
    ]
    shelters = table.gather_for(SHELTERS, target) if table.side_of(target) else []
    if table.side_of(target) or rules.number == 2:
        fields.append(choice("cover", say("Cover"), _COVER[rules.number], aims.cover))
    fields += [switch(s.name, s.name.capitalize(), False) for s in shelters if not s.certain]
    notes = table.gather_for(AIM_NOTES, first)
    if limit := sight(table, first):
        notes.append(f'Sight is {limit.value}" ({limit}).')
    text = say("{who} at {target}", who=who(table, shooters), target=table.name(target))
    form = table.fill_in(
        Form(
            rules.shoot_rule,
            text,
            shooters,
            tuple(notes),
            fields=tuple(fields),
            inline=True,
            live=True,
        )
    )
    weapon = next(gun for gun in carried if gun.name == form["weapon"])
    if form["range"] == "out":
        return Shot((), weapon.name, target, 0)
    if weapon.strength is None or not weapon.type:
        weapon = _ask_for_weapon(table, shooters, weapon)
    long_range, cover = form["range"] == "long", form.get("cover", "none")
    shots = shots_of(table, weapon, form["moved"] == "yes", long_range)
    aims = table.piece(Aims)
    table.put(
        Aims(
            aims.weapons | ({first: weapon.name} if len(names) > 1 else {}),
            aims.targets | {table.side_of(first): target},
            form["range"],
            form.get("cover", aims.cover),
        )
    )
    if form["moved"] == "yes" and not moved:
        table.mark(shooters, MOVED)
    saves = [s.save for s in shelters if s.certain or form[s.name] == "yes"]
    saves.append(int(cover[0]) if cover.endswith("+") else NO_SAVE)
    modifier = _COVER_MODIFIER.get(cover, 0)
    return Shot(shooters, weapon.name, target, shots, long_range, min(saves), modifier)


def _ask_for_weapon(table: Table, shooters: tuple[str, ...], vague: Weapon | None) -> Weapon:
    hint = say('a name from the armoury, or Rifle: 24" S3 AP5 rapid-fire')
    value = weapon_text(vague) + " " if vague else ""
    text = f"{vague.name} needs a Strength and a type" if vague else "Which weapon?"
    field = Field("weapon", say("Weapon"), value, hint=hint, words="armoury")
    form = Form("core.profile", f"{who(table, shooters)}: {text}", shooters, fields=(field,))
    weapon = parse_weapon(table.fill_in(form)["weapon"], table.figures("armoury"))
    if weapon.strength is None or weapon.type in ("", "melee"):
        raise Invalid(
            say("Give a Strength and a type (pistol, rapid-fire, assault or heavy): S3 pistol")
        )
    # As with a missing stat, the answer holds for the like models of the unit.
    first = table.model(shooters[0])
    unit = table.roster.members[first.unit] if first.unit else []
    alike = [model for model in unit if table.model(model).profile == first.profile]
    for model in dict.fromkeys((*shooters, *alike)):
        profile = table.model(model).profile
        kept = tuple(old for old in profile.weapons if old != vague)
        table.change_model(model, profile=evolve(profile, weapons=(*kept, weapon)))
    return weapon
