"""Shooting, guided from the target to the hits, or only recorded."""

from tableside.engine.forces import Weapon
from tableside.engine.messages import Message, say
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Action
from tableside.engine.state import Kind
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.forces import troopers_first
from tableside.rules.core.hooks import SHOT_STRENGTH
from tableside.rules.core.notation import NO_SAVE
from tableside.rules.core.stats import ask_for_stats
from tableside.rules.tabletop.aiming import Aims, Shot, aim, usable_guns, weapon_of
from tableside.rules.tabletop.base import (
    BRACED,
    FIRED,
    HIDDEN,
    OVERWATCH,
    RAN,
    REACTED,
    RULES,
    Deed,
    TurnPhase,
    banned,
    cannot,
    edition_of,
    standing,
)
from tableside.rules.tabletop.blows import SCENERY_STRUCK, Blow, land
from tableside.rules.tabletop.hooks import (
    HAVE_FIRED,
    SCENERY_HIT,
    STRAY_HITS,
    TARGETS,
    Cause,
    Volley,
)
from tableside.rules.tabletop.moving import visible_enemies, who
from tableside.rules.tabletop.numbers import HARDEST, ToHit, guns, to_hit


def why_not_shoot(view: View, model: str) -> Message | None:
    if view.has(model, OVERWATCH) and not view.is_turn_of(model):
        return banned(view, model, Deed.SHOOT)
    if why := cannot(view, model, Deed.SHOOT, TurnPhase.SHOOTING):
        return why
    name = view.name(model)
    if view.model(model).profile.weapons and not guns(view, model):
        return say("{name} has no weapon that shoots", name=name)
    if view.has(model, RAN) and not usable_guns(view, model):
        assault = ", and has no assault weapon" if edition_of(view).number == 4 else ""
        return say(
            "{name} ran{assault} ({run_rule})",
            name=name,
            assault=assault,
            run_rule=edition_of(view).run_rule,
        )
    if guns(view, model) and not usable_guns(view, model):
        return say("{name} moved, and a heavy weapon cannot fire after moving", name=name)
    return None


def targets_for(view: View, model: str) -> list[str]:
    """Enemies on their feet first, as the likelier choice."""
    enemies = sorted(visible_enemies(view, model), key=lambda enemy: not standing(view, enemy))
    return enemies + view.gather(TARGETS)


@RULES.action(
    Action(
        id="shoot",
        label=say("Shoot"),
        rule="fourth.shooting",
        key="s",
        on=(Kind.MODEL,),
        many=True,
        why_not=why_not_shoot,
        weight=0.9,
        hint=say("shoot"),
    )
)
def shoot(table: Table, shooters: tuple[str, ...]) -> None:
    rule = edition_of(table).shoot_rule
    last = table.piece(Aims).targets.get(table.side_of(shooters[0]), "")
    target = table.pick_one(
        rule,
        say("{who}: shoot at what?", who=who(table, shooters)),
        targets_for(table, shooters[0]),
        last if last and standing(table, last) else "",
        about=shooters,
    )
    table.require(rule, target)
    shooters = table.still_able(rule, shooters, Deed.SHOOT)
    alike: dict[tuple[Weapon, ...], list[str]] = {}
    for model in shooters:
        alike.setdefault(tuple(guns(table, model)), []).append(model)
    # The commonest weapon goes first, since its range and cover are the defaults for the rest.
    groups = sorted(alike.values(), key=len, reverse=True)
    shots = tuple(aim(table, tuple(models), target, len(groups) > 1) for models in groups)
    if not (shooters := tuple(model for shot in shots for model in shot.shooters)):
        table.drop(rule, say("Nobody is in range of {target}", target=table.name(target)))
    table.require(rule, target)
    shooters = table.still_able(rule, shooters, Deed.SHOOT)
    able = (
        shot._replace(shooters=tuple(m for m in shot.shooters if m in shooters)) for shot in shots
    )
    shots = tuple(shot for shot in able if shot.shooters)
    for shot in shots:
        _spend(table, shot.shooters, weapon_of(table, shot))
    table.unmark(target, OVERWATCH)
    if table.side_of(target):
        for shot in shots:
            table.queue(fire, (shot,))
    else:
        table.queue(fire, shots)
    table.emit(HAVE_FIRED, Volley(shooters, target))


@RULES.action(
    Action(
        id="fired",
        label=say("Record as fired"),
        rule="core.record",
        key="f",
        on=(Kind.MODEL,),
        many=True,
        why_not=why_not_shoot,
        weight=0.03,
        hint=say("fired"),
    )
)
def record_fired(table: Table, shooters: tuple[str, ...]) -> None:
    for model in shooters:
        # The weapon is not asked for, so it is known only where there is no choice.
        usable = usable_guns(table, model)
        _spend(table, (model,), usable[0] if len(usable) == 1 else None)
    table.log("core.record", say("{who}: fired", who=who(table, shooters)), shooters)
    table.emit(HAVE_FIRED, Volley(shooters))


def _spend(table: Table, shooters: tuple[str, ...], weapon: Weapon | None) -> None:
    watchers = tuple(model for model in shooters if table.has(model, OVERWATCH))
    table.unmark(shooters, HIDDEN, OVERWATCH)
    table.mark(shooters, FIRED)
    if weapon and weapon.type in ("rapid-fire", "heavy") and not edition_of(table).stances:
        table.mark(shooters, BRACED)
    if watchers:
        table.mark(watchers, REACTED)
        table.log(
            "skirmish.overwatch", say("{who}: overwatch fire", who=who(table, watchers)), watchers
        )


