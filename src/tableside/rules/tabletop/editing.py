"""Adding, copying and editing models and units, in setup and in play."""

from attrs import evolve

from tableside.engine.errors import Invalid
from tableside.engine.forces import Profile, Weapon
from tableside.engine.messages import (
    joined,
    plural,
    say,
    say_as,
)
from tableside.engine.questions import Field, Form, number, switch
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind, Model, Unit
from tableside.engine.table import Table
from tableside.engine.text import MAX_MODELS, clean_name
from tableside.engine.view import View
from tableside.rules.core.forces import add_unit, discard
from tableside.rules.core.hooks import FORCE_CHANGED
from tableside.rules.core.notation import (
    STAT_LEGEND,
    parse_stats,
    parse_weapon,
    stats_text,
    traits_text,
    weapon_text,
)
from tableside.rules.core.setup import kept_name, traits_field, typed_traits
from tableside.rules.core.stats import has_trait, wounds_left
from tableside.rules.tabletop.base import RULES
from tableside.rules.tabletop.hooks import LAST_WOUND, Harm
from tableside.rules.tabletop.lines import VEHICLE_HEADINGS, heading_name
from tableside.rules.tabletop.wounds import fall, remove

_MOST_POINTS = 99_999


def _profile_fields(view: View, profile: Profile, unit: str, vehicle: bool) -> list[Field]:
    weapons = [*map(weapon_text, profile.weapons), "", ""][: max(2, len(profile.weapons) + 1)]
    hint = say('from the armoury, or Name: 24" S4 AP5 rapid-fire')
    details = dict.fromkeys(VEHICLE_HEADINGS if vehicle else (), "") | profile.details
    grouping = say("Unit") if view.registry.mode.by_unit else say("Group")
    return [
        Field("name", say("Name"), profile.name),
        Field("stats", say("Stats"), stats_text(profile.stats), hint=STAT_LEGEND),
        number("points", say("Points"), profile.points, 0, _MOST_POINTS),
        *(
            Field(f"weapon {n}", say("Weapon"), text, hint=hint, words="armoury")
            for n, text in enumerate(weapons)
        ),
        traits_field(profile.traits),
        Field(
            "unit",
            grouping,
            view.bare_name(unit) if unit else "",
            hint=say("a name, if it has one"),
        ),
        Field("list", say("Army list"), profile.army_list, hint=say("only if not the force's own")),
        *(
            Field(f"detail {heading}", heading_name(heading), text)
            for heading, text in details.items()
        ),
    ]


def _typed_profile(view: View, form: dict[str, str], old: Profile) -> Profile:
    kept: dict[str, Weapon] = {weapon_text(weapon): weapon for weapon in old.weapons}
    lines = [text for id, text in form.items() if id.startswith("weapon ") and text]
    stats = parse_stats(form["stats"])
    return Profile(
        kept_name(old.name, form["name"]),
        stats,
        int(form["points"]),
        tuple(
            kept.get(line) or parse_weapon(line, view.figures("armoury"), stats.get("S"))
            for line in lines
        ),
        old.traits
        if form["traits"] == traits_text(old.traits)
        else typed_traits(view, form["traits"]),
        form["list"] and clean_name(form["list"], say("An army list's name")),
        {id.removeprefix("detail "): t for id, t in form.items() if id.startswith("detail ") and t},
    )


def _unit_named(table: Table, side: str, name: str, likely: str) -> str:
    if not name:
        return ""
    units = table.game.units
    same = [id for id, unit in units.items() if unit.side == side and unit.name == name]
    if likely in same:
        return likely
    return same[0] if same else add_unit(table, Unit(side, clean_name(name)))


def _changed(table: Table, side: str) -> None:
    if table.game.in_setup:
        discard(table, [id for id in table.game.units if not table.roster.members[id]])
        table.emit(FORCE_CHANGED, side)


def _add(table: Table, near: str) -> None:
    side = table.side_of(near)
    unit = near if near in table.game.units else table.unit_of(near)
    fields = _profile_fields(table, Profile(""), unit, vehicle=False)
    fields.append(number("count", say("How many"), 1, 1, MAX_MODELS))
    text = say("Add to {side}. A name alone is enough.", side=table.name(side))
    form = table.fill_in(Form("core.profile", text, (side,), fields=tuple(fields), live=True))
    profile, count = _typed_profile(table, form, Profile("")), int(form["count"])
    if table.registry.mode.by_unit and count > 1 and not form["unit"]:
        form["unit"] = profile.name
    unit = _unit_named(table, side, form["unit"], unit)
    added = table.add_models([Model(side, profile, unit)] * count)
    table.log(
        "core.profile",
        say(
            "Added {number} x {name} to {side}",
            number=count,
            name=profile.name,
            side=table.name(side),
        ),
        added,
    )
    _changed(table, side)


@RULES.action(
    Action(
        id="add",
        label=say("Add a model"),
        rule="core.profile",
        key="a",
        on=(Kind.MODEL, Kind.UNIT, Kind.SIDE),
        stage=Stage.SETUP,
        hint=say_as("hint", "add"),
    )
)
def add_model(table: Table, things: tuple[str, ...]) -> None:
    _add(table, things[0])


