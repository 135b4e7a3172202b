"""The command line. Each command is a module, imported only when it is run."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from tableside.cli.arguments import parser
from tableside.engine.errors import Refused
from tableside.engine.text import printable


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        # Names may be in any script, and SSH often brings a locale that the Pi lacks.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    args = parser().parse_args(argv)
    try:
        status: int | None = import_module(f"tableside.cli.{args.module}").run(args)
        sys.stdout.flush()
    except Refused as error:
        print(f"tableside: {printable(str(error))}", file=sys.stderr)
        return int(args.failure)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except OSError as error:
        print(f"tableside: {printable(str(error))}", file=sys.stderr)
        return int(args.failure)
    except KeyboardInterrupt:
        return 130
    return status or 0
