"""The odds of duels, with each parry made where it is the default."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from itertools import islice
from operator import neg

from tableside.engine.chances import Chances, certain, evenly
from tableside.engine.dice import faces_of
from tableside.engine.forecasts import Forecast, SoFar, foresees
from tableside.engine.messages import (
    say,
    say_as,
)
from tableside.engine.odds import added
from tableside.engine.questions import Form
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.stats import has_trait
from tableside.rules.editions.second.base import RULES
from tableside.rules.editions.second.combat import fight_wave
from tableside.rules.editions.second.duels import Duel, Fighter, fighter, melee_blow
from tableside.rules.tabletop.casualties import OUT, SURE, UNHURT, WOUNDED, harm_odds

Dice = tuple[int, ...]
Pair = tuple[Fighter, Fighter]

_D6 = evenly(faces_of("D6"))
_NO_HARM = say_as("odds", "no harm")
_HIT = say_as("odds", "hit")
_NOBODY = Fighter("", "", 0, 0, 0)


@foresees(RULES, fight_wave)
def _duelling(
    view: View, so_far: SoFar, many: tuple[str, ...], few: tuple[str, ...], few_first: bool
) -> Forecast | None:
    teams = [[model for model in team if view.models(model)] for team in (many, few)]
    models = list(zip(*(teams[::-1] if few_first else teams), strict=False))
    if isinstance(so_far.question, Form):
        return None
    if any(has_trait(view, model, "vehicle") for pair in models for model in pair):
        return None
    table = Table(view.registry, view.game, view.roster)
    pairs = [(fighter(table, a, b), fighter(table, b, a)) for a, b in models]
    if len(so_far.readings) >= 2:
        return _parrying(view, pairs, so_far)
    thrown = iter(so_far.readings[0].faces if so_far.readings else ())
    named = view.name if len(pairs) == 1 else lambda id: view.name(view.head_of(id))
    alike: dict[object, Callable[[Chances[int], Chances[int]], Chances[str]]] = {}
    each = []
    for one, other in pairs:
        if (kind := (_likeness(view, one), _likeness(view, other))) not in alike:
            alike[kind] = _outcomes(view, (one, other), (named(one.id), named(other.id)))
        dice = tuple(sorted(islice(thrown, one.attacks), reverse=True))
        firsts = _worth_of(one.attacks, other.parries - one.parries, dice)
        each.append(alike[kind](firsts, _worth_of(other.attacks, one.parries - other.parries, ())))
    return Forecast(evenly(range(len(each))).then(each.__getitem__), among=len(each))


def _parrying(view: View, pairs: list[Pair], so_far: SoFar) -> Forecast | None:
    one, other = pairs[0]
    if len(pairs) > 1 or abs(one.parries - other.parries) != 1:
        return None
    dice = [tuple(sorted(reading.faces, reverse=True)) for reading in so_far.readings[:2]]
    worths = [certain(_worth(own)) for own in dice]
    parried = int(one.parries > other.parries)
    worths[parried] = _again(dice[parried], 0).read_as(_worth)
    return Forecast(_outcomes(view, pairs[0], (one.name, other.name))(*worths), say("if parried"))


def _likeness(view: View, it: Fighter) -> object:
    model = view.model(it.id)
    own = (tuple(model.profile.stats.items()), model.profile.weapons, model.profile.traits)
    return it._replace(id="", name=""), own, model.lost, tuple(view.marks(it.id).items())


@lru_cache(maxsize=1024)
def _worth(dice: Dice) -> int:
    """What a fighter's dice add to its lead. That does not depend on the enemy's dice."""
    return Duel((_NOBODY, _NOBODY), (dice, ())).lead(0)


def _again(dice: Dice, which: int) -> Chances[Dice]:
    return _D6.read_as(lambda face: (*dice[:which], face, *dice[which + 1 :]))


@lru_cache(maxsize=1024)
def _worth_of(attacks: int, parries: int, thrown: Dice) -> Chances[int]:
    def with_die(dice: Dice, face: int) -> Dice:
        # Below the dice that may be parried and the best of the rest, only 1s and 6s matter.
        ranked, kept = sorted((*dice, face), reverse=True), max(parries, 0) + 1
        return (*ranked[:kept], *(face if face in (1, 6) else 2 for face in ranked[kept:]))

    def parried(which: int, dice: Dice) -> Chances[Dice]:
        again = _again(dice, which)
        gain = sum(_worth(dice) - _worth(after) for after in again.weights)
        return again if gain > 0 else certain(dice)

    hands = certain(thrown)
    for _ in range(attacks - len(thrown)):
        hands = hands.then(lambda dice: _D6.read_as(partial(with_die, dice)))
    for which in range(min(parries, attacks)):
        hands = hands.then(partial(parried, which))
    return hands.read_as(_worth)


def _outcomes(
    view: View, pair: Pair, names: tuple[str, str]
) -> Callable[[Chances[int], Chances[int]], Chances[str]]:
    """How a duel ends, given what each fighter's dice may be worth."""
    blows = [melee_blow(view, pair[n].id, pair[1 - n].id, 0) for n in (0, 1)]

    @cache
    def outcome(lead: int) -> Chances[str]:
        duel = Duel((pair[0]._replace(skill=pair[0].skill + lead), pair[1]), ((), ()))
        for n in (0, 1):
            if hits := duel.hits(n):
                harm = harm_odds(view, pair[1 - n].id, ((hits, SURE),), blows[n])
                if harm is None:
                    return certain(_said(names[1 - n], _HIT))
                return harm.chances.read_as(partial(_said, names[1 - n]))
        return certain(_NO_HARM)

    @cache
    def outcomes(firsts: Chances[int], seconds: Chances[int]) -> Chances[str]:
        leads = added(firsts, seconds.read_as(neg))
        fates = (_said(name, fate) for name in names[::-1] for fate in (OUT, WOUNDED, _HIT))
        return leads.then(outcome).read_as(lambda fate: fate, fates)

    return outcomes


def _said(name: str, fate: str) -> str:
    return _NO_HARM if fate == UNHURT else say_as("odds", "{model} {fate}", model=name, fate=fate)
