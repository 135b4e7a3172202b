"""Working out again only what a step has changed, so that a big game answers a key quickly.

A game is never changed in place, and a step shares all that it leaves alone with the game before
it. So a result holds for as long as the parts of the game that it read are the same objects.
"""

from collections.abc import Callable, Hashable
from functools import cached_property
from typing import Any, NamedTuple, TypeVar, cast

from tableside.engine.roster import Roster
from tableside.engine.state import Game
from tableside.engine.view import View
from tableside.present.language import current

T = TypeVar("T")

_MOST_KEPT = 500


class _ReadGame:
    """Stands in for a game. Its own attributes are those that have been read."""

    __slots__ = ("__dict__", "_game")

    def __init__(self, game: Game) -> None:
        self._game = game

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        """So that a rule can `evolve` it, to try out a change."""
        return Game

    def __getattr__(self, name: str) -> Any:
        value = self.__dict__[name] = getattr(self._game, name)
        return value


class _ReadView(View):
    """Marks and pieces change with most steps, so those are noted one at a time."""

    def __init__(self, view: View) -> None:
        super().__init__(view.registry, cast("Game", _ReadGame(view.game)), view.roster)
        self._whole = view
        self.marks_read: dict[str, dict[str, int]] = {}
        self.pieces_read: dict[str, object] = {}

    @cached_property
    def roster(self) -> Roster:
        return super().roster

    def marks(self, thing: str) -> dict[str, int]:
        if (found := self.marks_read.get(thing)) is None:
            found = self.marks_read[thing] = self._whole.marks(thing)
        return found

    def piece(self, cls: type[T]) -> T:
        id = self.registry.piece_ids[cls]
        self.pieces_read[id] = self._whole.game.pieces.get(id)
        return self._whole.piece(cls)


class _Kept(NamedTuple):
    result: Any
    parts: dict[str, object]
    pieces: dict[str, object]
    marks: dict[str, dict[str, int]]

    def holds_in(self, view: View) -> bool:
        game = view.game
        return (
            all(getattr(game, name) is it for name, it in self.parts.items())
            and all(game.pieces.get(id) is it for id, it in self.pieces.items())
            and all(view.marks(thing) == it for thing, it in self.marks.items())
        )


class Recall:
    def __init__(self) -> None:
        self._kept: dict[Hashable, _Kept] = {}
        self._now: dict[Hashable, Any] = {}
        """What is known to hold in the game that was last asked about."""
        self._game: Game | None = None
        self._rules: tuple[object, ...] = ()

    def __call__(self, function: Callable[..., T], view: View, *arguments: Hashable) -> T:
        """`function(view, *arguments)`. It may read the language, and must not keep the view."""
        if self._rules != (rules := (view.registry, current())) or len(self._kept) > _MOST_KEPT:
            self._kept, self._game, self._rules = {}, None, rules
        if self._game is not view.game:
            self._now, self._game = {}, view.game
        if (key := (function, *arguments)) not in self._now:
            if (kept := self._kept.get(key)) is None or not kept.holds_in(view):
                read = _ReadView(view)
                result = function(read, *arguments)
                kept = _Kept(result, vars(read.game), read.pieces_read, read.marks_read)
                self._kept[key] = kept
            self._now[key] = kept.result
        return cast("T", self._now[key])


recall = Recall()
