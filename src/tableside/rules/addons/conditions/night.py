"""Night: what it costs to hit and to spot, and the flare that lifts it."""

from collections.abc import Iterator

from attrs import frozen

from tableside.engine.hooks import PANELS, Moment, Panel
from tableside.engine.questions import Roll
from tableside.engine.ruleset import Action, Setting
from tableside.engine.state import MODEL
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.text import listed
from tableside.engine.view import View
from tableside.rules.addons.cadence import EACH_TURN
from tableside.rules.addons.conditions.base import RULES, anyone_has, has_miniatures, next_check
from tableside.rules.core.hooks import DARKNESS, SPOTTING, TO_HIT
from tableside.rules.core.stats import has_trait
from tableside.rules.tabletop.base import FIRED
from tableside.rules.tabletop.hooks import HAVE_FIRED, Volley
from tableside.rules.tabletop.shooting import why_not_shoot
from tableside.rules.tabletop.stances import disturb

NIGHT = RULES.setting(Setting("night", "Night", "roll", ("roll", "on", "off"), fixed=True))
VISOR, FLARE = "night-visor", "flare"


@RULES.piece("light")
@frozen
class Light:
    night: bool = False
    flare: bool = False


def is_night(view: View) -> bool:
    return view.piece(Light).night


def night_on_a_table(view: View) -> bool:
    return is_night(view) and has_miniatures(view)


def _is_dark(view: View) -> bool:
    light = view.piece(Light)
    return light.night and not light.flare


def _is_dark_for(view: View, thing: str) -> bool:
    return _is_dark(view) and not anyone_has(
        view, thing, VISOR, *view.figures("night")["free-visors"]
    )


@RULES.at(Moment.NEW_GAME, "nightfall")
def nightfall(table: Table) -> None:
    wanted = table.setting(NIGHT)
    night = wanted == "on"
    if wanted == "roll":
        need = table.figures("night")["chance"]
        roll = Roll("night.roll", "Is it night?", needs=(need,), under=True, chore=True)
        night = table.roll(roll).passed
    table.put(Light(night))
    if wanted != "off":
        table.log("night.roll", f"The game is played {'at night' if night else 'by day'}")


@RULES.task("change-light")
def change_light(table: Table) -> None:
    labels = {"day": "Day", "night": "Night", "flare": "Night, with a flare burning"}
    light = table.choose("night.roll", "The light", labels, "day" if _is_dark(table) else "night")
    table.put(Light(light != "day", light == "flare"))
    table.log("night.roll", f"The players set the light: {labels[light].lower()}")


@RULES.on(DARKNESS)
def _darkness(view: View) -> list[str]:
    return ["night"] if _is_dark(view) else []


@RULES.on(TO_HIT)
def _to_hit(view: View, case: Case) -> Iterator[Term]:
    if has_miniatures(view) and _is_dark_for(view, case.subject):
        figures = view.figures("night")
        keen = anyone_has(view, case.subject, *figures["keen-eyed"])
        yield Term("night", figures["keen-to-hit" if keen else "to-hit"])


@RULES.on(SPOTTING)
def _spotting(view: View, case: Case) -> Iterator[Term]:
    if _is_dark_for(view, case.subject) and not anyone_has(
        view, case.subject, *view.figures("night")["keen-nosed"]
    ):
        yield Term("night", op=Op.HALF)


def _why_no_flare(view: View, model: str) -> str | None:
    if not has_trait(view, model, FLARE):
        return f"{view.name(model)} has no flare"
    return "A flare is already burning" if view.piece(Light).flare else why_not_shoot(view, model)


@RULES.action(
    Action("flare", "Fire a flare", "night.flare", "F", (MODEL,), True, why_not=_why_no_flare,
           exists=night_on_a_table, weight=0.5, hint="flare")
)  # fmt: skip
def fire_flare(table: Table, models: tuple[str, ...]) -> None:
    firer = models[:1]
    table.mark(firer, FIRED)
    disturb(table, firer)
    table.put(Light(night=True, flare=True))
    crew = ". Its slick crew counts that as a hit" * has_trait(table, firer[0], "slick-crew")
    table.log("night.flare", f"{table.names(firer)} fires a flare: daylight{crew}", firer)
    table.emit(HAVE_FIRED, Volley(firer))


@RULES.on(EACH_TURN)
def _each_turn(table: Table) -> None:
    if table.piece(Light).flare:
        table.queue(flare_burns)


@RULES.task("flare-burns")
def flare_burns(table: Table) -> None:
    if not table.piece(Light).flare:
        return
    need = table.figures("night")["flare-burns-out"]
    roll = Roll("night.flare", "Does the flare burn out?", needs=(need,), chore=True)
    if table.roll(roll).passed:
        table.put(Light(is_night(table)))
        table.log("night.flare", "The flare burns out: night again")
    else:
        table.log("night.flare", "The flare burns on")


@RULES.on(PANELS)
def _panel(view: View) -> Iterator[Panel]:
    if not is_night(view):
        return
    figures = view.figures("night")
    if view.piece(Light).flare:
        check = next_check(view, f"it burns out on {figures['flare-burns-out']}+")
        yield Panel("night.flare", "Night", "a flare: as by day", (check,))
    elif not has_miniatures(view):
        yield Panel("conditions.in-chase", "Night", "darkness", ("Shots are fired in darkness.",))
    else:
        lines = (
            f"Only {figures['keen-to-hit']:+} for {listed(figures['keen-eyed'])}.",
            f"Spotting is halved, except for {listed(figures['keen-nosed'])}.",
            f"Visors cancel both; {listed(figures['free-visors'])} have them.",
        )
        shop = ". V buys visors, F a flare" if view.game.in_setup else ""
        yield Panel("night.to-hit", "Night", f"{figures['to-hit']:+} to hit{shop}", lines)
