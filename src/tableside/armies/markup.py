"""BattleScribe's XML and New Recruit's JSON, both as the same dicts and lists."""

import json
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import MAX_NESTING

Node = dict[str, Any]
TEXT = "$text"

_LISTS = {"forces", "categories", "selections", "profiles", "characteristics", "costs", "rules"}
_ITEMS = {"force", "category", "selection", "profile", "characteristic", "cost", "rule"}
_ATTRIBUTES = (
    "name",
    "customName",
    "type",
    "number",
    "points",
    "value",
    "typeName",
    "profileTypeName",
    "catalogueName",
)
_TOO_DEEP = f"It is nested deeper than the limit of {MAX_NESTING} levels."


def roster_in_xml(data: bytes) -> Node:
    builder = _Builder()
    parser = DefusedXMLParser(target=builder, forbid_dtd=True)
    # Straight to expat: ElementTree's own layer, in Python, would double the time.
    expat = parser.parser
    expat.ordered_attributes, expat.DefaultHandlerExpand = False, None
    expat.StartElementHandler, expat.EndElementHandler = builder.start, builder.end
    try:
        parser.feed(data)
        parser.close()
    except DefusedXmlException:
        raise Invalid(
            say("It is not a roster: it declares a document type or XML entities, which none does.")
        ) from None
    except (ParseError, LookupError, ValueError) as error:
        raise Invalid(
            say("Its XML is damaged or cut short ({error}).", error=str(error)[:100])
        ) from None
    return builder.roster


def roster_in_json(text: str) -> Node:
    try:
        document = json.loads(text)
    except RecursionError:
        raise Invalid(_TOO_DEEP) from None
    except ValueError as error:
        raise Invalid(
            say("Its JSON is damaged or cut short ({error}).", error=str(error)[:100])
        ) from None
    _check_depth(document)
    kinds = document if isinstance(document, dict) else {}
    if not isinstance(roster := kinds.get("roster"), dict):
        raise _no_roster(next((kind for kind in ("catalogue", "gameSystem") if kind in kinds), ""))
    return roster


def _check_depth(document: Any) -> None:
    level = [document]
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if inner and isinstance(inner, dict | list)
        ]
    if level:
        raise Invalid(_TOO_DEEP)


def _no_roster(root: str) -> Invalid:
    if root in ("catalogue", "gameSystem"):
        kind = "catalogue" if root == "catalogue" else "game system"
        return Invalid(
            say("It is a {kind}, not a roster. Build a list from it, and export that.", kind=kind)
        )
    return Invalid(say("It is not a BattleScribe or New Recruit roster."))


class _Builder:
    """A parser's target that keeps only what an import reads, and stops at the first fault."""

    def __init__(self) -> None:
        self.roster: Node = {}
        self._open: list[Node | list[Node] | None] = []
        self._text: list[str] | None = None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition("}")[2]
        if len(self._open) >= MAX_NESTING:
            raise Invalid(_TOO_DEEP)
        parent = self._open[-1] if self._open else None
        made: Node | list[Node] | None = None
        if not self._open:
            if tag != "roster":
                raise _no_roster(tag)
            made = self.roster = dict(attributes)
        elif tag in _LISTS and isinstance(parent, dict):
            made = parent[tag] = []
        elif tag in _ITEMS and isinstance(parent, list):
            made = {key: attributes[key] for key in _ATTRIBUTES if key in attributes}
            parent.append(made)
        self._text = [] if tag == "characteristic" else None
        self._open.append(made)

    def data(self, text: str) -> None:
        if self._text is not None:
            self._text.append(text)

    def end(self, tag: str) -> None:
        closed = self._open.pop()
        if self._text and isinstance(closed, dict):
            closed[TEXT] = "".join(self._text)
        self._text = None

    def close(self) -> None:
        pass
