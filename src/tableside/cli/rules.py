"""`tableside rules`."""

from argparse import Namespace

from tableside.cli.output import print_columns, print_wrapped
from tableside.rules.catalogue import whole_rulebook
from tableside.rules.pages import rule_page


def run(args: Namespace) -> None:
    rulebook = whole_rulebook()
    if args.id is None:
        print_columns([(rule.id, rule.title) for rule in rulebook.rules.values()])
    else:
        print_wrapped(line.replace("**", "") for line in rule_page(rulebook, args.id.casefold()))
