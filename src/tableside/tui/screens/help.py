"""The keys of the screen that asked for help."""

from collections.abc import Mapping

from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import TextPage
from tableside.tui.toolkit.lines import Line, cut, text

_EVERYWHERE = [("esc", "go back"), ("?", "help"), ("q", "quit; the game is already saved")]


class HelpScreen(TextPage):
    def __init__(self, here: Keys, more: Mapping[str, Keys] | None = None) -> None:
        lines: list[Line] = []
        for title, keys in {"Here": here, **(more or {}), "Everywhere": _EVERYWHERE}.items():
            if keys:
                lines.append(text(title, "heading"))
                lines += [((f"  {cut(key, 8)}", "key"), (meaning, "")) for key, meaning in keys]
                lines.append(())
        super().__init__("Help", lines[:-1])

    def show_help(self) -> None:
        self.leave()
