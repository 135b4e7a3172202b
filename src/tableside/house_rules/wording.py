"""House rules in the rulebook: a page for each hazard, and a notice on each rule they change."""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase

from tableside.engine.messages import either, listed
from tableside.engine.rulebook import Rule, Rulebook
from tableside.house_rules.document import HouseRules
from tableside.house_rules.effects import modifier_words
from tableside.house_rules.hazards import Hazard, When
from tableside.house_rules.limits import limit_of
from tableside.house_rules.parts import folded

_MARK = "**House rule:**"
_TIMES = {
    When.WITH_WEATHER: "at the start of each round (of each turn with the setting cadence=turn)",
    When.ROUND_START: "at the start of each round",
    When.TURN_START: "at the start of each turn",
    When.TURN_END: "at the end of each turn",
    When.ROUND_END: "at the end of each round",
}


def timing(hazard: Hazard, when: When) -> str:
    assert hazard.table
    whole = when in (When.WITH_WEATHER, When.ROUND_START, When.ROUND_END)
    each = f" for each model{'' if whole else ' whose turn it is'}" if hazard.each else ""
    return f"{hazard.table.dice}{each}, {_TIMES.get(when, f'as each {when} begins')}"


def reach(hazard: Hazard) -> str:
    only = f"It touches only {either(hazard.only)}." if hazard.only else ""
    spares = f"It spares {listed(hazard.spares)}." if hazard.spares else ""
    return f"{only} {spares}".strip()


def rules_with(house: HouseRules, book: Rulebook) -> dict[str, Rule]:
    """The pages of a rulebook under house rules."""
    rules = dict(book.rules)
    notices: dict[str, list[str]] = {}
    for id, notice in _notices(house, book):
        notices.setdefault(id, []).append(notice)
    for id, said in notices.items():
        notice = f"{_MARK} {' '.join(said)} That overrules the text below."
        rules[id] = rules[id]._replace(text=f"{notice}\n\n{rules[id].text}")
    general = rules["house.rules"]
    changes = [
        *house.changes,
        *(f"A model that is {id}: {status}." for id, status in house.statuses.items()),
    ]
    text = "\n\n".join([*house.about, *changes, general.text])
    rules[general.id] = Rule(general.id, house.name, text)
    for it in house.hazards.values():
        rules[it.rule] = Rule(it.rule, it.title, "\n\n".join(filter(None, _page(house, it))))
    return rules


def _notices(house: HouseRules, book: Rulebook) -> Iterator[tuple[str, str]]:
    for id, sentence in zip(house.settings, house.changes, strict=False):
        for rule in pages_stating(f"settings.{folded(id).replace('-', '_')}", book.rules):
            yield rule, sentence
    for figure in house.changed_figures:
        for id in pages_stating(f"figures.{figure.path}", book.rules):
            yield id, f"Figure {figure}"
    for table in house.tables.values():
        if table.id in book.tables:
            for id in dict.fromkeys([table.rule, *pages_stating(f"tables.{table.id}", book.rules)]):
                if id in book.rules:
                    where = "this page" if id == table.rule else table.rule
                    yield id, f"Table {table.id} is changed, and {where} shows it as played."


def pages_stating(path: str, rules: Mapping[str, Rule]) -> list[str]:
    """Those named for the figure or the nearest section around it. {} stands for its own key."""
    keys = path.split(".")
    for depth in range(len(keys), 1, -1):
        patterns = [it.format(keys[depth - 1]) for it in limit_of(".".join(keys[:depth])).rules]
        if found := [id for id in rules if any(fnmatchcase(id, it) for it in patterns)]:
            return found
    return []


def _page(house: HouseRules, hazard: Hazard) -> Iterator[str]:
    yield f"{_MARK} from {house.name}."
    yield from hazard.text
    if house.is_event(hazard.id):
        yield "It is a row of table event (event.roll)."
    elif not house.starts_in_play(hazard):
        yield "It is not in play until the players start it."
    if hazard.modifiers:
        yield f"While it lasts: {', '.join(modifier_words(hazard.modifiers))}."
    yield reach(hazard)
    if hazard.table:
        asked = f" The players are asked: {hazard.who}" if hazard.who else ""
        yield f"Roll {timing(hazard, hazard.when)}.{asked}"
    effects = hazard.effects.values()
    if any(effect.hit for effect in effects):
        yield "A hit is a core.hit."
    if any(effect.modifiers for effect in effects):
        yield "A row's modifiers hold until the next check."
    statuses = {effect.status.id: effect.status for effect in effects if effect.status}
    yield from (f"A model that is {id}: {status}." for id, status in statuses.items())
