"""`tableside export`."""

import sys
from argparse import Namespace

from tableside.armies.export import as_csv
from tableside.storage.army_files import export_file, find_army, typed_path
from tableside.storage.folder import saves_folder


def run(args: Namespace) -> None:
    army = find_army(args.file, saves_folder(args.saves)).army
    if args.to is None:
        sys.stdout.buffer.write(as_csv(army))
    else:
        export_file(army, typed_path(args.to), args.replace)
        print(f"Wrote {army.name} to {args.to}")
