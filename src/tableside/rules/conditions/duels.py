"""A fight of one against one, outside the combats of units: with a creature, or with a friend."""

from collections.abc import Mapping
from typing import NamedTuple

from tableside.engine.dice import parse_dice
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Mark
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.conditions.base import RULES
from tableside.rules.core.notation import NO_SAVE
from tableside.rules.core.stats import has_trait, known_stat
from tableside.rules.miniatures.base import ANY_MOVE, HIDE, SHOOT, WATCH, is_standing, style
from tableside.rules.miniatures.blows import CANNOT, Blow, armour_save, land, wound_need
from tableside.rules.miniatures.combat import arm_of, attacks_of, hit_need
from tableside.rules.miniatures.news import Cause
from tableside.rules.second.base import BREAK_OFF, WIELD
from tableside.rules.second.duels import Fighter, creature, fight_duels, fighter, melee_blow

CRAWLER = RULES.mark(
    Mark("crawler", "event.crawlers", "crawler", forbids=(*ANY_MOVE, HIDE, WATCH, SHOOT, BREAK_OFF),
         counts=True)
)  # fmt: skip
"""On the victim. It counts the wounds that the creature has left."""


class Duellist(NamedTuple):
    """Fixed before any blow lands, so that one who falls to a tie still strikes."""

    fighter: Fighter
    blow: Blow
    toughness: int = 0
    """A creature's, as is the save. A model's own are read when a blow lands."""
    save: int = NO_SAVE

    @property
    def is_creature(self) -> bool:
        return not self.fighter.side


def model_duellist(table: Table, model: str) -> Duellist:
    """Its blows count as a hazard's, so they cause no morale test."""
    side = table.side_of(model)
    if has_trait(table, model, "vehicle") and not known_stat(table, model, "WS"):
        return Duellist(Fighter(model, table.name(model), 0, 0, 0, side=side), Blow((), 0))
    own = fighter(table, model)._replace(charging=False)
    blow = melee_blow(table, model, "", 0)._replace(cause=Cause.HAZARD)
    if style(table).edition == 4 and not table.barred(model, WIELD):
        arm = arm_of(table, model, "")
        blow = Blow((), arm.strength, side=side, power=arm.power)
        own = own._replace(attacks=own.attacks and attacks_of(table, model, "").value)
    return Duellist(own, blow)


def creature_duellist(model: str, name: str, stats: Mapping[str, int], charging: bool) -> Duellist:
    own = creature(model, name, stats, charging)
    return Duellist(own, Blow((), stats["S"]), stats["T"], stats.get("Sv", NO_SAVE))


def _in_play(view: View, it: Duellist) -> bool:
    model = it.fighter.id
    return bool(view.marked(CRAWLER, model) if it.is_creature else view.models(model))


def duel(table: Table, rule: str, one: Duellist, other: Duellist) -> None:
    """Queue one round of it, by the game's edition."""
    if style(table).edition == 2:
        table.queue(cross_swords, rule, one, other)
        return
    first, second = sorted((one, other), key=lambda it: -it.fighter.initiative)
    table.queue(strike, rule, first, second, False)
    table.queue(strike, rule, second, first, first.fighter.initiative == second.fighter.initiative)


@RULES.task("duel-strike")
def strike(table: Table, rule: str, by: Duellist, at: Duellist, together: bool) -> None:
    own, foe = by.fighter, at.fighter
    still_up = _in_play(table, by) and (by.is_creature or is_standing(table, own.id))
    if not own.attacks or not _in_play(table, at) or not (together or still_up):
        return
    attacks, pair = own.attacks + own.charging, f"{own.name} against {foe.name}"
    note = f"WS {own.skill} against WS {foe.skill}. Attacks: {own.attacks}"
    roll = Roll(rule, f"To hit: {pair}", (own.id,), (note + ", charging +1" * own.charging,),
                times=attacks, needs=(hit_need(own.skill, foe.skill),), side=own.side)  # fmt: skip
    hits = table.roll(roll).successes
    table.log(rule, f"{pair}: {hits} of {counted(attacks, 'attack')} hit", [own.id])
    _deal(table, rule, by, at, hits)


@RULES.task("cross-swords")
def cross_swords(table: Table, rule: str, one: Duellist, other: Duellist) -> None:
    if _in_play(table, one) and _in_play(table, other):
        (bout,) = fight_duels(table, [(one.fighter, other.fighter)])
        hits = counted(bout.hits(0) + bout.hits(1), "hit")
        table.log(rule, f"{bout}: {hits}", dict.fromkeys(it.id for it in bout.fighters))
        _deal(table, rule, one, other, bout.hits(0))
        _deal(table, rule, other, one, bout.hits(1))


def _deal(table: Table, rule: str, by: Duellist, at: Duellist, hits: int) -> None:
    blow = by.blow._replace(targets=(at.fighter.id,) * hits)
    if hits and at.is_creature:
        table.queue(hurt_creature, rule, blow, at)
    elif hits:
        table.queue(land, blow)


@RULES.task("hurt-creature")
def hurt_creature(table: Table, rule: str, blow: Blow, at: Duellist) -> None:
    if not _in_play(table, at):
        return
    model, name = at.fighter.id, at.fighter.name
    need = wound_need(table, blow.strength, at.toughness)
    text = f"To wound {name}: S{blow.strength} against T{at.toughness}"
    roll = Roll("core.wound", text, (model,), times=len(blow.targets) * (need < CANNOT),
                needs=(need,), side=blow.side)  # fmt: skip
    wounds = table.roll(roll).successes
    save = armour_save(table, at.save, blow)[0]
    roll = Roll(rule, f"Save for {name}", times=wounds * (save < NO_SAVE), needs=(save,))
    wounds -= table.roll(roll).successes
    if style(table).edition == 2:
        dice, bonus = parse_dice(blow.damage)
        roll = Roll(rule, "Damage", dice=dice, bonus=bonus, times=wounds, side=blow.side)
        wounds = table.roll(roll).total if dice else wounds * bonus
    elif wounds and blow.strength >= 2 * at.toughness:
        wounds = table.count(model, CRAWLER)
    left = max(0, table.count(model, CRAWLER) - wounds)
    table.mark(model, CRAWLER, left)
    fate = f"loses {counted(wounds, 'wound')}" if wounds else "is unhurt"
    table.log(rule, f"{name} {fate if left else 'is dead'}", [model])
