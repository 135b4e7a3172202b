"""What an import read, skipped and lacks, before anything is kept."""

from collections.abc import Callable

from tableside.armies.imported import Imported
from tableside.armies.summary import model_lines, size_of, squad_heading, vehicle_figures
from tableside.engine.forces import Army
from tableside.engine.text import counted
from tableside.rules.core.notation import STAT_LINE
from tableside.tui.questions.editor import Keys
from tableside.tui.screens.lists import TextPage
from tableside.tui.toolkit.lines import Line, text, wrap


class ReviewScreen(TextPage):
    def __init__(self, imported: Imported, deed: str, then: Callable[[Army], None]) -> None:
        army = imported.army
        lines: list[Line] = []
        for squad in army.squads:
            lines.append(text(squad_heading(squad), "heading"))
            if squad.details:
                lines += wrap(text(f"  {vehicle_figures(squad)}", "dim"), 76, "  ")
            for who, stats, belongings in model_lines(squad):
                lines.append(((f"  {who}", ""), (f"  {stats}", "status")))
                lines += wrap(text(f"      {belongings}", "dim"), 76, " " * 6) if belongings else ()
        if imported.notes:
            lines += [(), text("Skipped, converted or missing", "heading")]
            lines += [text(note, "notice") for note in imported.notes]
        super().__init__(", ".join((f"{army.name}: {size_of(army)}", *army.traits)), lines)
        self._imported, self._deed, self._then = imported, deed, then

    def idle_lines(self, width: int) -> list[Line]:
        count = len(self._imported.notes)
        notes = f"{counted(count, 'note')} at the end." if count else "Nothing was skipped."
        legend = "" if all(squad.details for squad in self._imported.army.squads) else _LEGEND
        return [((f" {notes}", "notice" if count else "good"), (f" {legend}", "dim"))]

    def hints(self) -> Keys:
        return [("enter", self._deed), ("esc", "drop it"), ("arrows", "scroll"), ("end", "notes")]

    def press(self, key: str) -> bool:
        if key == "enter":
            self._then(self._imported.army)
        return super().press(key)


_LEGEND = f"Stats: (M) {' '.join(STAT_LINE)}; ? is missing."
