"""Every command and flag."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any, NoReturn

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import printable, whole_number

_LARGEST = 10**18 - 1


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {printable(message)}\nSee {self.prog} --help.\n")


def _number(least: int, most: int) -> Any:
    def read(text: str) -> int:
        try:
            return whole_number(text, say("it"), least, most)
        except Invalid as error:
            raise ArgumentTypeError(str(error)) from None

    return read


_FLAGS: dict[str, dict[str, Any]] = {
    "name": {"metavar": "NAME", "help": "a game's name, or the path of its save"},
    "--saves": {"type": Path, "metavar": "DIR", "help": "the folder of saved games"},
    "--json": {"action": "store_true", "help": "print JSON"},
    "--plain": {"action": "store_true", "default": SUPPRESS, "help": "draw with ASCII only"},
    "--watch": {"action": "store_true", "help": "a read-only scoreboard"},
    "--seed": {"type": _number(-_LARGEST, _LARGEST), "metavar": "N", "help": "fixes all chance"},
    "--mod": {"type": _number(-999, 999), "default": 0, "metavar": "N", "help": "add to the roll"},
    "--rules": {"type": Path, "metavar": "FILE", "help": "house rules, such as acid-rain"},
    "table": {"metavar": "TABLE", "help": "a table's id, such as injury"},
}


def parser() -> ArgumentParser:
    top = _Parser(
        prog="tableside",
        description="A game tracker for the tabletop. With no command it opens the home screen.",
    )
    top.add_argument("--saves", **_FLAGS["--saves"])
    top.add_argument("--plain", action="store_true", help=_FLAGS["--plain"]["help"])
    top.set_defaults(module="play", name=None, watch=False, failure=1)
    commands = top.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, help: str, *flags: str, module: str = "") -> ArgumentParser:
        sub = commands.add_parser(name, help=help, description=help)
        for flag in flags:
            sub.add_argument(flag, **_FLAGS[flag])
        sub.add_argument("--saves", **_FLAGS["--saves"], default=SUPPRESS)
        sub.set_defaults(module=module or name)
        return sub

    command("play", "go straight into a game", "name", "--plain", "--watch")

    new = command("new", "make a game without opening it", "--seed", "--rules")
    new.add_argument("name", metavar="NAME")
    new.add_argument("--mode", required=True, help="skirmish, battle, raid or chase")
    many: dict[str, Any] = {"action": "append", "default": []}
    new.add_argument(
        "--with", dest="addons", metavar="ADDON", **many, help="crates, conditions or flora"
    )
    new.add_argument(
        "--army",
        dest="armies",
        metavar="FILE",
        **many,
        help="for each side: a file, or an army in the library",
    )
    new.add_argument("--set", dest="settings", metavar="KEY=VALUE", **many, help="a setting")

    army: dict[str, Any] = {
        "metavar": "FILE",
        "help": "a roster or CSV file, or an army in the library",
    }
    check = command("check", "read an army, and check it for a mode", "--json", "--rules")
    check.add_argument("file", **army)
    check.add_argument("--mode", help="whose rules for a force it must meet")
    check.set_defaults(failure=2)

    keep = command("import", "put an army in the library", module="importing")
    keep.add_argument("file", metavar="FILE", help=".ros, .rosz, New Recruit .json, or CSV")
    keep.add_argument("--name", help="in place of the file's own")
    keep.add_argument("--replace", action="store_true", help="replace an army of that name")

    export = command("export", "print an army as CSV")
    export.add_argument("file", metavar="ARMY", help=army["help"])
    export.add_argument("-o", dest="to", metavar="FILE", help="write it to a file")
    export.add_argument("--replace", action="store_true", help="write over that file")

    command("armies", "list the armies in the library")
    command("list", "list the saved games", "--json", module="listing")
    command("show", "print a game", "name", "--json")

    roll = command(
        "roll", "roll on a table, or look up dice", "table", "--mod", "--json", "--rules"
    )
    # With nargs="*", argparse would refuse dice that follow a flag.
    dice = roll.add_argument("dice", nargs="+", default=[], metavar="DIE", help="what you rolled")
    dice.required = False
    roll.usage = "%(prog)s [options] TABLE [DIE ...]"

    command("odds", "print a table's exact odds", "table", "--mod", "--json", "--rules")

    rules = command("rules", "print a rule, or list them all", "--rules")
    rules.add_argument("id", nargs="?", metavar="ID")
    rules.add_argument("--toml", action="store_true", help="print it as a house rules file")

    standings = command("standings", "print a tournament's table", "--json")
    standings.add_argument("name", metavar="NAME", help="a tournament's name")

    autoplay = command("autoplay", "play on with random legal choices", "name", "--seed")
    autoplay.add_argument("--steps", type=_number(0, 1_000_000), required=True, metavar="N")

    report = command("report", "write the battle report", "name")
    report.add_argument(
        "-o",
        "--output",
        type=Path,
        metavar="FILE",
        help="FILE.md or FILE.html; without it, Markdown is printed",
    )

    return top
