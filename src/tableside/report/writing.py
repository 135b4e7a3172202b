"""A report in a file, whose ending chooses the format."""

from pathlib import Path

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import printable
from tableside.report.blocks import SIGNATURE, Block
from tableside.report.contents import contents
from tableside.report.markdown import markdown
from tableside.report.page import page
from tableside.storage.files import make_folder, read_limited
from tableside.storage.open_game import OpenGame

_FORMATS = {".md": markdown, ".markdown": markdown, ".html": page, ".htm": page}


def report_of(open_game: OpenGame) -> list[Block]:
    return contents(open_game.history.name, open_game.view, open_game.history.log())


def check_ending(path: Path) -> None:
    if path.suffix.casefold() not in _FORMATS:
        raise Invalid(
            say("A report's file must end in .md or .html, unlike '{path}'.", path=path.name[:80])
        )


def holds_other_work(path: Path) -> bool:
    """Whether writing here would lose anything but an earlier report."""
    data = read_limited(path) if path.is_file() else b""
    return bool(data) and SIGNATURE.encode() not in data[-100:]


def write_report(open_game: OpenGame, path: Path) -> None:
    check_ending(path)
    text = _FORMATS[path.suffix.casefold()](report_of(open_game))
    try:
        make_folder(path.parent)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise Invalid(
            say(
                "Cannot write {path}: {strerror}.",
                path=printable(str(path)),
                strerror=error.strerror,
            )
        ) from None
