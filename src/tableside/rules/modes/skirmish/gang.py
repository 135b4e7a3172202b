"""Building a gang: the `gang.*` checks, and its leader."""

from collections.abc import Callable, Iterator

from attrs import evolve

from tableside.engine.forces import Profile
from tableside.engine.hooks import DUE, PROBLEMS, Due, Problem
from tableside.engine.messages import listed, say
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.forces import points
from tableside.rules.core.hooks import FORCE_CHANGED
from tableside.rules.core.notation import NO_SAVE
from tableside.rules.core.stats import has_trait, mixed_lists
from tableside.rules.modes.skirmish.base import RULES

_BARRED = {
    "gang.monstrous": ("no monstrous creatures", ("monstrous",)),
    "gang.infantry": ("infantry only", ("cavalry", "bike", "jump", "vehicle")),
    "gang.deployment-rules": ("no special deployment", ("infiltrate", "deep-strike", "ambush")),
    "gang.special-character": ("a special character needs consent", ("special-character",)),
}


def _is_hardy(profile: Profile) -> bool:
    return profile.stats.get("W", 1) > 1


def _is_tough(profile: Profile) -> bool:
    return _is_hardy(profile) or profile.stats.get("Sv", NO_SAVE) <= 2


@RULES.on(PROBLEMS)
def _problems(view: View) -> Iterator[Problem]:
    for side in view.game.sides:
        for rule, message in _check(view, side):
            yield Problem(rule, side, message)


def _check(view: View, side: str) -> Iterator[tuple[str, str]]:
    limits, gang = view.figures("gang"), view.roster.members[side]

    def where(test: Callable[[Profile], int]) -> list[str]:
        """Each model as often as it counts."""
        return [model for model in gang for _ in range(test(view.model(model).profile))]

    def names(models: list[str]) -> str:
        return view.names(dict.fromkeys(models))

    if lists := mixed_lists(view, gang):
        yield "gang.one-list", f"models from {listed(lists)}, not marked as allies"
    if (cost := points(view, side).value) > limits["points"]:
        yield "gang.points", f"{cost} points, at most {limits['points']}"
    if not limits["fewest"] <= len(gang) <= limits["most"]:
        size = f"{limits['fewest']} to {limits['most']}"
        yield "gang.size", f"{counted(len(gang), 'model')}, needs {size}"
    capped = {
        "one-tough-model": ("with several Wounds or a 2+ save", where(_is_tough)),
        "invulnerable": (
            "with a 2+ invulnerable save",
            where(lambda profile: profile.stats.get("Inv", NO_SAVE) <= 2),
        ),
        "heavy": ("heavy weapons", where(lambda p: sum(w.type == "heavy" for w in p.weapons))),
        "flamer": (
            "flame weapons",
            where(lambda p: sum("template" in w.traits for w in p.weapons)),
        ),
        "armoury": ("using the armoury", [m for m in gang if has_trait(view, m, "armoury")]),
    }
    for id, (what, models) in capped.items():
        if len(models) > limits[id]:
            yield f"gang.{id}", f"{len(models)} {what}, at most {limits[id]}: {names(models)}"
    for rule, (message, traits) in _BARRED.items():
        if barred := [model for model in gang if has_trait(view, model, *traits)]:
            yield rule, f"{message}: {names(barred)}"
    leaders = [model for model in gang if has_trait(view, model, "leader")]
    if gang and len(leaders) != 1:
        yield "gang.leader", f"{counted(len(leaders), 'leader')}, needs exactly one"
    elif followers := [model for model in where(_is_hardy) if model not in leaders]:
        yield "gang.leader", f"a model with several Wounds must lead: {names(followers)}"


@RULES.on(DUE)
def _reminders(view: View) -> Iterator[Due]:
    if view.game.in_setup:
        yield Due("gang.own-options", say("A model takes only the gear of its own list entry."))
        yield Due(
            "gang.no-prerequisites", say("Conditions on what else is in the army do not apply.")
        )


@RULES.on(FORCE_CHANGED)
def _hardy_model_leads(table: Table, side: str) -> None:
    hardy = [model for model in table.models(side) if _is_hardy(table.model(model).profile)]
    if len(hardy) == 1:
        _appoint(table, hardy[0], ", having several Wounds")


@RULES.action(
    Action(
        id="leader",
        label=say("Make leader"),
        rule="gang.leader",
        key="L",
        on=(Kind.MODEL,),
        stage=Stage.SETUP,
        hint=say("leader"),
    )
)
def make_leader(table: Table, things: tuple[str, ...]) -> None:
    _appoint(table, things[0], "")


def _appoint(table: Table, leader: str, why: str) -> None:
    before = table.game.models
    for model in table.models(table.side_of(leader)):
        profile = table.model(model).profile
        if ("leader" in profile.traits) != (model == leader):
            others = tuple(trait for trait in profile.traits if trait != "leader")
            traits = ("leader", *others) if model == leader else others
            table.change_model(model, profile=evolve(profile, traits=traits))
    if table.game.models is not before:
        table.log(
            "gang.leader",
            say("{leader} leads the gang{why}", leader=table.name(leader), why=why),
            [leader],
        )
