"""Importing Textual without the parts that we never use, for a quicker start and less memory."""

import sys
from importlib import import_module
from types import ModuleType

_UNUSED = (
    # The command palette and toasts, which are switched off, and the widgets that they import.
    "textual.command",
    "textual.widgets._toast",
    # We draw no markup, so that a player's text stays text.
    "textual.markup",
    # For saving a screenshot.
    "platformdirs",
    "mimetypes",
    # For showing a theme's colours.
    "rich.table",
)


class _Placeholders(ModuleType):
    """A module in which every name is an empty class."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Whoever imports one of the skipped modules afterwards gets the real one."""
    skipped: dict[str, ModuleType | None] = {name: _Placeholders(name) for name in _UNUSED}
    # asyncio loads OpenSSL if it can, and does without if it cannot.
    skipped["ssl"] = None
    skipped = {name: it for name, it in skipped.items() if name not in sys.modules}
    sys.modules.update(skipped)  # type: ignore[arg-type]
    try:
        import_module("textual.app")
    finally:
        for name in skipped:
            del sys.modules[name]
