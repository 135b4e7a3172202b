"""Small rosters of our own, written in each version of the format."""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

from tableside.armies.reading import read_army

VERSIONS = ("1.15", "2.00", "2.01", "2.03", "json")
LINE = "WS=3|BS=3|S=3|T=3|W=1|I=3|A=1|Ld=7|Save=5+"


def card(name, values=LINE, kind="Unit"):
    pairs = (pair.split("=") for pair in values.split("|"))
    cells = [{"name": key, "$text": text} for key, text in pairs]
    return {"name": name, "typeName": kind, "characteristics": cells}


def gun(name, values='Range=24"|S=4|AP=5|Type=Rapid Fire', number=1, cost=0):
    return pick(name, "upgrade", card(name, values, "Weapon"), number=number, cost=cost)


def pick(name, kind, *parts, number=1, cost=0, categories=(), rules=(), **more):
    """A selection, whose parts are cards and other selections."""
    return more | {
        "name": name,
        "type": kind,
        "number": number,
        "costs": [{"name": " PL", "value": 3}, {"name": " Pts ", "value": cost}],
        "profiles": [part for part in parts if "typeName" in part],
        "selections": [part for part in parts if "typeName" not in part],
        "categories": [{"name": name} for name in categories],
        "rules": [{"name": name} for name in rules],
    }


def roster(*selections, total=0, catalogue="Harbour", version="2.03", forces=()):
    force = {"name": "Patrol", "catalogueName": catalogue, "selections": list(selections)}
    costs = [{"name": " PL", "value": 9}, {"name": " Pts ", "value": total}]
    tree = {"name": "Watch", "costs": costs, "forces": [force | {"forces": list(forces)}]}
    if version == "json":
        return json.dumps({"roster": tree}).encode()
    root = _element(Element("roster", xmlns="urn:roster"), tree, version)
    return tostring(root, encoding="utf-8", xml_declaration=True)


def _element(element, node, version):
    node = dict(node)
    if version < "2.02":
        for new, old in {"$text": "value", "typeName": "profileTypeName"}.items():
            if new in node:
                node[old] = node.pop(new)
    if version < "2.01" and element.tag == "force":
        node["categories"] = [{"name": "Any", "selections": node.pop("selections")}]
    if version < "2.00" and "costs" in node:
        node["points"] = float(node.pop("costs")[1]["value"])
    element.text = node.pop("$text", None)
    for key, value in node.items():
        if isinstance(value, list):
            holder = SubElement(element, key)
            for item in value:
                tag = "category" if key == "categories" else key[:-1]
                _element(SubElement(holder, tag), item, version)
        else:
            element.set(key, str(value))
    return element


def read(*selections, **options):
    return read_army(roster(*selections, **options), "watch.ros", {})


def lineup(imported):
    return {squad.name: [model.name for model in squad.models] for squad in imported.army.squads}


def noted(imported, words):
    return any(words in note for note in imported.notes)
