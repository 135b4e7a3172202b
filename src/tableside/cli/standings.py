"""`tableside standings`."""

import sys
from argparse import Namespace
from typing import Any

from attrs import asdict

from tableside.cli.output import print_columns, print_json
from tableside.rules.modes.raid.tournament import (
    Raid,
    Standing,
    pairings,
    standings,
    standings_table,
)
from tableside.storage.folder import saves_folder
from tableside.storage.tournaments import Scorebook, find_tournament


def run(args: Namespace) -> None:
    saves = saves_folder(args.saves)
    book = Scorebook.open(saves, find_tournament(saves, args.name))
    tournament = book.tournament
    raids = [tournament.raid(pairing) for pairing in pairings(tournament.players)]
    for progress in book.progress.values():
        if progress.problem:
            print(f"tableside: {progress.problem} Its last known result stands.", file=sys.stderr)
    if args.json:
        rows = list(map(_standing, standings(tournament)))
        print_json(
            {"name": tournament.name, "standings": rows, "pairings": list(map(_raid, raids))}
        )
    else:
        played = sum(raid.outcome is not None for raid in raids)
        print(f"{tournament.name}: {played} of {len(raids)} raids played\n")
        print_columns(standings_table(tournament))


def _standing(standing: Standing) -> dict[str, Any]:
    row = standing._asdict()
    tools, barred = row.pop("next_raid")
    return row | {"tools": tools, "rookie_barred": barred}


def _raid(raid: Raid) -> dict[str, Any]:
    result = raid.outcome and asdict(raid.outcome) | {"typed": raid.typed is not None}
    return raid.pairing._asdict() | {"game": raid.game or None, "result": result}
