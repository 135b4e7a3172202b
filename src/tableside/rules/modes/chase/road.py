"""The road and the light, as the referee and the weather have them."""

from collections.abc import Iterator

from attrs import evolve

from tableside.engine.hooks import PANELS, Panel
from tableside.engine.messages import NOTHING, listed, say
from tableside.engine.questions import Field, Form, choice, switch
from tableside.engine.ruleset import Action, Stage
from tableside.engine.sums import Case, Op, Term
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.rules.core.ground import METRES_TO_THE_INCH
from tableside.rules.core.hooks import DARKNESS, SIGHT, SLIPPERY
from tableside.rules.modes.chase.base import RULES
from tableside.rules.modes.chase.state import DRY, ICE, SLIPPERY_ROAD, Chase

_CLEAR_SIGHT = 10**6


def surface(view: View) -> str:
    road = view.piece(Chase).road
    return SLIPPERY_ROAD if road == DRY and view.gather(SLIPPERY) else road


def surface_term(view: View) -> Term:
    road, weather = surface(view), view.gather(SLIPPERY)
    why = f"{road} ({listed(weather)})" if weather and road == SLIPPERY_ROAD else road
    return Term(why, view.figures("chase-difficulty").get(road, 0))


def surface_field(view: View) -> Field:
    surfaces = (SLIPPERY_ROAD, ICE) if view.gather(SLIPPERY) else (DRY, SLIPPERY_ROAD, ICE)
    return choice("road", say("Road"), surfaces, surface(view))


def set_surface(table: Table, road: str) -> None:
    if road == surface(table):
        return
    # What the weather does to the road ends with the weather.
    own = DRY if road == SLIPPERY_ROAD and table.gather(SLIPPERY) else road
    table.put(evolve(table.piece(Chase), road=own))
    table.log("chase.difficulty", f"The road is now {'icy' if road == ICE else road}")


def darkness(view: View) -> str:
    """What makes it dark, if anything does."""
    causes = view.gather(DARKNESS) or [say("darkness")] * view.piece(Chase).dark
    return next(iter(causes), "")


@RULES.on(METRES_TO_THE_INCH)
def _scale(view: View) -> list[int]:
    return [view.figures("chase-to-hit")["metres-to-the-inch"]]


def sight_notes(view: View, vehicle: str) -> tuple[str, ...]:
    limit = view.sum(SIGHT, Case(vehicle), Term(NOTHING, _CLEAR_SIGHT, Op.BASE)).value
    if limit >= _CLEAR_SIGHT:
        return ()
    metres = limit * view.gather(METRES_TO_THE_INCH)[0]
    return (f"The weather limits sight to {metres} m (conditions.in-chase).",)


@RULES.action(
    Action(
        id="road",
        label=say("Set the road and the light"),
        rule="chase.difficulty",
        stage=Stage.SETUP | Stage.PLAY,
        weight=0.003,
        rare=True,
    )
)
def set_road(table: Table, things: tuple[str, ...]) -> None:
    fields = [surface_field(table)]
    if not table.gather(DARKNESS):
        fields.append(switch("dark", say("Dark"), table.piece(Chase).dark))
    form = table.fill_in(
        Form("chase.difficulty", say("The road and the light"), fields=tuple(fields))
    )
    set_surface(table, form["road"])
    if "dark" in form and (dark := form["dark"] == "yes") != table.piece(Chase).dark:
        table.put(evolve(table.piece(Chase), dark=dark))
        table.log("chase.to-hit", f"It is now {'dark' if dark else 'light'}")


@RULES.on(PANELS)
def _panel(view: View) -> Iterator[Panel]:
    if (road := view.piece(Chase).road) != DRY:
        harder = view.figures("chase-difficulty")[road]
        yield Panel(
            "chase.difficulty",
            say("Road"),
            say("{road}, {harder} difficulty", road=road, harder=f"{harder:+}"),
        )
    if view.piece(Chase).dark and not view.gather(DARKNESS):
        yield Panel("chase.to-hit", say("Dark"), f"{view.figures('chase-to-hit')['dark']:+} to hit")
