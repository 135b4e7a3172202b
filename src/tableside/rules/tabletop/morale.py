"""When morale is tested, and the Leadership test. What failing means is the mode's business."""

from collections import Counter
from collections.abc import Iterator, Sequence

from attrs import Factory, evolve, frozen

from tableside.engine.hooks import DUE, Due, Moment
from tableside.engine.messages import say
from tableside.engine.questions import Pick, Roll, YesNo
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.stats import ask_for_stats, has_trait, known_stat
from tableside.rules.tabletop.base import (
    FOUGHT,
    RULES,
    TurnPhase,
    edition_of,
    is_standing,
    standing,
)
from tableside.rules.tabletop.hooks import (
    BORROWED_LEADERSHIP,
    LOST_WOUNDS,
    MORALE_TEST,
    Cause,
    Loss,
    Test,
)
from tableside.rules.tabletop.melees import Pair, combat_of, fighters, live_pairs


@RULES.piece("losses")
@frozen
class Losses:
    """What this phase has cost so far."""

    shot: tuple[str, ...] = ()
    """Members of units who were on their feet when a shot wounded them."""
    combat: dict[str, int] = Factory(dict)
    """Wounds lost, by fighter."""
    pairs: tuple[tuple[str, str], ...] = ()
    """The combats in which they were lost, as they stood before anyone fell."""


def note_combat(table: Table, pairs: Sequence[Pair]) -> None:
    losses = table.piece(Losses)
    table.put(evolve(losses, pairs=tuple(dict.fromkeys((*losses.pairs, *pairs)))))


@RULES.on(LOST_WOUNDS)
def _count(table: Table, loss: Loss) -> None:
    for model, wounds, _ in loss.harms:
        losses, head = table.piece(Losses), table.head_of(model)
        if loss.cause is Cause.COMBAT:
            combat = losses.combat | {head: losses.combat.get(head, 0) + wounds}
            table.put(evolve(losses, combat=combat))
            note_combat(table, combat_of(live_pairs(table), head))
        elif loss.cause is Cause.SHOT and table.unit_of(model) and is_standing(table, model):
            table.put(evolve(losses, shot=tuple(dict.fromkeys((*losses.shot, model)))))


def settle_combat(table: Table, fighter: str) -> None:
    """The side that lost more wounds in a fighter's combat tests morale."""
    losses = table.piece(Losses)
    pairs = combat_of(losses.pairs, fighter)
    everyone = fighters(pairs)
    lost = Counter(dict.fromkeys(map(table.side_of, everyone), 0))
    for head in everyone:
        lost[table.side_of(head)] += losses.combat.get(head, 0)
    table.put(
        evolve(
            losses,
            combat={head: n for head, n in losses.combat.items() if head not in everyone},
            pairs=tuple(pair for pair in losses.pairs if pair not in pairs),
        )
    )
    if edition_of(table).number == 2 or not lost:
        return
    most, least = max(lost.values()), min(lost.values())
    losers = [head for head in everyone if lost[table.side_of(head)] == most > least]
    outcome = f"lost by {table.names(losers)}" if losers else "drawn"
    table.log(
        "fourth.combat",
        say(
            "The combat is {outcome}, {most} to {least} in wounds",
            outcome=outcome,
            most=most,
            least=least,
        ),
        everyone,
    )
    _test_losers(table, losers)


def _test_losers(table: Table, losers: Sequence[str]) -> None:
    for who in dict.fromkeys(table.unit_of(head) or head for head in losers):
        if standing(table, who):
            table.emit(MORALE_TEST, Test(who, "lost a combat"))


def _shaken(view: View) -> list[str]:
    """The units that have lost a quarter of their models to shooting in this phase."""
    fallen = [model for model in view.piece(Losses).shot if not is_standing(view, model)]
    lost = Counter(filter(None, map(view.unit_of, fallen)))
    left = {unit: len(standing(view, unit)) for unit in lost}
    return [unit for unit, n in lost.items() if left[unit] and 4 * n >= n + left[unit]]


