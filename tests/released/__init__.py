"""What players stored with a release, and what that release answered about it.

Each zip was written by the release that it is named after, and never changes. It holds a saves
folder and `answers.json`.
"""

import json
from functools import cache
from pathlib import Path
from zipfile import ZipFile

ARCHIVE = Path(__file__).parent / "0.1.0.zip"


@cache
def answers():
    with ZipFile(ARCHIVE) as archive:
        return json.loads(archive.read("answers.json"))


def unpack(folder):
    """Returns the saves folder."""
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(folder)
    return folder / "saves"


def as_far_as(released, now):
    """Today's answer without the keys that were added since."""
    if isinstance(released, dict) and isinstance(now, dict):
        return {key: as_far_as(released[key], now[key]) for key in released if key in now}
    if isinstance(released, list) and isinstance(now, list) and len(released) == len(now):
        return list(map(as_far_as, released, now))
    return now
