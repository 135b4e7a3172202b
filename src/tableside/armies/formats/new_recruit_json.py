"""New Recruit's JSON: BattleScribe's tree under `roster`."""

from tableside.armies.formats.entries import roster_from
from tableside.armies.formats.source import Source
from tableside.armies.reader import Reader
from tableside.armies.tree import Roster


def fits(source: Source) -> bool:
    return isinstance(source.json.get("roster"), dict)


def read(source: Source, reader: Reader) -> Roster:
    return roster_from(source.json["roster"], reader)
