"""`tableside import`."""

from argparse import Namespace

from attrs import evolve

from tableside.cli.check import print_army
from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import clean_name
from tableside.storage.army_files import import_file, typed_path
from tableside.storage.folder import saves_folder
from tableside.storage.library import Library


def run(args: Namespace) -> None:
    saves = saves_folder(args.saves)
    imported, library = import_file(typed_path(args.file), saves), Library(saves)
    name = imported.army.name if args.name is None else clean_name(args.name, say("An army's name"))
    if library.has(name) and not args.replace:
        raise Invalid(
            say("The library already has '{name}'. Use --name NAME, or --replace.", name=name)
        )
    army = evolve(imported.army, name=name)
    print_army(imported._replace(army=army))
    print(f"\nKept '{name}' in {library.keep(army, args.replace).path}")