@RULES.at(Moment.PHASE_END, "morale", order=-10)
def end_of_phase_morale(table: Table) -> None:
    if table.clock.phase == TurnPhase.SHOOTING:
        for unit in _shaken(table):
            table.emit(MORALE_TEST, Test(unit, "lost a quarter to shooting"))
    while pairs := table.piece(Losses).pairs:
        settle_combat(table, pairs[0][0])
    # Wounds recorded on fighters whose opponents we were never told.
    strays = table.piece(Losses).combat
    unsure = tuple(head for head in strays if standing(table, table.unit_of(head) or head))
    table.put(Losses())
    if unsure and edition_of(table).number == 4:
        likely = tuple(head for head in unsure if strays[head] == max(strays.values()))
        if len({table.side_of(head) for head in likely}) > 1:
            likely = ()
        text = say("Who lost more wounds in a combat than the enemy?")
        _test_losers(table, table.pick(Pick("fourth.morale", text, options=unsure, likely=likely)))


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    rules = edition_of(view)
    if view.clock.phase == TurnPhase.SHOOTING and (shaken := _shaken(view)):
        rule = "second.morale" if rules.number == 2 else "fourth.morale"
        yield Due(rule, say("Morale as the phase ends: {shaken}", shaken=view.names(shaken)))
    if view.clock.phase == rules.combat_phase:
        for a, b in live_pairs(view):
            if not view.has(a, FOUGHT):
                yield Due(rules.combat_rule, f"Fight: {view.name(a)} and {view.name(b)}")


def under_half_strength(view: View, who: str) -> bool:
    return 2 * len(standing(view, who)) < len(view.roster.members.get(who, [who]))


def leadership_tests(
    table: Table, rule: str, text: str, testers: Sequence[str], modifier: int = 0
) -> list[str]:
    """Those who fail. A unit tests on its best Ld, the fearless pass, and all roll at once."""
    members = {who: standing(table, who) or table.models(who) for who in testers}
    rolling = [
        who
        for who, them in members.items()
        if not all(has_trait(table, m, "fearless") for m in them)
    ]
    if fearless := [who for who in testers if who not in rolling and members[who]]:
        table.log(
            rule,
            say("Fearless, and so passed: {fearless}", fearless=table.names(fearless)),
            fearless,
        )
    if not rolling:
        return []
    ask_for_stats(table, (model for who in rolling for model in members[who]), "Ld")
    own = {who: max(known_stat(table, m, "Ld") or 0 for m in members[who]) for who in rolling}
    borrowed = {
        who: max(offers)
        for who in rolling
        if (offers := [o for o in table.gather_for(BORROWED_LEADERSHIP, who) if o.value > own[who]])
    }
    notes = (
        [
            say(
                "Ld {own}, under half strength {modifier}",
                own=own[rolling[0]],
                modifier=f"{modifier:+}",
            )
        ]
        if modifier
        else []
    )
    if borrowed:
        notes.append(say("A near miss asks whether the leader is close: type the total for that."))
    reading = table.roll(
        Roll(
            rule,
            f"{text}: {table.names(rolling)}",
            tuple(rolling),
            tuple(notes),
            dice=("D6", "D6"),
            times=len(rolling),
            needs=tuple(own[who] + modifier for who in rolling),
            under=True,
            each=len(rolling) > 1,
            side=table.side_of(rolling[0]),
        )
    )
    failed = [who for who, passed in zip(rolling, reading.passes, strict=True) if not passed]
    for who, total in zip(rolling, reading.totals, strict=False):
        offer = borrowed.get(who)
        close = offer is not None and who in failed and total <= offer.value + modifier
        if offer and close and table.confirm(YesNo(offer.rule, offer.question, (who,))):
            failed.remove(who)
            table.log(
                offer.rule,
                say("{who} takes the test on Ld {offer}", who=table.name(who), offer=offer.value),
                [who],
            )
    passed = [who for who in rolling if who not in failed]
    parts = {"passed by": passed, "failed by": failed}
    outcome = ", ".join(f"{word} {table.names(them)}" for word, them in parts.items() if them)
    # After a failure, the rule worth reading is the one that says what follows.
    table.log(rule if failed else "core.leadership", f"{text}: {outcome}", rolling)
    return failed
