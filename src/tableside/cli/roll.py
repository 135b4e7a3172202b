"""`tableside roll`."""

from argparse import Namespace
from random import choice

from tableside.cli.output import print_json
from tableside.engine.dice import faces_of, parse_dice
from tableside.engine.errors import Invalid
from tableside.engine.questions import Roll
from tableside.engine.reading import faces_text, read
from tableside.engine.text import whole_number
from tableside.rules.catalogue import whole_rulebook


def run(args: Namespace) -> None:
    table = whole_rulebook().table(args.table.casefold())
    if table.dice:
        dice, bonus = parse_dice(table.dice)
        typed = args.dice or [faces_text([choice(faces_of(die)) for die in dice])]
        reading = read(Roll(table.rule, table.title, dice=dice, bonus=bonus), typed)
        shown, total = reading.faces or (reading.total - bonus,), reading.total + args.mod
    elif len(args.dice) == 1:
        shown = (whole_number(args.dice[0], "The number", -999_999, 999_999),)
        total = shown[0] + args.mod
    else:
        raise Invalid(f"Table {table.id} is not rolled. Give one number. {table.title}.")
    row = table.row_for(total)
    if args.json:
        print_json(
            {"table": table.id, "dice": shown, "total": total, "row": row.id, "text": row.text}
        )
        return
    added = f" {args.mod:+}" if args.mod else ""
    working = " ".join(map(str, shown)) + added + (f" = {total}" if added or len(shown) > 1 else "")
    print(f"{table.id} {working}: {row.id}. {row.text}".rstrip())
