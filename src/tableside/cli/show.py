"""`tableside show`."""

from argparse import Namespace
from typing import Any

from tableside.cli.output import print_columns, print_json
from tableside.engine.hooks import DUE, FIGURES, HEADLINE, PANELS
from tableside.engine.view import View
from tableside.rules.core.stats import wounds_left
from tableside.storage.folder import find_game, saves_folder
from tableside.storage.history import History
from tableside.storage.open_game import OpenGame

_LOG_LINES = 10


def run(args: Namespace) -> None:
    open_game = OpenGame.open(find_game(saves_folder(args.saves), args.name))
    if args.json:
        print_json(_as_json(open_game.view, open_game.history))
    else:
        _print(open_game.view, open_game.history)


def _as_json(view: View, history: History) -> dict[str, Any]:
    game, question = view.game, view.game.question
    return {
        "name": history.name,
        "mode": game.mode,
        "addons": game.addons,
        "round": game.clock.round,
        "phase": game.clock.phase,
        "turn": view.bare_name(game.clock.actor) if game.clock.actor else None,
        "steps": history.steps,
        "over": game.result is not None,
        "result": game.result and game.result.text,
        "question": question and {"rule": question.rule, "text": question.text},
        "sides": [
            {"name": side.name, "models": [_model(view, m) for m in view.roster.members[id]]}
            for id, side in game.sides.items()
        ],
        "hazards": [{"title": p.title, "summary": p.summary} for p in view.gather(PANELS)],
        "log": [{"rule": e.rule, "text": e.text, "round": e.round} for e in history.log()],
    }


def _model(view: View, id: str) -> dict[str, Any]:
    unit = view.unit_of(id)
    return {
        "name": view.bare_name(id),
        "unit": view.bare_name(unit) if unit else None,
        "wounds": 0 if view.model(id).out else wounds_left(view, id),
        "status": view.status(id),
    }


def _print(view: View, history: History) -> None:
    game, clock = view.game, view.clock
    when = (
        f"round {clock.round}, {view.name(clock.actor)}, {clock.phase}" if clock.actor else "setup"
    )
    print(f"{history.name} ({' + '.join((game.mode, *game.addons))}): {when}")
    for side in game.sides:
        print(f"\n{' '.join([view.name(side), *view.gather_for(HEADLINE, side)])}")
        rows = [
            (
                view.label(thing),
                view.bare_name(thing),
                "".join(view.gather_for(FIGURES, thing)[-1:]),
                ", ".join(view.status(thing)),
            )
            for thing in view.roster.heads[side]
        ]
        print_columns(rows, "  ")
    print()
    for panel in view.gather(PANELS):
        print(f"{panel.title}: {panel.summary}")
    for due in [] if game.result else view.gather(DUE):
        print(f"{due.text} ({due.rule})")
    print("\nLog")
    for entry in history.log()[-_LOG_LINES:]:
        dice = f" [{entry.dice_text}]" if entry.dice else ""
        print(f"  {entry.text}{dice} ({entry.rule or 'note'})")
    if game.result:
        print(f"\n{game.result.text}")
    elif game.question:
        print(f"\nOpen question: {game.question.text} ({game.question.rule})")
