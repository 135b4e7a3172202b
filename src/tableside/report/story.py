"""The log as a story, round by round."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from tableside.engine.log import STRENGTH, Entry, EntryKind
from tableside.engine.view import View
from tableside.report.blocks import Block, Heading, Item, Items, Paragraph

TURN = "core.turn"


def turns(log: Sequence[Entry]) -> list[list[Entry]]:
    """The first is the setup, and may be empty."""
    found: list[list[Entry]] = [[]]
    for entry in log:
        if entry.rule == TURN or entry.round != (found[-1][0].round if found[-1] else 0):
            found.append([])
        found[-1].append(entry)
    return found


def story(view: View, log: Sequence[Entry]) -> Iterator[Block]:
    for round, grouped in groupby(filter(None, turns(log)), lambda turn: turn[0].round):
        played = list(grouped)
        yield Heading(f"Round {round}" if round else "Before the battle", 3)
        if round and (balance := _balance(view, played)):
            yield Paragraph(balance)
        for turn in played:
            if items := [_item(entry) for entry in turn if _is_told(entry)]:
                if turn[0].rule == TURN:
                    yield Heading(turn[0].text.removeprefix(f"Round {round}: "), 4)
                yield Items(items)
        if not any(_is_told(entry) for turn in played for entry in turn):
            yield Paragraph("Nothing was recorded.")


def _is_told(entry: Entry) -> bool:
    if entry.changes:
        return True
    if entry.rule is None:
        # With dice it is a roll that led to no line, and without, a note by the players.
        return not entry.dice
    return entry.rule != TURN and entry.kind != EntryKind.STEP


def _item(entry: Entry) -> Item:
    return Item(entry.text, bool(entry.changes), "" if entry.rule else "note")


def _balance(view: View, played: list[list[Entry]]) -> str:
    changes: Counter[tuple[str, str]] = Counter()
    for change in (change for turn in played for entry in turn for change in entry.changes):
        changes[change.side, change.what] += change.by
    parts = []
    for side in (*view.game.sides, ""):
        own = [_change(what, by) for (whose, what), by in changes.items() if whose == side and by]
        if own:
            parts.append(f"{view.name(side) if side else 'In all'}: {', '.join(own)}.")
    return " ".join(parts)


def _change(what: str, by: int) -> str:
    return f"{-by} lost" if what == STRENGTH and by < 0 else f"{what} {by:+}"
