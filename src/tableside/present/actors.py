"""Asking who an old action was for, so that a correction can give it to others."""

from collections.abc import Sequence

from tableside.engine.actions import offer
from tableside.engine.commands import Start
from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.questions import Pick
from tableside.engine.state import Call, Pending
from tableside.engine.view import View


def ask_who(view: View, old: Start) -> Pending:
    """In the game just before the action. The question is for show, and no game ever holds it."""
    action = view.registry.actions[old.action]
    options = [id for id in view.labels() if offer(view, action, [id])]
    heads = set(map(view.head_of, old.things))
    likely = old.things
    if len(heads) == 1 and (whole := offer(view, action, [*heads])) and whole.things == old.things:
        options, likely = [id for id in options if view.head_of(id) == id], tuple(heads)
    pick = Pick(
        view.cite(action.rule),
        say("{action}: who?", action=action.label),
        options=tuple(options),
        likely=tuple(id for id in likely if id in options),
        least=1,
        most=1 if len(likely) == 1 else None,
    )
    return Pending(Call(old.action, (old.things,)), view.game, pick)


def started_by(view: View, old: Start, things: Sequence[str]) -> Start:
    action = view.registry.actions[old.action]
    if (found := offer(view, action, things)) is None:
        raise Invalid(say("'{action}' does not apply to what is selected.", action=action.label))
    return Start(old.action, found.things)
