"""What the screens say about a model, a unit and a side."""

from collections.abc import Iterator

from attrs import evolve

from tableside.engine.forces import Weapon
from tableside.engine.hooks import DETAIL, FIGURES, HEADLINE, STATUS, SUMS
from tableside.engine.messages import Message, say
from tableside.engine.sums import Case
from tableside.engine.view import View
from tableside.rules.core.forces import points, troopers_first
from tableside.rules.core.hooks import STATS
from tableside.rules.core.notation import stat_text, stats_text, weapon_figures
from tableside.rules.core.stats import has_trait, known_stat, stat_sum, traits_of, wounds_left
from tableside.rules.tabletop import numbers
from tableside.rules.tabletop.base import RULES, edition_of, standing


def _stats(view: View, model: str, *stats: str) -> str:
    return " ".join(f"{stat}{stat_text(stat, known_stat(view, model, stat))}" for stat in stats)


def _as_played(view: View, weapon: Weapon) -> Weapon:
    """Without the figures of the other edition."""
    if edition_of(view).number == 2:
        return evolve(weapon, ap=None)
    kept = (weapon.name, weapon.type, weapon.range, weapon.strength, weapon.shots, weapon.ap)
    return Weapon(*kept, traits=weapon.traits)


def _typical(view: View, thing: str) -> str:
    """The model whose numbers stand for a unit."""
    if thing in view.game.models:
        return thing
    members = view.models(thing) if thing in view.game.units else []
    return troopers_first(view, members, wounded_first=False)[0] if members else ""


@RULES.on(HEADLINE)
def _headline(view: View, side: str) -> Iterator[Message]:
    if view.game.in_setup:
        yield say("{points} points", points=points(view, side).value)
    else:
        yield f"{len(standing(view, side))}/{len(view.roster.members[side])}"


@RULES.on(FIGURES)
def _figures(view: View, thing: str) -> Iterator[Message]:
    if thing in view.game.units:
        members = view.roster.members[thing]
        if view.game.in_setup:
            cost = view.game.units[thing].points + sum(
                view.model(m).profile.points for m in members
            )
            yield f"{cost:>3}  x{len(members)}"
        else:
            model = _typical(view, thing)
            skills = _stats(view, model, "WS", "BS") if model else ""
            yield f"{f'{len(view.models(thing))}/{len(members)}':4} {skills}"
    elif thing in view.game.models:
        profile = view.model(thing).profile
        if view.game.in_setup:
            yield f"{profile.points:>3}  {stats_text(profile.stats)}"
        elif has_trait(view, thing, "vehicle"):
            yield say("vehicle {stats}", stats=_stats(view, thing, "BS"))
        else:
            left = wounds_left(view, thing)
            wounds = "W?  " if left is None else f"W{left}/{profile.stats['W']}"
            yield f"{wounds} {_stats(view, thing, 'WS', 'BS')}"


@RULES.on(STATUS)
def _status(view: View, thing: str) -> Iterator[Message]:
    if model := view.game.models.get(thing):
        if "leader" in model.profile.traits:
            yield say("leader")
        if model.unit and not view.registry.mode.by_unit:
            yield view.bare_name(model.unit)
        if damage := model.profile.details.get("Damage"):
            yield damage


@RULES.on(DETAIL)
def _detail(view: View, thing: str) -> Iterator[Message]:
    if not (model := _typical(view, thing)):
        return
    profile = view.model(model).profile
    hit = numbers.to_hit(view, Case(model))
    saves = ("Sv", "Inv") if "Inv" in profile.stats else ("Sv",)
    shown = ("S", "T", "I", "A", "Ld", *saves)
    vehicle = has_trait(view, model, "vehicle")
    parts = [
        _stats(view, model, *(stat for stat in shown if stat in profile.stats or not vehicle)),
        f"to hit {hit or '?'}",
        f"move {numbers.inches(numbers.move(view, model))}",
    ]
    if limit := numbers.sight(view, model):
        parts.append(f"sight {numbers.inches(limit)}")
    if edition_of(view).stances and not (vehicle and "I" not in profile.stats):
        parts.append(f"finds {numbers.inches(numbers.spotting(view, model))}")
    yield "  ".join(filter(None, parts))
    gear = [f"{w.name} {weapon_figures(_as_played(view, w))}".strip() for w in profile.weapons]
    gear += [f"{heading} {text}" for heading, text in profile.details.items()]
    if traits := sorted(traits_of(view, model)):
        gear.append(" ".join(traits))
    yield ", ".join(gear) or say("No weapons yet")


@RULES.on(SUMS)
def _sums(view: View, thing: str) -> Iterator[Message]:
    if thing in view.game.sides:
        cost = points(view, thing)
        yield f"Points {cost.value} = {cost}"
    if not (model := _typical(view, thing)):
        return
    if hit := numbers.to_hit(view, Case(model)):
        yield say("To hit {hit} = {sum}", hit=hit, sum=hit.sum)
    distances = {
        "Move": numbers.move(view, model),
        "Charge": numbers.charge(view, model),
        "Sight": numbers.sight(view, model),
        "Finds the hidden at": numbers.spotting(view, model),
    }
    for name, distance in distances.items():
        if distance:
            yield f"{name} {numbers.inches(distance)} = {distance}"
    for stat in STATS:
        if (found := stat_sum(view, model, stat)) and len(found.parts) > 1:
            yield f"{stat} {stat_text(stat, found.value)} = {found}"
    for weapon in view.model(model).profile.weapons:
        yield f"{weapon.name}: {weapon_figures(weapon) or 'figures not known yet'}"
    if traits := sorted(traits_of(view, model)):
        yield f"Traits: {', '.join(traits)}"
