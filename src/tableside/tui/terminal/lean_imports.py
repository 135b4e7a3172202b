"""Importing libraries without the parts that we never use, for a quicker start and less memory."""

from importlib import import_module

from tableside.engine.skipping import skipping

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


def import_libraries() -> None:
    # asyncio loads OpenSSL if it can, and does without if it cannot.
    with skipping(_UNUSED, missing=["ssl"]):
        import_module("attrs")
        import_module("textual.app")
