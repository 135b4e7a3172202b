"""Where games are kept, and how a name becomes a file in that folder."""

import os
import re
import unicodedata
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from tableside.engine.errors import Invalid
from tableside.engine.hashing import blake2b
from tableside.engine.messages import NOTHING, Message, listed, say, say_as, verbatim
from tableside.engine.state import SETUP
from tableside.engine.text import clean_name, printable
from tableside.storage.codec import damage_in, reading
from tableside.storage.errors import SaveError, cause_of
from tableside.storage.files import as_on_disk, read_limited
from tableside.storage.patches import Document
from tableside.storage.save_file import open_save
from tableside.storage.system import is_device
from tableside.storage.values import exactly, read_templates, read_text

_UNSAFE = re.compile(r'[/\\:*?"<>|%]|^\.')
_LONGEST_STEM = 200


def checkout() -> Path | None:
    """The project's root, when the program runs from its source."""
    root = Path(__file__).parents[3]
    return root if (root / "screens.css").is_file() and (root / "src").is_dir() else None


def saves_folder(chosen: Path | None = None) -> Path:
    if named := chosen or os.environ.get("TABLESIDE_SAVES"):
        return Path(named).expanduser()
    if root := checkout():
        return root / "saves"
    from platformdirs import user_data_path

    return user_data_path("tableside")


def file_name(name: str) -> str:
    """Different names give different files, none of them hidden or outside the folder."""
    stem = _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", unicodedata.normalize("NFC", name))
    if is_device(stem):
        stem = f"%{ord(stem[0]):02X}{stem[1:]}"
    if len(encoded := stem.encode()) > _LONGEST_STEM:
        digest = blake2b(encoded, digest_size=8).hexdigest()
        stem = f"{encoded[: _LONGEST_STEM - 20].decode(errors='ignore')}~{digest}"
    return f"{stem}.json"


def name_of(path: Path, stored: str = "") -> str:
    """A file that was renamed or copied goes by its new name."""
    unchanged = file_name(stored) == unicodedata.normalize("NFC", path.name)
    return stored if unchanged else printable(unquote(path.stem))


def json_files(folder: Path) -> list[Path]:
    """The most recently written first."""
    try:
        files = [path for path in folder.glob("[!.]*.json") if path.is_file()]
        return sorted(files, key=lambda path: (-path.stat().st_mtime_ns, path.name))
    except OSError as error:
        file, cause = printable(str(folder)), cause_of(error)
        raise SaveError(say("Cannot read {file}: {cause}.", file=file, cause=cause)) from None


def find_game(folder: Path, name: str) -> Path:
    """By its name, or failing that as the path of a save."""
    typed = clean_name(name[:200], say("A game's name"))
    for path in (folder / file_name(typed), Path(name)):
        if os.path.isfile(path):  # noqa: PTH113 - unlike Path's, it takes a name that is too long
            return as_on_disk(path)
    for path in json_files(folder):
        if typed.casefold() in (name_of(path).casefold(), path.name.casefold()):
            return path
    raise Invalid(
        say("There is no game '{name}' in {folder}.", name=typed, folder=printable(str(folder)))
    )


class Summary(NamedTuple):
    name: str
    path: Path
    mode: str = ""
    round: int = 0
    phase: str = ""
    steps: int = 0
    over: bool = False
    problem: Message = NOTHING
    """Why it cannot be opened."""
    winners: tuple[str, ...] = ()

    @property
    def state(self) -> Message:
        if self.problem:
            return self.problem
        if self.winners:
            return say("over: won by {sides}", sides=listed(self.winners))
        if self.over or self.phase == SETUP:
            return say_as("game", "over") if self.over else say_as("game", "setup")
        return say("round {round}, {phase}", round=self.round, phase=_phase_name(self.phase))


def _phase_name(id: str) -> Message:
    """A mode knows its own phases, but loading every mode would slow the list of games."""
    names = {
        "movement": say_as("phase", "movement"),
        "shooting": say_as("phase", "shooting"),
        "assault": say_as("phase", "assault"),
        "combat": say_as("phase", "combat"),
        "hand-to-hand": say_as("phase", "hand-to-hand"),
        "psychic": say_as("phase", "psychic"),
        "rally": say_as("phase", "rally"),
        "end": say_as("phase", "end"),
        "upkeep": say_as("phase", "upkeep"),
        "driving": say_as("phase", "driving"),
    }
    return names.get(id) or verbatim(id)


def list_games(folder: Path) -> list[Summary]:
    return [_summary(path) for path in json_files(folder)]


def _summary(path: Path) -> Summary:
    """Read without loading the game's rules."""
    file = printable(path.name)
    try:
        document = open_save(read_limited(path), file)
        with damage_in(file), reading("game"):
            game = document["game"]
            clock = game.get("clock", {})
            return Summary(
                name_of(path, printable(document["name"])),
                path,
                printable(game["mode"]),
                exactly(int, clock.get("round", 0)),
                printable(clock.get("phase", SETUP)),
                len(document["done"]),
                "result" in game,
                winners=_winners(document),
            )
    except SaveError as error:
        return Summary(name_of(path), path, problem=error.message)


def _winners(save: Document) -> tuple[str, ...]:
    sides = save["game"].get("result", {}).get("winners", [])
    if sides:
        read_templates(save["templates"])
    return tuple(read_text(save["game"]["sides"][side]["name"]) for side in sides)
