"""Rain spores: in wet weather, craters all around the place where they were woken."""

from collections.abc import Iterator

from tableside.engine.dice import HOUR, parse_dice
from tableside.engine.hooks import Moment
from tableside.engine.messages import listed, say
from tableside.engine.questions import Pick, Roll
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.addons.cadence import CADENCE, EACH_TURN
from tableside.rules.addons.flora.base import (
    ASLEEP,
    AWAKE,
    RULES,
    SPENT,
    Plant,
    change_patch,
    figures,
    grow,
    growing,
    patches_of,
    reach,
)
from tableside.rules.addons.flora.discovery import nearest
from tableside.rules.core.hooks import WET_WEATHER
from tableside.rules.tabletop.blows import hit

SPORES = "rain-spores"
_RULE = f"flora.{SPORES}"


@RULES.task("sprout")
def sprout(table: Table, id: str, models: tuple[str, ...]) -> None:
    if id not in growing(table, SPORES, ASLEEP):
        table.drop(_RULE, say("{name}: the rain spores wake only once", name=table.name(id)))
    if not (wet := table.gather(WET_WEATHER)):
        table.drop(
            _RULE, say("{name}: rain spores are harmless without wet weather", name=table.name(id))
        )
    model = nearest(table, _RULE, id, models)
    change_patch(table, id, state=AWAKE, origin=table.name(model))
    text = say(
        "Rain spores wake in the {wet}: mark where {model} stands",
        wet=listed(wet),
        model=table.name(model),
    )
    table.log(_RULE, text, [model])
    table.queue(erupt, id)


@RULES.on(EACH_TURN)
def _each_turn(table: Table) -> None:
    for id in growing(table, SPORES, AWAKE):
        table.queue(erupt, id)


@RULES.at(Moment.SETTLED, "dry-out")
def dry_out(table: Table) -> None:
    for id in growing(table, SPORES, AWAKE):
        if not table.gather(WET_WEATHER):
            change_patch(table, id, state=SPENT)
            table.log(
                _RULE, say("{name}: the rain spores end with the wet weather", name=table.name(id))
            )


def _origin(view: View, id: str) -> str:
    origin = patches_of(view)[id].origin
    return f"where {origin} stood" if origin else view.name(id)


@RULES.task("erupt")
def erupt(table: Table, id: str) -> None:
    dry_out(table)
    if id not in growing(table, SPORES, AWAKE):
        return
    numbers, name, origin = figures(table, SPORES), table.name(id), _origin(table, id)
    text = say("Rain spores at {name}: how many burst?", name=name)
    count = table.roll_dice(_RULE, text, numbers["count"], about=(id,), chore=True)
    dice, bonus = parse_dice(numbers["scatter"])
    roll = Roll(
        _RULE,
        f"Inches and then the hour, for {counted(count, 'crater')}",
        (id,),
        dice=(*dice, HOUR),
        times=count,
        faces=True,
        chore=True,
    )
    faces, each = table.roll(roll).faces, len(dice) + 1
    throws = [faces[n : n + each] for n in range(0, len(faces), each)]
    places = listed(f"{sum(far) + bonus}\" toward {hour} o'clock" for *far, hour in throws)
    craters = counted(count, "crater")
    table.log(
        _RULE,
        say(
            "Rain spores: {craters}, {places} from {origin}",
            craters=craters,
            places=places,
            origin=origin,
        ),
    )
    notes = (say("From {origin}: {places}.", origin=origin, places=places),)
    # Nobody is in two craters who is not in one, so an empty answer ends the asking.
    caught, struck = tuple(table.models()), list[str]()
    for n in range(1, count + 1):
        text = f'Who is within {numbers["radius"]}" of {"a crater" if n == 1 else f"{n} craters"}?'
        caught = table.pick(Pick(_RULE, text, (), notes, options=caught))
        struck += caught
    hit(table, struck, numbers["strength"], modifier=0)


def _summary(view: View, id: str) -> str:
    if patches_of(view)[id].state == AWAKE:
        return "bursting"
    return "asleep" if view.gather(WET_WEATHER) else "harmless while dry"


def _lines(view: View, id: str) -> Iterator[str]:
    numbers = figures(view, SPORES)
    if patches_of(view)[id].state == AWAKE:
        yield (
            f"Each {view.setting(CADENCE)} until the wet weather ends: {numbers['count']} craters, "
            f'{numbers["scatter"]}" from {_origin(view, id)}.'
        )
    else:
        yield f'Wakes at {reach(view, SPORES)}" in fog, geysers, a cyclone or snow.'
    yield f'A crater hits all within {numbers["radius"]}" at S{numbers["strength"]}.'


def _ready(view: View, id: str) -> bool:
    return patches_of(view)[id].state == ASLEEP and bool(view.gather(WET_WEATHER))


grow(Plant(SPORES, sprout, _summary, _lines, ready=_ready))
