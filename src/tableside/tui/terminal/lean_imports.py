"""Importing libraries without the parts that we never use, for a quicker start and less memory."""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

_UNUSED = (
    # The command palette and toasts, which are switched off, and the widgets that they import.
    "textual.command",
    "textual.widgets._toast",
    # We draw no markup, so that a player's text stays text.
    "textual.markup",
    "rich.markup",
    # We wrap our own lines.
    "textwrap",
    "textual.expand_tabs",
    # For saving a screenshot.
    "platformdirs",
    "mimetypes",
    # For showing a theme's colours.
    "rich.table",
    # For drawing lines between widgets, and the tree of widgets.
    "textual.canvas",
    "rich.tree",
    # For tooltips, and for naming toasts and downloads.
    "textual.widgets._tooltip",
    "uuid",
    # For explaining a mistake in the styles.
    "difflib",
    "rich.panel",
    "textual.css._help_text",
    # For styles that carry links and actions.
    "pickle",
    # The converter checks what is read.
    "attr.validators",
)


class _Placeholders(ModuleType):
    """A module in which every name is an empty class. Calling one calls the real thing."""

    def __getattr__(self, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)

        def real(_: type, *args: Any, **named: Any) -> Any:
            return getattr(import_module(self.__name__), name)(*args, **named)

        return type(name, (), {"__new__": real})


def import_libraries() -> None:
    """Whoever imports one of the skipped modules afterwards gets the real one."""
    skipped: dict[str, ModuleType | None] = {name: _Placeholders(name) for name in _UNUSED}
    # asyncio loads OpenSSL if it can, and does without if it cannot.
    skipped["ssl"] = None
    skipped = {name: it for name, it in skipped.items() if name not in sys.modules}
    sys.modules.update(skipped)  # type: ignore[arg-type]
    try:
        import_module("attrs")
        import_module("textual.app")
    finally:
        for name in skipped:
            del sys.modules[name]