def shot_to_hit(view: View, shot: Shot, weapon: Weapon, shooter: str) -> ToHit | None:
    terms = [Term(say("cover"), shot.cover_modifier)]
    if edition_of(view).number == 2:
        modifier = weapon.long_modifier if shot.long_range else weapon.short_modifier
        terms.append(Term(say("long range") if shot.long_range else say("short range"), modifier))
    return to_hit(view, Case(shooter, shot.target, weapon, shot.long_range), *terms)


def hit_groups(view: View, shot: Shot, weapon: Weapon) -> dict[ToHit | None, list[str]]:
    """Shooters who need the same roll together."""
    groups: dict[ToHit | None, list[str]] = {}
    for model in shot.shooters:
        groups.setdefault(shot_to_hit(view, shot, weapon, model), []).append(model)
    return groups


def to_hit_needs(hit: ToHit) -> tuple[int, ...]:
    """What each roll in turn needs. There are none where the shot cannot hit."""
    if hit.need > HARDEST:
        return ()
    return (hit.need,) if hit.need <= 6 else (6, hit.need - 3)


def area_of(weapon: Weapon) -> str:
    return next((trait for trait in ("template", "blast") if trait in weapon.traits), "")


def shot_blow(view: View, shot: Shot, weapon: Weapon, targets: tuple[str, ...]) -> Blow:
    case = Case(shot.shooters[0], shot.target, weapon, shot.long_range)
    strength = view.sum(SHOT_STRENGTH, case, Term(say("S"), weapon.strength or 0, Op.BASE))
    return Blow(
        targets,
        strength.value,
        Cause.SHOT,
        view.side_of(shot.shooters[0]),
        weapon.ap,
        "power" in weapon.traits,
        NO_SAVE if "template" in weapon.traits else shot.cover_save,
        weapon.save_modifier,
        weapon.damage,
    )


@RULES.task("fire")
def fire(table: Table, shots: tuple[Shot, ...]) -> None:
    """Shots at one target. Several come together only at scenery, which takes one volley."""
    rule, target = edition_of(table).shoot_rule, shots[0].target
    table.require(rule, target)
    any_hit = False
    for shot in shots:
        weapon = weapon_of(table, shot)
        if weapon is None:
            table.drop(
                rule,
                say(
                    "{who}: no {weapon} any more", who=who(table, shot.shooters), weapon=shot.weapon
                ),
            )
        hits = roll_to_hit(table, shot, weapon)
        any_hit = any_hit or hits > 0
        if hits:
            table.queue(place_hits, shot, hits)
    if any_hit and not table.side_of(target):
        shooters = tuple(model for shot in shots for model in shot.shooters)
        table.emit(SCENERY_HIT, Volley(shooters, target))


def roll_to_hit(table: Table, shot: Shot, weapon: Weapon) -> int:
    rule = "second.shooting" if edition_of(table).number == 2 else "fourth.shooting"
    fired = len(shot.shooters) * shot.shots
    hits = fired
    at = f"{who(table, shot.shooters)} at {table.name(shot.target)} with {weapon.name}"
    if "template" not in weapon.traits:
        ask_for_stats(table, shot.shooters, "BS")
        hits = sum(
            _pool(table, rule, f"To hit: {at}", tuple(models), len(models) * shot.shots, need)
            for need, models in hit_groups(table, shot, weapon).items()
            if need
        )
    outcome = f"{hits} of {counted(fired, 'shot')} hit"
    table.log(edition_of(table).shoot_rule, f"{at}: {outcome}", (*shot.shooters, shot.target))
    return hits


def _pool(table: Table, rule: str, text: str, by: tuple[str, ...], dice: int, hit: ToHit) -> int:
    notes, side = (f"{hit} = {hit.sum}",), table.side_of(by[0])
    if not (needs := to_hit_needs(hit)):
        table.log(
            "core.modifiers",
            say("{who} would need {need}+: {sum}", who=who(table, by), need=hit.need, sum=hit.sum),
            by,
        )
        return 0
    first = Roll(rule, text, by[:1], notes, times=dice, needs=needs[:1], side=side)
    hits = table.roll(first).successes
    if len(needs) == 1:
        return hits
    again = say("Needing {need}, each 6 is rolled again", need=hit.need)
    second = Roll("core.modifiers", again, by[:1], times=hits, needs=needs[1:], side=side)
    return table.roll(second).successes


@RULES.task("place-hits")
def place_hits(table: Table, shot: Shot, hits: int) -> None:
    weapon = weapon_of(table, shot)
    if weapon is None:
        return
    struck: tuple[str, ...] = (shot.target,) * hits if table.side_of(shot.target) else ()
    if not struck:
        table.emit(SCENERY_STRUCK, shot_blow(table, shot, weapon, (shot.target,) * hits))
    if area := area_of(weapon):
        likely = tuple(troopers_first(table, table.models(shot.target))[:1])
        text = say("Who is under the {area} of {weapon}?", area=area, weapon=weapon.name)
        rule = (area == "template" and edition_of(table).template_rule) or edition_of(
            table
        ).shoot_rule
        under = table.pick_models(rule, text, about=shot.shooters, likely=likely)
        whom = table.names(under) if len(under) <= 4 else counted(len(under), "model")
        table.log(rule, say("Under the {area}: {whom}", area=area, whom=whom), under)
        table.unmark(under, OVERWATCH)
        struck = under * hits
    else:
        for stray in table.hooked(STRAY_HITS):
            struck = stray(table, Volley(shot.shooters, shot.target), struck)
    if struck:
        table.queue(land, shot_blow(table, shot, weapon, struck))
