"""Which hazards are in play, and what their last checks gave."""

from attrs import Factory, frozen

from tableside.engine.messages import listed, say
from tableside.engine.ruleset import RuleSet
from tableside.engine.table import Table
from tableside.engine.view import View
from tableside.house_rules.document import EVENT, HouseRules, loaded
from tableside.house_rules.effects import Effect
from tableside.house_rules.hazards import Hazard, When
from tableside.house_rules.parts import folded
from tableside.rules.addons.cadence import CADENCE
from tableside.rules.core.stats import has_trait

RULES = RuleSet("house", say("House rules"), needs=("core",))
HOUSE_RULE = "house.rules"


@frozen
class Running:
    row: str = ""
    """The last roll for the whole table."""
    rows: dict[str, str] = Factory(dict)
    """By model: the row that last fell on it."""
    exposed: tuple[str, ...] = ()
    """Whom the players last named, which is the likeliest answer next time."""


@RULES.piece("house")
@frozen
class InPlay:
    hazards: dict[str, Running] = Factory(dict)


def house_of(view: View) -> HouseRules:
    return loaded(view.game.house_rules)


def running(view: View) -> dict[str, Running]:
    return view.piece(InPlay).hazards


def in_play(view: View) -> list[Hazard]:
    return [hazard for id, hazard in house_of(view).hazards.items() if id in running(view)]


def put_running(table: Table, id: str, state: Running | None) -> None:
    hazards = {key: it for key, it in (running(table) | {id: state}).items() if it is not None}
    table.put(InPlay(hazards))


def touches(view: View, hazard: Hazard, model: str) -> bool:
    """Whether its traits leave a model open to the hazard."""
    chosen = not hazard.only or has_trait(view, model, *hazard.only)
    return chosen and not (hazard.spares and has_trait(view, model, *hazard.spares))


def effect_on(view: View, hazard: Hazard, model: str) -> Effect | None:
    """That of the row in force for a model."""
    state = running(view)[hazard.id]
    return hazard.effects.get(state.rows.get(model, "") if hazard.each or hazard.who else state.row)


def checked_at(view: View, hazard: Hazard) -> When:
    if hazard.when is not When.WITH_WEATHER:
        return hazard.when
    return When.TURN_START if view.setting(CADENCE) == "turn" else When.ROUND_START


def unused(view: View) -> str:
    """Names the changes that belong to modes and add-ons which this game is without."""
    house, book = house_of(view), view.rulebook
    settings = set(map(folded, view.registry.settings))
    headings = dict.fromkeys(it.path.partition(".")[0] for it in house.changed_figures)
    idle = [
        *(f"setting {id}" for id in house.settings if folded(id) not in settings),
        *(f"figures {heading}" for heading in headings if heading not in book.figures),
        *(f"table {id}" for id in house.tables if id not in book.tables),
    ]
    if not idle:
        return ""
    events = [it.title for it in house.hazards.values() if it.event and EVENT not in book.tables]
    stranded = f" Without add-on conditions, only H starts {listed(events)}." if events else ""
    return f"Not part of this game: {listed(idle)}.{stranded}"
