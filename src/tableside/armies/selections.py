"""A roster's tree with the differences between its versions taken out."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from attrs import frozen

from tableside.armies.imported import check_size
from tableside.armies.markup import TEXT, Node
from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import MAX_NAME, printable

_POINTS = ("pts", "points", "pt", "point", "credits", "gc", "goldcrowns", "punkte", "punti")
_SORT_PREFIX = re.compile(r"^(?:[0-9]{1,2}|[A-Z])(?:\)|\.(?= )) *(?=\S)")
_FILLERS = {"the", "of", "with", "w", "and", "a", "x", "squad", "unit", "team", "mob"}


class Card(NamedTuple):
    """What a roster calls a profile: a stat line, a weapon, an ability."""

    name: str
    kind: str
    values: dict[str, str]
    """By `key_of` the characteristic's name."""


@frozen(eq=False)
class Selection:
    name: str
    custom_name: str
    kind: str
    number: int
    cost: float
    """Of all its number, without its children."""
    cards: tuple[Card, ...]
    children: tuple["Selection", ...]
    categories: tuple[str, ...]
    rules: tuple[str, ...]
    catalogue: str

    def walk(self) -> Iterator["Selection"]:
        waiting = [self]
        while waiting:
            yield (selection := waiting.pop())
            waiting += reversed(selection.children)

    @property
    def total_cost(self) -> float:
        return sum(selection.cost for selection in self.walk())


@lru_cache(maxsize=1024)
def key_of(name: str) -> str:
    return re.sub(r"[\W_]", "", name.casefold())


@lru_cache(maxsize=1024)
def stems(name: str) -> frozenset[str]:
    """The words that tell what something is, so that Legionaries and a Legionary match."""
    words = set(re.findall(r"[^\W\d]+", name.casefold().replace("'", ""))) - _FILLERS
    singular = (re.sub("men$", "man", re.sub("ves$", "f", word)) for word in words)
    return frozenset(re.sub("(?<=..)(ies|es|e|y[sz]?|[sz]+)$", "", word) for word in singular)


def text_in(node: Node, *keys: str) -> str:
    for key in keys:
        if (value := node.get(key)) is None or value == "":
            continue
        if type(value) in (dict, list):
            raise Invalid(say("It is damaged: a {key} is not text.", key=key))
        return _tidy(str(value)[: 5 * MAX_NAME])
    return ""


@lru_cache(maxsize=4096)
def _tidy(text: str) -> str:
    return " ".join(printable(text).split())


def name_in(node: Node, key: str = "name") -> str:
    name = text_in(node, key)
    if len(name) > MAX_NAME:
        raise Invalid(
            say(
                "The name '{name}...' is over the limit of {max_name} characters.",
                name=name[:30],
                max_name=MAX_NAME,
            )
        )
    return name


def stated_points(roster: Node) -> tuple[str, float | None]:
    """Which of the costs is the points, and the roster's own total of it."""
    costs = {key_of(text_in(cost, "name")): cost for cost in _nodes(roster, "costs")}
    totals = {key: _number(costs[key], "value", key) for key in _POINTS if key in costs}
    if totals:
        currency = next((key for key, total in totals.items() if total), next(iter(totals)))
        return currency, totals[currency]
    return "", _number(roster, "points", "the roster") if "points" in roster else None


def check_limits(roster: Node) -> None:
    """Before the slow part. Whatever else a roster has, its outermost models are miniatures."""
    models, waiting = 0.0, [(roster, False)]
    while waiting:
        holder, in_a_model = waiting.pop()
        for key in () if in_a_model else ("forces", "categories"):
            waiting += ((inner, False) for inner in _nodes(holder, key))
        for node in _nodes(holder, "selections"):
            if len(str(node.get("name"))) > MAX_NAME or "customName" in node:
                name_in(node)
                name_in(node, "customName")
            is_model = not in_a_model and node.get("type") == "model"
            if is_model:
                models += _number(node, "number", name_in(node)) if "number" in node else 1
            if "selections" in node:
                waiting.append((node, in_a_model or is_model))
        check_size(int(models))


def top_selections(holder: Node, currency: str, catalogue: str = "") -> Iterator[Selection]:
    """Of a roster, a force or one of a force's categories."""
    catalogue = text_in(holder, "catalogueName")[:MAX_NAME].strip() or catalogue
    for node in _nodes(holder, "selections"):
        yield _selection(node, currency, catalogue, text_in(holder, "name"))
    for inner in (*_nodes(holder, "categories"), *_nodes(holder, "forces")):
        yield from top_selections(inner, currency, catalogue)


def _selection(node: Node, currency: str, catalogue: str, *slot: str) -> Selection:
    name = _SORT_PREFIX.sub("", name_in(node)) or "Unnamed"
    number = _number(node, "number", name) if "number" in node else 1
    if number < 0 or number != int(number):
        raise Invalid(f"It is damaged: the number of '{name}' is {number:g}.")
    costs = {key_of(text_in(cost, "name")): cost for cost in _nodes(node, "costs")}
    key = currency or next((key for key in _POINTS if key in costs), "")
    children = [_selection(child, currency, catalogue) for child in _nodes(node, "selections")]
    return Selection(
        name,
        name_in(node, "customName"),
        text_in(node, "type").casefold(),
        int(number),
        _number(costs[key], "value", name) if key in costs else _number(node, "points", name),
        tuple(map(_card, _nodes(node, "profiles"))),
        tuple(child for child in children if child.number),
        (*slot, *(text_in(category, "name") for category in _nodes(node, "categories"))),
        tuple(text_in(rule, "name") for rule in _nodes(node, "rules")),
        catalogue,
    )


def _card(node: Node) -> Card:
    values = {
        key_of(text_in(value, "name")): text_in(value, TEXT, "value")
        for value in _nodes(node, "characteristics")
    }
    name = text_in(node, "name")[:MAX_NAME].strip()
    return Card(name, text_in(node, "typeName", "profileTypeName").casefold(), values)


def _nodes(node: Node, key: str) -> list[Node]:
    if not (found := node.get(key)):
        return []
    if not isinstance(found, list) or not all(isinstance(item, dict) for item in found):
        raise Invalid(say("It is damaged: '{key}' is not a list of entries.", key=key))
    return found


def _number(node: Node, key: str, owner: str) -> float:
    if not (text := text_in(node, key)):
        return 0
    if not re.fullmatch(r"-?[0-9]{1,9}(\.[0-9]+)?([eE]-[0-9]{1,2})?", text):
        what = "number" if key == "number" else "cost"
        raise Invalid(
            say(
                "It is damaged: the {what} of '{owner}' is '{text}'.",
                what=what,
                owner=owner,
                text=text[:20],
            )
        )
    return float(text)
