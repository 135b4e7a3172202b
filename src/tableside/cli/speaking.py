"""Which language a run of the program speaks."""

import os
from argparse import Namespace

from tableside.engine.messages import Language
from tableside.present.language import first_known, language_for, locale_wishes
from tableside.storage.folder import saves_folder
from tableside.storage.preferences import preferences


def wanted_language(given: Namespace) -> Language:
    """From the flags of `first_look`."""
    if given.lang is not None:
        return language_for(given.lang.casefold())
    if named := os.environ.get("TABLESIDE_LANG"):
        return first_known([named])
    chosen = preferences(saves_folder(given.saves)).get("language", "")
    return first_known([chosen, *locale_wishes()])
