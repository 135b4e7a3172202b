"""What a lost last wound does, and getting up again."""

from collections.abc import Iterator, Sequence

from tableside.engine.hooks import DUE, Due, Moment
from tableside.engine.messages import say
from tableside.engine.sums import Case, Term
from tableside.engine.table import Table
from tableside.engine.text import counted
from tableside.engine.view import View
from tableside.rules.core.hooks import STAT, STATUS_SET
from tableside.rules.core.stats import ask_for_stats
from tableside.rules.modes.skirmish.base import DOWN, FLEEING, FLESH_WOUNDS, IN_COVER, RULES
from tableside.rules.tabletop.base import TurnPhase
from tableside.rules.tabletop.hooks import LAID_LOW, LAST_WOUND, Harm
from tableside.rules.tabletop.wounds import remove

_SKILLS = ("WS", "BS")


def _flesh_wounds(view: View, case: Case) -> Iterator[Term]:
    if count := view.count(case.subject, FLESH_WOUNDS):
        yield Term(say("flesh wounds"), -count)


for _skill in _SKILLS:
    RULES.on(STAT[_skill])(_flesh_wounds)


@RULES.on(LAST_WOUND)
def _last_wound(table: Table, harms: tuple[Harm, ...]) -> None:
    table.queue(injure, tuple(harm.model for harm in harms for _ in range(harm.wounds)))


@RULES.task("injure")
def injure(table: Table, rolls: tuple[str, ...]) -> None:
    """A model is named once for each die."""
    rolls = tuple(model for model in rolls if table.models(model))
    _roll_injuries(table, "skirmish.injury", "Injury", rolls, recovering=False)


@RULES.at(Moment.PHASE_START, "recovery", phase=TurnPhase.END, order=10)
def recovery(table: Table) -> None:
    if down := table.marked(DOWN, table.clock.side):
        table.queue(recover, tuple(down))


@RULES.task("recover")
def recover(table: Table, models: tuple[str, ...]) -> None:
    down = tuple(model for model in models if table.models(model) and table.has(model, DOWN))
    _roll_injuries(table, "skirmish.recover", "Recovery", down, recovering=True)


def _roll_injuries(
    table: Table, rule: str, title: str, rolls: tuple[str, ...], recovering: bool
) -> None:
    models = list(dict.fromkeys(rolls))
    if not models:
        return
    sides = {table.side_of(model) for model in models}
    rows = table.look_up(
        "injury",
        f"{title}: {table.names(models)}",
        rule=rule,
        about=rolls,
        times=len(rolls),
        each=len(models) > 1,
        side=sides.pop() if len(sides) == 1 else "",
    )
    results = {
        m: [row.id for who, row in zip(rolls, rows, strict=True) if who == m] for m in models
    }
    if len(models) > 1:
        table.log(rule, f"{title}: {table.names(models)}", models)
    grazed = [m for m in models if "flesh-wound" in results[m] and "out" not in results[m]]
    ask_for_stats(table, grazed, *_SKILLS)
    for model in models:
        several = len(results[model]) > 1
        if table.models(model):
            _suffer(
                table,
                "skirmish.extra-wounds" if several else rule,
                model,
                results[model],
                recovering,
            )


def _suffer(table: Table, rule: str, model: str, results: Sequence[str], recovering: bool) -> None:
    name, was_down = table.name(model), table.has(model, DOWN)
    fresh = results.count("flesh-wound")
    flesh = table.count(model, FLESH_WOUNDS) + fresh
    stats = table.model(model).profile.stats
    if "out" in results:
        remove(table, rule, [model], "out of action")
        return
    if fresh and any(0 < stats[skill] <= flesh for skill in _SKILLS):
        remove(table, rule, [model], f"out of action with {counted(flesh, 'flesh wound')}")
        return
    table.mark(model, FLESH_WOUNDS, flesh)
    news = [f"takes {counted(fresh, 'flesh wound')}"] if fresh else []
    if "down" in results and not was_down:
        table.mark(model, DOWN)
        table.unmark(model, FLEEING, IN_COVER)
        news.append("goes down")
    elif was_down and recovering and "down" not in results:
        table.unmark(model, DOWN)
        news.append("gets up")
    elif was_down:
        news.append("stays down")
    table.log(rule, f"{name} {' and '.join(news) or 'is unhurt'}", [model])
    if "down" in results and not was_down:
        fallen: tuple[str, ...] = (model,)
        table.emit(LAID_LOW, fallen)


@RULES.on(STATUS_SET)
def _laid_low_by_hand(table: Table, news: tuple[str, str]) -> None:
    model, mark = news
    if mark == DOWN.id:
        table.unmark(model, FLEEING, IN_COVER)
    if mark in (DOWN.id, FLEEING.id):
        fallen: tuple[str, ...] = (model,)
        table.emit(LAID_LOW, fallen)


@RULES.on(DUE)
def _due(view: View) -> Iterator[Due]:
    if (
        view.clock.side
        and view.clock.phase != TurnPhase.END
        and (down := view.marked(DOWN, view.clock.side))
    ):
        yield Due("skirmish.recover", say("End phase, recovery: {down}", down=view.names(down)))
