"""The envelope of every JSON file we keep: what it is, its format version, and its revision."""

import json
import os
from typing import Any

from tableside.engine.messages import say
from tableside.engine.text import MAX_NESTING
from tableside.storage.errors import Damaged, Foreign, SaveError
from tableside.storage.patches import Document

dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), check_circular=False).encode


def envelope(kind: str, version: int) -> Document:
    """Write it first: a new revision near the start is how a change to the file is noticed."""
    return {"format": f"tableside-{kind}", "version": version, "revision": os.urandom(8).hex()}


def open_envelope(data: bytes, kind: str, version: int, file: str) -> Document:
    """The file's content, if it is of this kind and no newer than `version`."""
    try:
        document: Any = json.loads(data)
        _check_nesting(document)
    except RecursionError:
        raise Damaged(
            say(
                "{file} is damaged: it is nested over {max_nesting} levels deep.",
                file=file,
                max_nesting=MAX_NESTING,
            )
        ) from None
    except ValueError as error:
        if not data.strip():
            raise Damaged(say("{file} is damaged: it is empty.", file=file)) from None
        if b"tableside-" not in data[:200] and not data.lstrip().startswith((b"{", b"\0")):
            raise Foreign(
                say("{file} is not a Tableside {kind}: it is not JSON.", file=file, kind=kind)
            ) from None
        raise Damaged(
            say("{file} is damaged or cut short: {cause}.", file=file, cause=_cause(error))
        ) from None
    if not isinstance(document, dict) or document.get("format") != f"tableside-{kind}":
        raise Foreign(say("{file} is not a Tableside {kind}.", file=file, kind=kind))
    found = document.get("version")
    if type(found) is not int or found < 1:
        raise Damaged(say("{file} is damaged: it has no format version.", file=file))
    if found > version:
        raise SaveError(
            say(
                "{file} is from a newer Tableside (format {found}; this one reads "
                "{version}). Upgrade to open it.",
                file=file,
                found=found,
                version=version,
            )
        )
    return document


def _cause(error: ValueError) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"its JSON breaks off at line {error.lineno}, column {error.colno}"
    return "it is not UTF-8" if isinstance(error, UnicodeError) else "a number is too large"


def _check_nesting(document: Any) -> None:
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MAX_NESTING):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
    if level:
        raise RecursionError
