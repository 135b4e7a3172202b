"""Importing Textual without the parts that we never use, for a quicker start and less memory."""

import sys
from importlib import import_module
from types import ModuleType


class _Placeholders(ModuleType):
    """A module in which every name is an empty class."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return type(name, (), {})


def import_textual() -> None:
    """Whoever imports one of the skipped modules afterwards gets the real one."""
    skipped: dict[str, ModuleType | None] = {
        # asyncio loads OpenSSL if it can, and does without if it cannot.
        "ssl": None,
        # The command palette, which is switched off, and the dozen widgets that it imports.
        "textual.command": _Placeholders("textual.command"),
        # Only for the folder in which Textual would save a screenshot.
        "platformdirs": _Placeholders("platformdirs"),
    }
    skipped = {name: it for name, it in skipped.items() if name not in sys.modules}
    sys.modules.update(skipped)  # type: ignore[arg-type]
    try:
        import_module("textual.app")
    finally:
        for name in skipped:
            del sys.modules[name]
