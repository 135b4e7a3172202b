"""From hits to lost wounds, whatever dealt them: the roll to wound, the save, the damage."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tableside.engine.dice import parse_dice
from tableside.engine.hooks import Hook, Signal
from tableside.engine.log import EntryKind
from tableside.engine.messages import listed, say
from tableside.engine.questions import Roll
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.notation import NO_SAVE
from tableside.rules.core.stats import ask_for_stats, has_trait, known_stat
from tableside.rules.tabletop.base import RULES, edition_of
from tableside.rules.tabletop.hooks import Cause
from tableside.rules.tabletop.wounds import Wound, allocate

CANNOT = 7
_WORST_MODIFIER = -6


class Blow(NamedTuple):
    targets: tuple[str, ...]
    """A model or unit for each hit."""
    strength: int
    cause: Cause = Cause.HAZARD
    side: str = ""
    """Who rolls to wound."""
    ap: int | None = None
    power: bool = False
    cover: int = NO_SAVE
    save_modifier: int | None = None
    """In 2nd edition. None takes the Strength's."""
    damage: str = "1"


SCENERY_STRUCK: Signal[Blow] = Hook()
"""One weapon's hits on scenery, for scenery that has wounds to lose."""


def hit(table: Table, models: Iterable[str], strength: int, modifier: int | None = None) -> None:
    """Queue one `core.hit` on each model."""
    if targets := tuple(models):
        table.queue(land, Blow(targets, strength, save_modifier=modifier))


def wound_need(view: View, strength: int, toughness: int) -> int:
    need: int = view.rulebook.table("wound").row_for(strength - toughness).values["needs"]
    return need


def typical(view: View, target: str, stat: str) -> int:
    """The stat that most of a target's models have; in a tie, the better for them."""
    values = Counter(known_stat(view, model, stat) for model in view.models(target))
    sign = -1 if stat in ("Sv", "Inv") else 1
    missing = NO_SAVE if sign < 0 else 0
    known = {missing if value is None else value: count for value, count in values.items()}
    return max(known, key=lambda value: (known[value], sign * value), default=missing)


def armour_save(view: View, armour: int, blow: Blow) -> tuple[int, str]:
    """What is left of an armour save against a blow, and its name."""
    kind = "armour"
    if edition_of(view).number == 2:
        modifier = blow.save_modifier
        if modifier is None:
            modifier = max(_WORST_MODIFIER, min(0, 3 - blow.strength))
        if modifier and armour < NO_SAVE:
            armour, kind = armour - modifier, f"armour {armour}+ at {modifier:+}"
    elif blow.power or (blow.ap is not None and blow.ap <= armour):
        armour = NO_SAVE
    return armour, kind


def best_save(view: View, target: str, blow: Blow) -> tuple[int, str]:
    armour = armour_save(view, typical(view, target, "Sv"), blow)
    saves = [armour, (typical(view, target, "Inv"), "invulnerable"), (blow.cover, "cover")]
    need, kind = min(saves, key=lambda save: save[0])
    return min(max(need, 2), NO_SAVE), kind


def overwhelms(view: View, target: str, strength: int) -> bool:
    return edition_of(view).number == 4 and strength >= 2 * typical(view, target, "T")


def is_vehicle(view: View, target: str) -> bool:
    return all(has_trait(view, model, "vehicle") for model in view.models(target))


@RULES.task("land")
def land(table: Table, blow: Blow) -> None:
    if wounded := roll_to_wound(table, blow):
        table.queue(save, blow._replace(targets=wounded))


@RULES.task("save")
def save(table: Table, blow: Blow) -> None:
    unsaved = roll_saves(table, blow)
    damage = [1] * len(unsaved)
    if unsaved and edition_of(table).number == 2:
        dice, bonus = parse_dice(blow.damage)
        roll = Roll("second.shooting", say("Damage"), dice=dice, bonus=bonus, times=len(unsaved))
        damage = list(table.roll(roll).totals) if dice else [bonus] * len(unsaved)
        if dice:
            table.log(
                roll.rule,
                say(
                    "Damage to {whom}: {map}",
                    whom=_whom(table, unsaved),
                    map=listed(map(str, damage)),
                ),
            )
    wounds = [
        Wound(target, max(1, points), overwhelms(table, target, blow.strength))
        for target, points in zip(unsaved, damage, strict=True)
    ]
    if wounds:
        rule = "core.hit" if blow.cause is Cause.HAZARD else "core.wound"
        table.queue(allocate, rule, tuple(wounds), blow.cause)


