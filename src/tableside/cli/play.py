"""`tableside` and `tableside play`."""

import sys
from argparse import Namespace

from tableside.engine.errors import Invalid
from tableside.storage.folder import find_game, saves_folder
from tableside.storage.sitting import Sitting


def run(args: Namespace) -> int:
    folder = saves_folder(args.saves)
    sitting = None if args.name is None else Sitting.open(find_game(folder, args.name))
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Invalid("Playing needs a terminal. Over SSH, use ssh -t.")
    from tableside.tui.app import Tableside

    app = Tableside(folder, sitting, plain=args.plain)
    app.run(mouse=False)
    if app.parting:
        print(f"tableside: {app.parting}", file=sys.stderr)
    return app.return_code or int(bool(app.parting))
