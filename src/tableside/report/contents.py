"""What a report says, in order."""

from collections.abc import Iterator, Sequence

from tableside.engine.hooks import HEADLINE, PANELS
from tableside.engine.log import Entry, EntryKind
from tableside.engine.messages import listed
from tableside.engine.run import DICE
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.report.blocks import SIGNATURE, Block, Heading, Item, Items, Paragraph
from tableside.report.charts import charts
from tableside.report.fates import fates
from tableside.report.forces import forces
from tableside.report.luck import luck
from tableside.report.story import story

_SKIES = ("night.roll", "event.roll")
_NO_HAZARD = ("chase.round", "house.rules")
_UNSET = ("0", "roll")


def contents(name: str, view: View, log: Sequence[Entry]) -> list[Block]:
    return [
        Heading(name, 1),
        *_outcome(view),
        *_section("The course of the game", list(charts(view, log))),
        *_section("Forces", list(forces(view))),
        *_section("Conditions", list(_conditions(view, log))),
        *_section("House rules and waivers", list(_agreements(view, log))),
        *_section("The story", list(story(view, log))),
        *_section("What became of them", list(fates(view, log))),
        *_section("Dice luck", list(luck(view, log))),
        Paragraph(SIGNATURE),
    ]


def _section(title: str, blocks: list[Block]) -> list[Block]:
    return [Heading(title), *blocks] if blocks else []


def _outcome(view: View) -> Iterator[Block]:
    game, clock = view.game, view.clock
    if game.result:
        state = f"{game.result.text.rstrip('.')}."
    elif game.in_setup:
        state = "The game has not begun."
    else:
        state = f"Still being played: round {clock.round}, {clock.phase} phase."
    yield Paragraph(state, strong=True)
    titles = {rules.id: rules.title for rules in view.registry.rule_sets}
    addons = f", with {listed(game.addons)}" if game.addons else ""
    length = f" It lasted {counted(clock.round, 'round')}." if game.result else ""
    yield Paragraph(f"{titles[game.mode]}{addons}.{length}")
    yield Items(
        [
            Item(
                f"{view.name(side)}: {', '.join(map(str.strip, view.gather_for(HEADLINE, side)))}",
                strong=(won := bool(game.result and side in game.result.winners)),
                aside="winner" * won,
            )
            for side in game.sides
        ]
    )


def _conditions(view: View, log: Sequence[Entry]) -> Iterator[Block]:
    if rolled := [Item(entry.text) for entry in log if entry.rule in _SKIES]:
        yield Items(rolled)
    if panels := [it for it in view.gather(PANELS) if not it.listed and it.rule not in _NO_HAZARD]:
        yield Paragraph("On the table at the end:" if view.game.result else "On the table now:")
        yield Items([Item(f"{panel.title}: {panel.summary}") for panel in panels])
    settings = [
        f"{setting.label.partition(' (')[0]}: {value}."
        for setting in view.registry.settings.values()
        if setting is not DICE and (value := view.setting(setting)) not in _UNSET
    ]
    if settings:
        yield Paragraph(" ".join(settings))


def _agreements(view: View, log: Sequence[Entry]) -> Iterator[Block]:
    if view.game.house_rules:
        from tableside.house_rules.document import loaded

        house = loaded(view.game.house_rules)
        yield Paragraph(f"House rules: {house.name}", strong=True)
        yield from map(Paragraph, house.about)
        yield Items(list(map(Item, house.changes)))
    else:
        yield Paragraph("No house rules.")
    agreed = [
        Item(f"Round {e.round}: {e.text}" if e.round else e.text, aside=e.rule or "")
        for e in log
        if e.kind in (EntryKind.AGREEMENT, EntryKind.WAIVER)
    ]
    yield Items(agreed) if agreed else Paragraph("No rule was waived.")
