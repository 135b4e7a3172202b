"""The list of sides, units, models and scenery. Only the lines in view are worked out."""

from collections.abc import Collection

from tableside.engine.hooks import FIGURES, HEADLINE
from tableside.engine.messages import say
from tableside.engine.view import View
from tableside.tui.selection import Selection
from tableside.tui.toolkit.frames import Row, heading
from tableside.tui.toolkit.lines import cells, cut, scrolled


class RosterPanel:
    def __init__(self) -> None:
        self._top = 0

    def rows(
        self, view: View, selection: Selection, subjects: Collection[str], width: int, height: int
    ) -> list[Row]:
        """The first row is the heading of the side that the list has scrolled to."""
        things = selection.rows(view)
        focus = things.index(selection.cursor) if selection.cursor in things else 0
        self._top = scrolled(self._top, focus, len(things), height, margin=2)
        shown = things[self._top : self._top + height]
        shown[0] = view.side_of(shown[0])
        names = [
            view.bare_name(thing) for thing in things if thing and thing not in view.game.sides
        ]
        indent = 2 if selection.opened else view.registry.mode.by_unit
        longest = max(map(cells, set(names)), default=0) + indent
        name_widths = (max(6, min(longest, max(12, width - 34))), max(12, width - 24))
        label_width = max(len(view.label(thing)) for thing in shown)
        rows = [
            _thing(view, selection, thing, thing in subjects, label_width, name_widths)
            if thing and thing not in view.game.sides
            else _side(view, selection, thing)
            for thing in shown
        ]
        below = len(things) - self._top - height
        more = " ".join([f"▲{self._top}"] * (self._top > 0) + [f"▼{below}"] * (below > 0))
        if more:
            rows[0] = Row((*rows[0].line, (f"{more} ", "dim")), True)
        return rows


def _side(view: View, selection: Selection, side: str) -> Row:
    if not side:
        return heading("Table")
    title = " ".join([cut(view.name(side), 28).rstrip(), *view.gather_for(HEADLINE, side)])
    if side == selection.cursor:
        return heading(f"> {title}", "selected")
    return heading(title, "title" if side == view.clock.side else "heading")


def _thing(
    view: View,
    selection: Selection,
    thing: str,
    subject: bool,
    label_width: int,
    widths: tuple[int, int],
) -> Row:
    """A name wider than its column pushes the figures along, up to the second width."""
    name, here = view.bare_name(thing), thing == selection.cursor
    mark = "*" if thing in selection.marks else " "
    status = view.status(thing)
    if thing in view.game.units:
        name = f"{'-' if thing in selection.opened else '+'}{name}"
        if marked := selection.marks and selection.marked_in(view, thing):
            mark, status = "*", [say("{marked} marked", marked=marked), *status]
    elif view.head_of(thing) != thing:
        name = f"  {name}"
    gone = not view.game.in_setup and not view.in_play(thing)
    idle = gone or not selection.offered(view, thing)
    style = "marked" if mark != " " else "subject" if subject else "gone" if idle else ""
    figures = "".join(view.gather_for(FIGURES, thing)[-1:])
    return Row(
        (
            (f"{'>' if here else ' '}{mark}", "heading"),
            (f"{view.label(thing):{label_width}} ", "dim"),
            (cut(name, max(widths[0], min(cells(name), widths[1]))), "selected" if here else style),
            (f" {figures} ", "gone" if idle else ""),
            (", ".join(status), "gone" if gone else "status"),
        )
    )
