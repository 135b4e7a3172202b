"""`tableside check`."""

from argparse import Namespace
from collections.abc import Mapping, Sequence
from itertools import repeat
from typing import Any

from tableside.armies.checking import Verdict, verdict_on
from tableside.armies.imported import Imported
from tableside.armies.summary import model_lines, size_of, squad_heading, vehicle_figures
from tableside.cli.output import print_columns, print_json, print_wrapped
from tableside.engine.forces import Profile
from tableside.engine.hooks import Problem
from tableside.rules.core.hooks import STATS
from tableside.rules.core.notation import stat_text, weapon_text
from tableside.storage.army_files import find_army
from tableside.storage.folder import saves_folder
from tableside.storage.house_rules import read_house_rules


def run(args: Namespace) -> int:
    imported = find_army(args.file, saves_folder(args.saves))
    house_rules = read_house_rules(args.rules, args.saves)
    mode = args.mode and args.mode.casefold()
    problems, penalties = verdict_on(imported.army, mode, house_rules) if mode else Verdict()
    prices = (f"{penalty.rule}: {penalty.message}" for penalty in penalties)
    imported = imported._replace(notes=(*imported.notes, *prices))
    if args.json:
        print_json(_as_json(imported, problems))
    else:
        print_army(imported)
        if mode:
            print(f"\n{'Problems' if problems else 'Legal'} in mode {mode}")
            print_columns([(problem.rule, problem.message) for problem in problems], "  ")
    return int(bool(problems))


def print_army(imported: Imported) -> None:
    army = imported.army
    print(", ".join((f"{army.name}: {size_of(army)}", *army.traits)))
    for squad in army.squads:
        print(f"\n{squad_heading(squad)}")
        if squad.details:
            print_wrapped([vehicle_figures(squad)])
        print_columns(list(model_lines(squad)), "  ")
    if imported.notes:
        print("\nNotes")
        print_wrapped(f"- {note}" for note in imported.notes)


def _as_json(imported: Imported, problems: Sequence[Problem]) -> dict[str, Any]:
    army = imported.army
    members = [(squad, model) for squad in army.squads for model in squad.models]
    return {
        "name": army.name,
        "points": army.points,
        "traits": army.traits,
        "models": [
            _model(model, squad.name, squad.traits, written)
            for (squad, model), written in zip(
                members, imported.written or repeat({}), strict=False
            )
        ],
        "problems": [{"rule": problem.rule, "message": problem.message} for problem in problems],
        "notes": imported.notes,
    }


def _model(
    model: Profile, unit: str, traits: tuple[str, ...], written: Mapping[str, str]
) -> dict[str, Any]:
    known = {stat: stat_text(stat, value) for stat, value in model.stats.items()}
    return {
        "name": model.name,
        "unit": unit or None,
        "stats": {stat: written.get(stat) or known.get(stat) for stat in STATS},
        "played": model.stats,
        "points": model.points,
        "weapons": [weapon_text(weapon) for weapon in model.weapons],
        "traits": list(dict.fromkeys((*model.traits, *traits))),
    }
