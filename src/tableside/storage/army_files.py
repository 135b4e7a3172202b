"""Armies from and to files outside the library."""

import os
from pathlib import Path

from tableside.armies.export import as_csv
from tableside.armies.imported import Imported, Notes
from tableside.armies.reading import read_army
from tableside.engine.errors import Invalid
from tableside.engine.forces import Army
from tableside.engine.messages import say
from tableside.engine.text import MAX_NAME, printable
from tableside.storage.armoury import Armoury
from tableside.storage.errors import SaveError
from tableside.storage.files import read_limited
from tableside.storage.library import Library, army_from_bytes

PASTED = "Pasted army"
"""The name of one whose rows give none."""
_ENVELOPE = 200


def typed_path(typed: str) -> Path:
    """Unlike Path's own, this leaves a ~ that names no user as it is."""
    return Path(os.path.expanduser(typed))  # noqa: PTH111


def import_file(path: Path, saves: Path) -> Imported:
    """A roster, a CSV file, or a file from another library."""
    data = read_limited(path)
    if b'"tableside-' in data[:_ENVELOPE]:
        return _as_imported(army_from_bytes(data, path))
    return read_army(data, path.name, Armoury(saves).weapons)


def import_text(text: str, saves: Path) -> Imported:
    return read_army(text.encode(errors="replace"), PASTED, Armoury(saves).weapons)


def find_army(name: str, saves: Path) -> Imported:
    """In the file of that name, or failing that in the library."""
    path = typed_path(name)
    if not os.path.isfile(path) and (army := Library(saves).find(name)):  # noqa: PTH113
        return _as_imported(army)
    if not os.path.exists(path):  # noqa: PTH110 - unlike Path's, it takes a name that is too long
        raise Invalid(
            say("There is no file '{name}', and no such army in the library.", name=name[:MAX_NAME])
        )
    return import_file(path, saves)


def _as_imported(army: Army) -> Imported:
    notes = Notes()
    notes.add_missing_stats(army)
    return Imported(army, notes.lines())


def export_file(army: Army, path: Path, overwrite: bool = False) -> None:
    data = as_csv(army)
    try:
        with path.open("wb" if overwrite else "xb") as file:
            file.write(data)
    except OSError as error:
        raise SaveError(
            say(
                "Cannot write {path}: {strerror}.",
                path=printable(str(path)),
                strerror=error.strerror,
            )
        ) from None
