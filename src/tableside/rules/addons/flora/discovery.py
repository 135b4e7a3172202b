"""A model comes near a patch: finding out what it is, and waking it."""

from collections.abc import Iterator

from tableside.engine.hooks import DUE, Due
from tableside.engine.questions import Pick, YesNo
from tableside.engine.ruleset import Action
from tableside.engine.state import MODEL
from tableside.engine.table import Table
from tableside.engine.text import listed
from tableside.engine.view import View
from tableside.rules.addons.flora.base import (
    COME_NEAR,
    HARMLESS,
    PATCH,
    PLANTS,
    RULES,
    SPENT,
    UNKNOWN,
    change_patch,
    living,
    patches_of,
    reach,
)
from tableside.rules.core.forces import troopers_first
from tableside.rules.core.stats import has_trait
from tableside.rules.tabletop.base import MOVEMENT
from tableside.rules.tabletop.moving import who

RULE = "flora.discover"


def _risky(view: View) -> list[str]:
    """The patches at which a model's coming would do something now."""
    return [
        id
        for id, patch in patches_of(view).items()
        if patch.plant == UNKNOWN
        or (patch.plant in PLANTS and patch.state != SPENT and PLANTS[patch.plant].ready(view, id))
    ]


def _why_not_near(view: View, model: str) -> str | None:
    return view.barred(model, COME_NEAR) or (None if _risky(view) else "No patch would wake now")


@RULES.action(
    Action("near", "Comes near a patch", RULE, "P", (MODEL,), True, why_not=_why_not_near,
           exists=lambda view: bool(patches_of(view)), weight=0.02, hint="near plant")
)  # fmt: skip
def near(table: Table, models: tuple[str, ...]) -> None:
    patches = patches_of(table)
    labels = {
        id: f"{patches[id].name}: {patches[id].plant.replace('-', ' ')}, "
        f'within {reach(table, patches[id].plant)}"'
        for id in _risky(table) or patches
    }
    id = table.choose(RULE, f"{who(table, models)}: near which patch?", labels, about=models)
    table.queue(come_near, id, models)


def _why_quiet(view: View, id: str) -> str | None:
    return None if id in _risky(view) else f"{view.name(id)} would not wake now"


@RULES.action(
    Action("visit", "A model comes near", RULE, "P", (PATCH,), why_not=_why_quiet, weight=0.02,
           hint="near plant")
)  # fmt: skip
def visit(table: Table, things: tuple[str, ...]) -> None:
    (id,) = things
    table.require(RULE, id)
    text = f'Who comes within {reach(table, patches_of(table)[id].plant)}" of {table.name(id)}?'
    free = (model for model in table.models() if not table.barred(model, COME_NEAR))
    model = table.pick_one(RULE, text, free)
    table.queue(come_near, id, (model,))


@RULES.task("come-near")
def come_near(table: Table, id: str, models: tuple[str, ...]) -> None:
    table.require(RULE, id)
    if patches_of(table)[id].plant != UNKNOWN:
        table.queue(wake, id, models)
        return
    wary = False
    if scouts := tuple(model for model in models if has_trait(table, model, "catachan")):
        far = table.figures("flora")["catachan-reach"]
        text = f'{who(table, scouts)}: look at {table.name(id)} from {far}", and keep clear?'
        wary = table.confirm(YesNo(RULE, text, scouts, ("Catachans can, and it wakes nothing.",)))
    table.queue(discover, id, models, wary)


@RULES.task("discover")
def discover(table: Table, id: str, models: tuple[str, ...], wary: bool) -> None:
    table.require(RULE, id)
    name, side = table.name(id), table.side_of(models[0])
    if patches_of(table)[id].plant == UNKNOWN:
        (row,) = table.look_up("vegetation", f"Is {name} hostile?", about=(id,), side=side)
        if row.id != HARMLESS:
            (row,) = table.look_up("flora", f"What grows at {name}?", about=(id,), side=side)
        change_patch(table, id, plant=row.id)
        seen = f", seen from afar by {who(table, models)}" if wary else ""
        table.log(RULE, f"{name}: {row.id.replace('-', ' ')}{seen}", models)
    table.require(RULE, id)
    plant = patches_of(table)[id].plant
    if wary or plant not in PLANTS:
        return
    # The roll was made from farther off than this plant notices.
    if (close := reach(table, plant)) < reach(table, UNKNOWN):
        text = f'{who(table, models)}: within {close}" of {name}?'
        if not table.confirm(YesNo(PLANTS[plant].rule, text, models)):
            return
    table.queue(wake, id, models)


@RULES.task("wake")
def wake(table: Table, id: str, models: tuple[str, ...]) -> None:
    table.require(RULE, id)
    present = tuple(model for model in models if table.models(model))
    plant = PLANTS.get(patches_of(table)[id].plant)
    if plant and present and patches_of(table)[id].state != SPENT:
        table.queue(plant.wake, id, present)
    else:
        table.log(RULE, f"Nothing stirs at {table.name(id)}", present)


def _foremost(view: View, models: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(troopers_first(view, list(models))[:1])


def who_is_caught(table: Table, rule: str, text: str, near: tuple[str, ...]) -> tuple[str, ...]:
    """One of those who came near is caught for certain, whoever else is marked."""
    first = _foremost(table, near)
    caught = table.pick_models(rule, text, likely=first)
    return caught if set(caught) & set(near) else (*first, *caught)


def nearest(table: Table, rule: str, id: str, models: tuple[str, ...]) -> str:
    """The one that woke a patch, of several that came near together. Vehicles come last."""
    options = living(table, models) or models
    if all(table.model(model) == table.model(options[0]) for model in options):
        return options[-1]
    text = f"Who came nearest to {table.name(id)}?"
    likely = _foremost(table, options)
    return table.pick(Pick(rule, text, (id,), options=options, likely=likely, least=1, most=1))[0]


@RULES.on(DUE)
def _reminder(view: View) -> Iterator[Due]:
    if view.clock.phase == MOVEMENT and (risky := _risky(view)):
        inches = reach(view, UNKNOWN)
        yield Due(
            RULE, f'P when a model comes within {inches}" of {listed(map(view.name, risky), "or")}'
        )
