"""An army from a file's bytes. The content decides the format, never the file's ending."""

import gc
import io
import re
import zipfile
import zlib
from codecs import BOM_UTF8
from collections.abc import Mapping
from itertools import islice

from tableside.armies.imported import Imported, check_size
from tableside.armies.markup import roster_in_json, roster_in_xml
from tableside.armies.roster import read_roster
from tableside.armies.sheet import read_sheet
from tableside.engine.errors import Invalid
from tableside.engine.messages import grouped, say
from tableside.engine.text import MAX_FILE_BYTES, MAX_MODELS, MAX_NAME, printable

_TOO_LARGE = f"over the limit of {MAX_FILE_BYTES // 10**6} MB."
_MOST_ZIP_ENTRIES = 1_000
_SAVE_AS = "In a spreadsheet, choose Save As and then CSV UTF-8."


def read_army(data: bytes, file: str, armoury: Mapping[str, str]) -> Imported:
    """Raises Invalid, with one line that names the file. Its name serves an army that has none."""
    name = printable(file.rpartition(".")[0] or file)[:MAX_NAME].strip() or "Army"
    # A large roster is a million small objects with no cycles, which the collector only rescans.
    collecting = gc.isenabled()
    gc.disable()
    try:
        if len(data) > MAX_FILE_BYTES:
            raise Invalid(say("It is {too_large}", too_large=_TOO_LARGE))
        return _read(_unzipped(data) if data.startswith(b"PK\x03\x04") else data, name, armoury)
    except Invalid as error:
        raise Invalid(printable(f"Cannot read {file}. {error}")) from None
    finally:
        if collecting:
            gc.enable()


def _read(data: bytes, name: str, armoury: Mapping[str, str]) -> Imported:
    data = data.removeprefix(BOM_UTF8)
    if not data or data.isspace():
        raise Invalid(say("It is empty."))
    if re.match(rb"\s*<", data):
        _refuse_a_horde(data)
        return read_roster(roster_in_xml(data.lstrip()), name)
    if re.match(rb"%PDF|\x89PNG|\xff\xd8\xff|\xd0\xcf\x11\xe0|\x1f\x8b", data):
        raise Invalid(
            say(
                "It is not a roster (.ros, .rosz, .json) or a CSV file. {save_as}", save_as=_SAVE_AS
            )
        )
    is_json = re.match(rb'\s*(\{|\[\s*([\[\]{"0-9]|$))', data)
    try:
        text = data.decode()
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        advice = "Export it again, or save it as UTF-8." if is_json else _SAVE_AS
        raise Invalid(
            say("It is not UTF-8 text (line {line}). {advice}", line=line, advice=advice)
        ) from None
    if "\0" in text:
        raise Invalid(say("It is not UTF-8 text. {save_as}", save_as=_SAVE_AS))
    if not is_json:
        return read_sheet(text, name, armoury)
    _refuse_a_horde(data)
    return read_roster(roster_in_json(text), name)


def _refuse_a_horde(data: bytes) -> None:
    """Before the slow part. An entry may wrap another of its type, so two count as one."""
    if b"roster" in data[:2_000] and b"<catalogue" not in data[:2_000]:
        for kind in (b"model", b"unit"):
            entries = islice(re.finditer(rb'type(=|": ?)"%s"' % kind, data), 3 * MAX_MODELS)
            check_size(sum(1 for _ in entries) // 2)


def _unzipped(data: bytes) -> bytes:
    if data.count(b"PK\x01\x02") > _MOST_ZIP_ENTRIES:
        raise Invalid(
            say(
                "It is a zip of over {most_zip_entries} files, not one roster.",
                most_zip_entries=grouped(_MOST_ZIP_ENTRIES),
            )
        )
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            member = _only_roster(archive.infolist())
            if member.file_size > MAX_FILE_BYTES:
                raise Invalid(say("Unzipped, it is {too_large}", too_large=_TOO_LARGE))
            # Python inflates the other methods without a bound.
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise Invalid(say("It is zipped in an unusual way. Unzip it first."))
            if member.flag_bits & 1:
                raise Invalid(say("It is a zip with a password. Unzip it first."))
            with archive.open(member) as file:
                return file.read(MAX_FILE_BYTES)
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise Invalid(say("It is a zip that is damaged or cut short.")) from None


def _only_roster(entries: list[zipfile.ZipInfo]) -> zipfile.ZipInfo:
    if {entry.filename for entry in entries} & {"[Content_Types].xml", "mimetype"}:
        raise Invalid(say("It is an office document, not a CSV file. {save_as}", save_as=_SAVE_AS))
    files = [e for e in entries if not e.filename.endswith("/") and "__MACOSX/" not in e.filename]
    rosters = [entry for entry in files if entry.filename.casefold().endswith(".ros")] or files
    if len(rosters) != 1:
        raise Invalid(
            say(
                "It is a zip of {rosters} files, not one roster. Unzip it first.",
                rosters=len(rosters),
            )
        )
    return rosters[0]
