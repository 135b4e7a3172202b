"""Which language a run of the program speaks."""

import os
from collections.abc import Sequence
from pathlib import Path

from tableside.cli.parsing import Parser
from tableside.engine.messages import Language
from tableside.present.language import first_known, language_for, locale_wishes
from tableside.storage.folder import saves_folder
from tableside.storage.preferences import preferences


def wanted_language(argv: Sequence[str]) -> Language:
    """It is needed before the arguments are parsed, for --help and for their errors."""
    early = Parser(prog="tableside", add_help=False, allow_abbrev=False)
    early.add_argument("--lang")
    early.add_argument("--saves", type=Path)
    given, _ = early.parse_known_args(argv)
    if given.lang is not None:
        return language_for(given.lang.casefold())
    if named := os.environ.get("TABLESIDE_LANG"):
        return first_known([named])
    chosen = preferences(saves_folder(given.saves)).get("language", "")
    return first_known([chosen, *locale_wishes()])
