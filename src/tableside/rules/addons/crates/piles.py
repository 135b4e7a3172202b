"""Laying out piles, changing them in play, and showing them."""

import re
from collections.abc import Iterator
from itertools import count, product
from string import ascii_uppercase

from attrs import evolve

from tableside.engine.errors import Invalid
from tableside.engine.hooks import (
    DETAIL,
    FIGURES,
    PANELS,
    SAMPLE_TABLE,
    STATUS,
    SUMS,
    THINGS,
    Moment,
    Panel,
    Thing,
)
from tableside.engine.questions import Field, Form, number, switch
from tableside.engine.ruleset import Action, Stage
from tableside.engine.table import Table
from tableside.engine.text import clean_name, counted, whole_number
from tableside.engine.view import View
from tableside.rules.addons.crates.base import (
    BONUS,
    PILE,
    RULES,
    SMOKE_CRATES,
    Crates,
    Pile,
    bonus,
    piles_of,
    put_pile,
)

_RULE = "crates.shoot"
_MOST_CRATES = 999
_MOST_PILES = 200


def add_pile(table: Table, size: int, objective: bool = False) -> str:
    if len(piles_of(table)) >= _MOST_PILES:
        raise Invalid(f"A table can have at most {_MOST_PILES} piles.")
    id = table.new_id(PILE)
    names = ("".join(name) for n in count(1) for name in product(ascii_uppercase, repeat=n))
    name = next(name for n, name in enumerate(names, 1) if f"{PILE}{n}" == id)
    put_pile(table, id, Pile(name, size, objective=objective))
    return id


def _ask_for_piles(table: Table) -> None:
    field = Field("piles", "Piles", hint="the size of each, such as 3 9 1*")
    notes = ("A star makes a pile an objective. Leave it empty for no crates.",)
    text = "How many crates are in each pile?"
    typed = table.fill_in(Form(_RULE, text, notes=notes, fields=(field,)))["piles"]
    added = [
        add_pile(table, whole_number(word.rstrip("*"), "A pile", 1, _MOST_CRATES), "*" in word)
        for word in re.split(r"[\s,;]+", typed)
        if word
    ]
    if added:
        table.log(_RULE, f"Crates: {'  '.join(_short(piles_of(table)[id]) for id in added)}")


@RULES.at(Moment.READY, "lay-out")
def lay_out(table: Table) -> None:
    if not piles_of(table):
        _ask_for_piles(table)


@RULES.on(SAMPLE_TABLE)
def _sample(table: Table) -> None:
    for size, objective in ((3, False), (9, False), (1, True)):
        add_pile(table, size, objective)


@RULES.action(Action("add", "Add crates", _RULE, stage=Stage.SETUP | Stage.PLAY, weight=0))
def add(table: Table, things: tuple[str, ...]) -> None:
    _ask_for_piles(table)


@RULES.action(
    Action("edit", "Edit, move or remove the pile", "core.edit", "e", (PILE,), stage=Stage.ANY,
           weight=0, hint="edit")
)  # fmt: skip
def edit(table: Table, things: tuple[str, ...]) -> None:
    (id,) = things
    table.require("core.edit", id)
    pile = piles_of(table)[id]
    fields = (
        number("size", "Crates", pile.size, 0, _MOST_CRATES),
        Field("name", "Name", pile.name),
        Field("place", "Where", pile.place, hint="in your own words"),
        switch("objective", "Objective", pile.objective),
    )
    form = table.fill_in(Form("core.edit", f"Edit {table.name(id)}", things, fields=fields))
    objective = form["objective"] == "yes"
    place = form["place"] and clean_name(form["place"], "A place")
    carrier = pile.carrier if objective else ""
    pile = Pile(clean_name(form["name"]), int(form["size"]), place, objective, carrier)
    put_pile(table, id, pile)
    table.log("core.edit", f"Crates {_short(pile)}" + (f", {place}" if place else ""))


def _why_no_split(view: View, id: str) -> str | None:
    piles = piles_of(view)
    if piles[id].size > 1 or len(piles) > 1:
        return None
    return "A single crate cannot be split, and there is no other pile"


