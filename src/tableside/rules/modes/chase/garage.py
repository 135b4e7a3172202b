"""Vehicles and occupants into a game: as a force, one by one in setup, or in mid-chase."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from itertools import islice

from attrs import evolve

from tableside.engine.errors import Invalid
from tableside.engine.forces import Army, Profile, Squad
from tableside.engine.hooks import PROBLEMS, Problem
from tableside.engine.messages import grouped, say
from tableside.engine.questions import Field, Form, choice
from tableside.engine.ruleset import Action, Stage
from tableside.engine.state import Kind, Model
from tableside.engine.table import Table
from tableside.engine.text import MAX_MODELS, clean_name, printable
from tableside.engine.view import View
from tableside.rules.core import forces
from tableside.rules.modes.chase import cards, occupants
from tableside.rules.modes.chase.base import RULES
from tableside.rules.modes.chase.cards import card_of, vehicle_details
from tableside.rules.modes.chase.occupants import DRIVER, HIT_POINTS, MOST_OCCUPANTS, seated

RULE = "chase.vehicle"
_ANY_TIME = Stage.SETUP | Stage.PLAY


def samples(view: View) -> list[Army]:
    return forces.sample_armies(view, "chase")


def enlist(table: Table, side: str, army: Army) -> None:
    forces.enlist(table, side, evolve(army, squads=_vehicles(table, army)))


def bring_in(table: Table, side: str, army: Army) -> None:
    for squad in _vehicles(table, army):
        _join(table, side, squad)


def _vehicles(view: View, army: Army) -> tuple[Squad, ...]:
    _make_room(view, len(army.squads))
    for squad in army.squads:
        if not squad.name or "kind" not in map(str.casefold, squad.details):
            what = squad.name or next((model.name for model in squad.models), "a squad")
            raise Invalid(
                say(
                    "{army} cannot join a chase: {what} is not a vehicle. A vehicle is a named "
                    "squad with the detail Kind, ground or aircraft.",
                    army=army.name,
                    what=what,
                )
            )
    return tuple(_roadworthy(view, squad) for squad in army.squads)


def _make_room(view: View, vehicles: int) -> None:
    if len(view.game.units) + vehicles > MAX_MODELS:
        raise Invalid(
            say("A chase can have at most {max_models} vehicles.", max_models=grouped(MAX_MODELS))
        )


def _roadworthy(view: View, squad: Squad) -> Squad:
    if len(squad.models) > MOST_OCCUPANTS:
        raise Invalid(
            say(
                "{squad}: a vehicle can have at most {most_occupants} occupants.",
                squad=squad.name,
                most_occupants=MOST_OCCUPANTS,
            )
        )
    where, crew = squad.name, []
    try:
        details = vehicle_details(view, squad.details)
        for profile in squad.models:
            where = f"{profile.name} in {squad.name}"
            crew.append(seated(view, profile))
    except Invalid as error:
        raise Invalid(f"{where}: {error}") from None
    return evolve(squad, models=tuple(crew), details=details)


@RULES.on(PROBLEMS)
def _problems(view: View) -> Iterator[Problem]:
    for vehicle, unit in view.game.units.items():
        card = card_of(view, vehicle)
        if not view.roster.members[vehicle]:
            yield Problem(RULE, unit.side, say("{unit} has no driver", unit=unit.name))
        if card.start_speed > card.top_speed:
            yield Problem(RULE, unit.side, say("{unit} starts above its top speed", unit=unit.name))
        slips = [*_misspelt(unit.name, unit.details, cards.HEADINGS)]
        for occupant in view.roster.members[vehicle]:
            profile = view.model(occupant).profile
            slips += _misspelt(profile.name, profile.details, occupants.HEADINGS)
        yield from (Problem(RULE, unit.side, slip) for slip in slips)


def _misspelt(name: str, details: Mapping[str, str], headings: Sequence[Field]) -> Iterator[str]:
    """A misspelt heading would otherwise pass for a missing one, and get the usual figure."""
    known = [field.id for field in headings]
    for heading in islice((it[:40] for it in details if it not in known), len(known)):
        if near := get_close_matches(heading.capitalize(), known, n=1, cutoff=0.75):
            yield f"{name}: '{printable(heading)}' is not read. Is it {near[0]}?"


def filled(headings: Sequence[Field], details: Mapping[str, str]) -> list[Field]:
    return [field._replace(value=details[field.id]) for field in headings]


def typed(headings: Sequence[Field], form: Mapping[str, str]) -> dict[str, str]:
    return {field.id: form[field.id] for field in headings}


def occupant_fields(profile: Profile) -> list[Field]:
    details = profile.details | {HIT_POINTS: str(profile.stats["W"])}
    return [
        Field("name", say("Name"), profile.name, fresh=True),
        *filled(occupants.HEADINGS, details),
    ]


def typed_occupant(view: View, form: Mapping[str, str], old: Profile) -> Profile:
    details = old.details | typed(occupants.HEADINGS, form)
    return seated(view, evolve(old, name=clean_name(form["name"]), details=details))


@RULES.action(
    Action(
        id="add",
        label=say("Add a vehicle"),
        rule=RULE,
        key="a",
        on=(Kind.SIDE,),
        stage=Stage.SETUP,
        hint=say("add vehicle"),
    )
)
def add_vehicle(table: Table, things: tuple[str, ...]) -> None:
    _make_room(table, 1)
    patterns = {it.details["Type"]: it.details for army in samples(table) for it in army.squads}
    labels = {type: type.capitalize() for type in patterns}
    notes = () if table.game.in_setup else ("For one from the library, press Esc and then y.",)
    like = table.choose(RULE, say("A new vehicle. Which is it most like?"), labels, notes=notes)
    driver = seated(table, Profile("Driver", traits=(DRIVER,)))
    sides = {f"{n} {table.name(side)}": side for n, side in enumerate(table.game.sides, 1)}
    own = next(label for label, side in sides.items() if side == things[0])
    skills = [field for field in occupant_fields(driver) if field.id in ("Reflexes", "Skill")]
    fields = (
        Field("name", say("Name"), labels[like], fresh=True),
        choice("side", say("Side"), list(sides), own),
        Field("driver", say("Driver"), driver.name, hint=say("empty for none"), fresh=True),
        *skills,
        *filled(cards.HEADINGS, vehicle_details(table, patterns[like])),
    )
    text = say("A new vehicle. Enter takes it as it stands.")
    form = table.fill_in(Form(RULE, text, fields=fields, live=True))
    crew = []
    if form["driver"]:
        details = driver.details | typed(skills, form)
        crew.append(evolve(driver, name=clean_name(form["driver"]), details=details))
    details = vehicle_details(table, typed(cards.HEADINGS, form))
    squad, side = Squad(clean_name(form["name"]), tuple(crew), details=details), sides[form["side"]]
    _join(table, side, squad)


def _join(table: Table, side: str, squad: Squad) -> None:
    forces.add_squad(table, side, squad)
    vehicle = next(reversed(table.game.units))
    if not table.game.in_setup:
        table.change(order=(*table.game.order, vehicle))
    table.log(
        RULE,
        say("{vehicle} joins {side}", vehicle=table.name(vehicle), side=table.name(side)),
        [vehicle],
    )


@RULES.action(
    Action(
        id="reinforce",
        label=say("Add a vehicle"),
        rule=RULE,
        key="a",
        on=(Kind.SIDE,),
        weight=0.001,
        rare=True,
    )
)
def reinforce(table: Table, things: tuple[str, ...]) -> None:
    add_vehicle(table, things)


@RULES.action(
    Action(
        id="copy",
        label=say("Copy"),
        rule=RULE,
        key="c",
        on=(Kind.UNIT,),
        stage=Stage.SETUP,
        hint=say("copy"),
    )
)
def copy(table: Table, things: tuple[str, ...]) -> None:
    _make_room(table, 1)
    unit = table.game.units[things[0]]
    crew = tuple(table.model(it).profile for it in table.roster.members[things[0]])
    _join(table, unit.side, Squad(unit.name, crew, unit.traits, unit.points, unit.details))


@RULES.action(
    Action(
        id="add-occupant",
        label=say("Add an occupant"),
        rule=RULE,
        key="A",
        on=(Kind.UNIT,),
        stage=_ANY_TIME,
        weight=0.001,
        rare=True,
    )
)
def add_occupant(table: Table, things: tuple[str, ...]) -> None:
    (vehicle,) = things
    if len(table.roster.members[vehicle]) >= MOST_OCCUPANTS:
        raise Invalid(
            say(
                "A vehicle can have at most {most_occupants} occupants.",
                most_occupants=MOST_OCCUPANTS,
            )
        )
    blank = seated(table, Profile("Passenger" if table.roster.members[vehicle] else "Driver"))
    text = say("A new occupant of {vehicle}", vehicle=table.name(vehicle))
    form = table.fill_in(Form(RULE, text, things, fields=tuple(occupant_fields(blank))))
    profile = typed_occupant(table, form, blank)
    added = table.add_models([Model(table.side_of(vehicle), profile, vehicle)])
    table.log(
        RULE,
        say("{profile} is aboard {vehicle}", profile=profile.name, vehicle=table.name(vehicle)),
        added,
    )