def roll_to_wound(table: Table, blow: Blow) -> tuple[str, ...]:
    """The targets of the hits that wound."""
    targets = [target for target in blow.targets if table.models(target)]
    for vehicle, hits in Counter(t for t in targets if is_vehicle(table, t)).items():
        text = f"{table.name(vehicle)} takes {counted(hits, 'hit')} at S{blow.strength}"
        table.log("core.hit", say("{text}: consult its card", text=text), [vehicle])
    targets = [target for target in targets if not is_vehicle(table, target)]
    if not targets:
        return ()
    ask_for_stats(table, (model for target in targets for model in table.models(target)), "T")
    needs = {t: wound_need(table, blow.strength, typical(table, t, "T")) for t in targets}
    toughness = "/".join(map(str, sorted({typical(table, target, "T") for target in needs})))
    text = say(
        "To wound {whom}: S{strength} against T{toughness}",
        whom=_whom(table, targets),
        strength=blow.strength,
        toughness=toughness,
    )
    wounded = _roll_for(table, Roll("core.wound", text, side=blow.side), targets, needs)[0]
    rule = "core.hit" if blow.cause is Cause.HAZARD else "core.wound"
    if min(needs.values()) >= CANNOT:
        table.log(
            rule,
            say(
                "S{strength} cannot wound {whom}",
                strength=blow.strength,
                whom=_whom(table, targets),
            ),
            needs,
        )
    else:
        table.log(rule, _outcome(table, "wounding", wounded, targets), needs, EntryKind.STEP)
    return wounded


def roll_saves(table: Table, blow: Blow) -> tuple[str, ...]:
    """The targets of the wounds that are not saved."""
    targets = [target for target in blow.targets if table.models(target)]
    ask_for_stats(table, (model for target in targets for model in table.models(target)), "Sv")
    saves = {target: best_save(table, target, blow) for target in targets}
    needs = {target: need for target, (need, _) in saves.items()}
    kinds = " or ".join(dict.fromkeys(kind for need, kind in saves.values() if need < CANNOT))
    saving = [target for target in targets if needs[target] < CANNOT]
    if not saving:
        return tuple(targets)
    sides = {table.side_of(target) for target in saving}
    text = say("Save for {whom}: {kinds}", whom=_whom(table, saving), kinds=kinds)
    roll = Roll(_rule(table, blow), text, side=sides.pop() if len(sides) == 1 else "")
    saved, unsaved = _roll_for(table, roll, targets, needs)
    table.log(roll.rule, _outcome(table, "saved", saved, saving), needs, EntryKind.STEP)
    return unsaved


def _rule(view: View, blow: Blow) -> str:
    if edition_of(view).number == 4:
        return "fourth.saves"
    return "core.hit" if blow.cause is Cause.HAZARD else "second.shooting"


def _roll_for(
    table: Table, roll: Roll, targets: Sequence[str], needs: dict[str, int]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """One question for all: the targets whose die passed, and the rest."""
    rolling = tuple(target for target in targets if needs[target] < CANNOT)
    each = len(set(rolling)) > 1
    passes = table.roll(
        Roll(
            roll.rule,
            roll.text,
            rolling if each else rolling[:1],
            times=len(rolling),
            needs=tuple(needs[target] for target in (rolling if each else rolling[:1])),
            each=each,
            side=roll.side,
        )
    ).passes
    passed = tuple(target for target, ok in zip(rolling, passes, strict=True) if ok)
    return passed, tuple((Counter(targets) - Counter(passed)).elements())


def _whom(view: View, targets: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(targets))
    return view.names(distinct) if len(distinct) <= 3 else f"{len(distinct)} models"


def _outcome(view: View, word: str, passed: Sequence[str], rolled: Sequence[str]) -> str:
    if len(set(rolled)) == 1:
        return f"{view.name(rolled[0])}: {len(passed)} of {len(rolled)} {word}"
    who = f": {view.names(dict.fromkeys(passed))}" if passed else ""
    return f"{len(passed)} of {len(rolled)} {word}{who}"