@RULES.action(
    Action("split", "Split the pile, or move crates", _RULE, "m", (PILE,),
           stage=Stage.SETUP | Stage.PLAY, why_not=_why_no_split, weight=0.01, hint="split or move")
)  # fmt: skip
def split(table: Table, things: tuple[str, ...]) -> None:
    (id,) = things
    table.require(_RULE, id)
    source = piles_of(table)[id]
    moved, with_objective = 1, source.objective
    if source.size > 1:
        fields = [number("count", "Crates", 1, 1, source.size)]
        fields += [switch("objective", "The objective among them", True)] * source.objective
        text = f"How many crates leave {table.name(id)}?"
        form = table.fill_in(Form(_RULE, text, things, fields=tuple(fields), inline=True))
        moved, with_objective = int(form["count"]), form.get("objective") == "yes"
    places = {"new": "A new pile"} if moved < source.size else {}
    places |= {other: table.name(other) for other in piles_of(table) if other != id}
    if not places:
        raise Invalid("That is the whole pile, and there is no other. Say where it is with e.")
    to = table.choose(_RULE, "Where do they go?", places)
    table.require(_RULE, id, *([] if to == "new" else [to]))
    _move(table, id, to, moved, with_objective)


def _move(table: Table, id: str, to: str, moved: int, with_objective: bool) -> None:
    source = piles_of(table)[id]
    moved = min(moved, source.size)
    with_objective = source.objective and (with_objective or moved == source.size)
    if to == "new":
        to = add_pile(table, moved, with_objective)
    else:
        # Only a single crate can be carried, so one that joins a pile is put down.
        pile = piles_of(table)[to]
        objective = pile.objective or with_objective
        put_pile(table, to, evolve(pile, size=pile.size + moved, objective=objective, carrier=""))
    left = evolve(source, objective=False, carrier="") if with_objective else source
    put_pile(table, id, evolve(left, size=source.size - moved))
    what = counted(moved, "crate") + (", with the objective," if with_objective else "")
    table.log(_RULE, f"{what} moved from {source.name} to {table.name(to)}")


def _short(pile: Pile) -> str:
    return f"{pile.name} x{pile.size}{'*' if pile.objective else ''}"


def _blast(view: View, pile: Pile) -> str:
    return f"{view.rulebook.table('crate').dice}{bonus(view, pile.size):+}"


@RULES.on(THINGS)
def _things(view: View) -> list[Thing]:
    return [Thing(id, f"Crates {pile.name}") for id, pile in piles_of(view).items()]


@RULES.on(FIGURES)
def _figures(view: View, thing: str) -> Iterator[str]:
    if pile := piles_of(view).get(thing):
        yield f"x{pile.size:<3} blast {bonus(view, pile.size):+}"


@RULES.on(STATUS)
def _status(view: View, thing: str) -> Iterator[str]:
    for id, pile in piles_of(view).items():
        if pile.carrier == thing:
            yield f"has crate {pile.name}"
        if id == thing:
            held = f"held by {view.name(pile.carrier)}" if pile.carrier else "objective"
            yield from filter(None, (held if pile.objective else "", pile.place))


@RULES.on(SUMS)
@RULES.on(DETAIL)
def _detail(view: View, thing: str) -> Iterator[str]:
    if pile := piles_of(view).get(thing):
        size = counted(pile.size, "crate")
        yield f"Blast {_blast(view, pile)} = {size}, {view.setting(BONUS)} bonus"


@RULES.on(PANELS)
def _panels(view: View) -> Iterator[Panel]:
    crates = view.piece(Crates)
    lines = [
        ", ".join([f"{_short(pile)}: blast {_blast(view, pile)}", *view.status(id)])
        for id, pile in crates.piles.items()
    ]
    smoky = "may hold smoke" if view.setting(SMOKE_CRATES) == "on" else "all hold ammunition"
    summary = "  ".join(map(_short, crates.piles.values())) or "none on the table"
    yield Panel("crates.blast", "Crates", summary, (*lines, f"Rolled for when hit; they {smoky}."))
    if crates.smoke:
        save = view.figures("crates")["smoke-save"]
        clears = (
            f"At {s.source}: until {view.name(s.side)} next begin a turn" for s in crates.smoke
        )
        where = " ".join(smoke.source for smoke in crates.smoke)
        effect = f'{save}+ cover under it or within 2"'
        yield Panel("crates.smoke", "Smoke", f"{save}+ cover at {where}", (effect, *clears))