@RULES.action(
    Action(
        id="reinforce",
        label=say("Add a model"),
        rule="core.edit",
        on=(Kind.MODEL, Kind.UNIT, Kind.SIDE),
        weight=0,
        rare=True,
    )
)
def reinforce(table: Table, things: tuple[str, ...]) -> None:
    _add(table, things[0])


@RULES.action(
    Action(
        id="copy",
        label=say("Copy"),
        rule="core.profile",
        key="c",
        on=(Kind.MODEL, Kind.UNIT),
        many=True,
        stage=Stage.SETUP,
        hint=say_as("hint", "copy"),
    )
)
def copy(table: Table, things: tuple[str, ...]) -> None:
    for thing in things:
        models = [table.model(id) for id in table.models(thing)]
        if thing in table.game.units:
            unit = add_unit(table, table.game.units[thing])
            models = [evolve(model, unit=unit) for model in models]
        else:
            traits = tuple(trait for trait in models[0].profile.traits if trait != "leader")
            models = [evolve(models[0], profile=evolve(models[0].profile, traits=traits))]
        table.log(
            "core.profile",
            say("Copied {name}", name=table.bare_name(thing)),
            table.add_models(models),
        )
        _changed(table, table.side_of(thing))


@RULES.action(
    Action(
        id="edit",
        label=say("Edit"),
        rule="core.edit",
        key="e",
        on=(Kind.MODEL, Kind.UNIT),
        stage=Stage.ANY,
        weight=0,
        rare=True,
        hint=say_as("hint", "edit"),
    )
)
def edit(table: Table, things: tuple[str, ...]) -> None:
    (thing,) = things
    if thing in table.game.units:
        _edit_unit(table, thing)
    else:
        _edit_model(table, thing)
    _changed(table, table.side_of(thing))


def _edit_unit(table: Table, id: str) -> None:
    unit = table.game.units[id]
    fields = (
        Field("name", say("Name"), unit.name),
        traits_field(unit.traits),
        number("points", say("Extra points"), unit.points, 0, _MOST_POINTS),
    )
    form = table.fill_in(
        Form("core.edit", say("Edit {name}", name=unit.name), (id,), fields=fields, live=True)
    )
    traits = typed_traits(table, form["traits"])
    table.change_unit(
        id, name=kept_name(unit.name, form["name"]), traits=traits, points=int(form["points"])
    )
    _log_edit(table, id, fields, form)


def _edit_model(table: Table, id: str) -> None:
    model = table.model(id)
    fields = _profile_fields(table, model.profile, model.unit, has_trait(table, id, "vehicle"))
    counters = [mark for mark in table.registry.marks.values() if mark.counts]
    left = wounds_left(table, id)
    if not table.game.in_setup:
        fields[:0] = [
            *([] if left is None else [number("left", say("Wounds left"), left, 0, 99)]),
            switch("out", say_as("field", "Out"), model.out),
            *(number(m.id, m.label, table.count(id, m), 0, 99) for m in counters),
        ]
    notes = () if table.game.in_setup else (say("Statuses such as down or hidden are set with E."),)
    text = say("Edit {name}", name=table.name(id))
    form = table.fill_in(Form("core.edit", text, (id,), notes, fields=tuple(fields), live=True))
    profile, lost = _typed_profile(table, form, model.profile), model.lost
    wounds = profile.stats.get("W", 0)
    if form.get("left", str(left)) != str(left):
        if int(form["left"]) > wounds:
            raise Invalid(
                plural(
                    "Its profile has {count} wound. Raise W in Stats first.",
                    "Its profile has {count} wounds. Raise W in Stats first.",
                    wounds,
                )
            )
        lost = wounds - int(form["left"])
    unit = _unit_named(table, model.side, form["unit"], model.unit)
    out = model.out and form.get("out") == "yes"
    lost = min(lost, wounds)
    if model.out and not out and not table.hooked(LAST_WOUND):
        # Where the last wound removes a model, one that comes back must have one.
        lost = min(lost, max(0, wounds - 1))
    table.change_model(id, profile=profile, unit=unit, lost=lost, out=out)
    for mark in counters:
        table.mark(id, mark, int(form.get(mark.id, 0)))
    _log_edit(table, id, tuple(fields), form)
    if form.get("out") == "yes":
        remove(table, "core.edit", [id], say_as("fate", "out"))
    elif left and not model.out and wounds_left(table, id) == 0:
        table.queue(fall, "core.unable", (Harm(id),))


def _log_edit(table: Table, thing: str, fields: tuple[Field, ...], form: dict[str, str]) -> None:
    changes = [
        joined((field.label, field.label_of(form[field.id]) or say_as("value", "none")), " ")
        for field in fields
        if form[field.id] != field.value
    ]
    if changes:
        text = say("Edited {name}: {changes}", name=table.name(thing), changes=joined(changes))
        table.log("core.edit", text, [thing])
