"""What became of each model."""

from collections.abc import Iterator, Sequence

from tableside.engine.hooks import FIGURES, STATUS
from tableside.engine.log import STRENGTH, Entry, EntryKind
from tableside.engine.ruleset import Until
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.report.blocks import Block, Heading, grid
from tableside.report.forces import by_model, vehicles
from tableside.report.story import TURN
from tableside.rules.core.stats import wounds_left

# These lines only carry on from a cause that was logged before them.
_CONSEQUENCES = ("core.wound", "core.hit", "skirmish.injury", "skirmish.extra-wounds")


def fates(view: View, log: Sequence[Entry]) -> Iterator[Block]:
    ends = {
        model: n
        for n, entry in enumerate(log)
        if any(change.what == STRENGTH and change.by < 0 for change in entry.changes)
        for model in entry.models
    }

    def fate_of(model: str) -> tuple[str, ...]:
        if not view.model(model).out:
            return _state(view, model), ""
        if model not in ends:
            return "out", ""
        return f"out in round {log[ends[model]].round}", _cause(view, log, ends[model])

    for side in () if view.game.in_setup else view.game.sides:
        yield Heading(view.name(side), 3)
        if units := vehicles(view, side):
            rows = [_vehicle(view, unit) for unit in units]
            yield grid(("Vehicle", "Speed and structure", "State"), rows)
        if models := view.roster.members[side]:
            yield by_model(view, models, ("Fate", "After"), fate_of)


def _cause(view: View, log: Sequence[Entry], end: int) -> str:
    if log[end].rule == "core.record":
        return "Dice rolled at the table"
    if log[end].rule not in _CONSEQUENCES:
        rule = view.rulebook.rules.get(log[end].rule or "")
        return rule.title if rule else ""
    for entry in map(log.__getitem__, reversed(range(end))):
        if entry.rule == TURN:
            break
        if entry.rule and entry.rule not in _CONSEQUENCES and entry.kind != EntryKind.STEP:
            return entry.text.rpartition(": ")[0] or entry.text
    return ""


def _state(view: View, model: str) -> str:
    aboard = view.unit_of(model) in vehicles(view, view.side_of(model))
    marks = view.game.marks.get(model, {}) if aboard else view.marks(model)
    words = _lasting(view, marks)
    if lost := view.model(model).lost:
        left = wounds_left(view, model)
        words.append(f"{counted(lost, 'wound')} lost" + (f", {left} left" if left else ""))
    return ", ".join(["in play", *words])


def _vehicle(view: View, unit: str) -> tuple[str, ...]:
    figures = ", ".join("".join(view.gather_for(FIGURES, unit)[-1:]).split())
    state = [*view.gather_for(STATUS, unit), *_lasting(view, view.marks(unit))]
    return view.name(unit), figures, ", ".join(state)


def _lasting(view: View, marks: dict[str, int]) -> list[str]:
    """What a model did in the last turn is no part of its fate."""
    return [
        f"{mark.label} {count}" if mark.counts else mark.label
        for id, count in marks.items()
        if (mark := view.registry.marks[id]).label and mark.until is Until.REMOVED
    ]
