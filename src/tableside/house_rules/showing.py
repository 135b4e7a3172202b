"""What hazards and statuses do to a model's numbers, and their panels."""

from collections.abc import Iterator
from functools import partial

from tableside.engine.hooks import DETAIL, PANELS, Panel
from tableside.engine.messages import Message, say
from tableside.engine.sums import Case, Term
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.house_rules.checks import comes_round
from tableside.house_rules.effects import MODIFIABLE, Modifiers, modifier_words
from tableside.house_rules.hazards import Hazard
from tableside.house_rules.state import (
    HOUSE_RULE,
    RULES,
    checked_at,
    effect_on,
    house_of,
    in_play,
    running,
    touches,
    unused,
)
from tableside.house_rules.wording import reach, timing
from tableside.rules.pages import band
from tableside.rules.tabletop.base import EDITION_PLAYED


def _modifiers(view: View, model: str) -> Iterator[tuple[str, Modifiers]]:
    for hazard in in_play(view):
        if touches(view, hazard, model):
            yield hazard.title, hazard.modifiers
            if effect := effect_on(view, hazard, model):
                yield hazard.title, effect.modifiers
    for status in house_of(view).statuses.values():
        if view.has(model, status.mark):
            yield status.id, status.modifiers


def _terms(key: str, view: View, case: Case) -> Iterator[Term]:
    if view.side_of(case.subject):
        for why, modifiers in _modifiers(view, case.subject):
            if key in modifiers:
                yield Term(why, modifiers[key], MODIFIABLE[key].op)


for _key, _modifiable in MODIFIABLE.items():
    RULES.on(_modifiable.quantity)(partial(_terms, _key))


@RULES.on(DETAIL)
def _detail(view: View, thing: str) -> Iterator[Message]:
    for status in house_of(view).statuses.values():
        if view.has(thing, status.mark):
            yield f"{status.id}: {status}"


@RULES.on(PANELS)
def _panels(view: View) -> Iterator[Panel]:
    house = house_of(view)
    for hazard in in_play(view):
        yield _panel(view, hazard)
    idle = [it.title for id, it in house.hazards.items() if id not in running(view)]
    lines = (
        *house.changes,
        unused(view),
        *(f"Not in play now: {it} (H starts it)." for it in idle),
    )
    yield Panel(HOUSE_RULE, say("House rules"), house.name, tuple(filter(None, lines)))


def _panel(view: View, hazard: Hazard) -> Panel:
    state = running(view)[hazard.id]
    now, lines = modifier_words(hazard.modifiers), [reach(hazard)]
    if effect := hazard.effects.get(state.row):
        now += [state.row, *([] if hazard.who else modifier_words(effect.modifiers))]
        lines.append(effect.reminder)
    for row, effect in hazard.effects.items():
        models = [model for model in view.models() if state.rows.get(model) == row]
        if models and effect.modifiers:
            words = " and ".join(modifier_words(effect.modifiers))
            if hazard.who or hazard.each:
                now.append(f"{words} for {counted(len(models), 'model')}")
                lines.append(f"{words}: {view.names(models)}.")
    when = checked_at(view, hazard)
    if hazard.table:
        never = "" if comes_round(view, when) else " This mode has no such phase."
        lines.append(f"Next check: {timing(hazard, when)}.{never}")
        lines += [f"{band(row)} {row.id}: {row.text}" for row in hazard.table.rows]
    if not view.hooked(EDITION_PLAYED):
        lines.append("In this mode the referee applies its hits, statuses and modifiers.")
    summary = ", ".join(now) or say("rolls at {when}", when=when)
    return Panel(hazard.rule, hazard.title, summary, tuple(filter(None, lines)))
