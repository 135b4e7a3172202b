"""What a mode or add-on declares about itself."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import Enum, Flag, auto
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from attrs import evolve, frozen

from tableside.engine.errors import Invalid
from tableside.engine.hooks import Hook, Moment
from tableside.engine.messages import NOTHING, Message, either, plural, say
from tableside.engine.questions import Field, labels_of
from tableside.engine.tasks import name_task

if TYPE_CHECKING:
    from tableside.engine.forces import Army
    from tableside.engine.table import Table
    from tableside.engine.view import View

F = TypeVar("F")
C = TypeVar("C", bound=type)
Procedure = TypeVar("Procedure", bound=Callable[..., None])
ActionProcedure = TypeVar("ActionProcedure", bound="Callable[[Table, tuple[str, ...]], None]")
MomentProcedure = TypeVar("MomentProcedure", bound="Callable[[Table], None]")


class Phase(NamedTuple):
    id: str
    title: Message


class Mode(NamedTuple):
    phases: Callable[[View], Sequence[Phase]]
    enlist: Callable[[Table, str, Army], None]
    """Make an army a side's force. It must ask nothing."""
    samples: Callable[[View, str], Sequence[Army]]
    """Sample forces for a side."""
    side_names: tuple[Message, ...]
    """The sides that a new game starts with."""
    most_sides: int = 4
    by_unit: bool = False
    """A unit is one line that opens into its models, and is attacked as one."""
    takes_turn: Callable[[View, str], bool] = lambda view, actor: True
    refuses: tuple[str, ...] = ()
    """Add-ons that make no sense in this mode."""
    unit_in_play: Callable[[View, str], bool] = lambda view, unit: bool(view.models(unit))
    """A unit that is a thing in itself, such as a vehicle, can outlast its models."""
    size: Callable[[Army], Message] = lambda army: plural(
        "{count} model", "{count} models", len(army.models)
    )
    reinforce: Callable[[Table, str, Army], None] | None = None
    """Add an army to a side in mid-game, if the mode allows that. It must ask nothing."""
    further_side: Callable[[int], Message] = lambda number: say("Side {number}", number=number)
    """The name of a side beyond those that a new game starts with."""

    def side_name(self, n: int) -> Message:
        return self.side_names[n - 1] if n <= len(self.side_names) else self.further_side(n)


class Setting(NamedTuple):
    id: str
    label: Message
    default: str
    options: tuple[str, ...] = ()
    span: tuple[int, ...] = ()
    fixed: bool = False
    """It cannot change once the game is made."""
    labels: tuple[Message, ...] = ()
    """One for each of the options, unless those are numbers or Labelled."""

    def field(self, value: str) -> Field:
        labels = self.labels or labels_of(self.options)
        return Field(self.id, self.label, value, self.options, self.span, labels=labels)

    def checked(self, text: str) -> str:
        value = text.strip().casefold()
        if self.options and value not in self.options:
            raise Invalid(
                say("The setting {name} is {options}.", name=self.id, options=either(self.options))
            )
        return self.field("")._replace(label=say("The setting {name}", name=self.id)).checked(value)


class Until(Enum):
    REMOVED = auto()
    PHASE_END = auto()
    TURN_END = auto()
    OWN_TURN_START = auto()
    OWN_TURN_END = auto()


class Mark(NamedTuple):
    """A status on a thing. A unit's marks hold for its models."""

    id: str
    rule: str
    label: Message
    """Reads after "is" or alone: hidden, ran. An empty label is never shown."""
    until: Until = Until.REMOVED
    forbids: tuple[str, ...] = ()
    counts: bool = False
    deed: bool = False
    """Something done rather than suffered: shown only in the thing's own turn."""


class Stage(Flag):
    SETUP = auto()
    PLAY = auto()
    OVER = auto()
    ANY = SETUP | PLAY | OVER


@frozen(kw_only=True)
class Action:
    id: str
    label: Message
    rule: str
    key: str = ""
    on: tuple[str, ...] = ()
    """The kinds of thing it is done to. With none, it needs no selection."""
    many: bool = False
    stage: Stage = Stage.PLAY
    why_not: Callable[[View, str], Message | None] = lambda view, thing: None
    exists: Callable[[View], bool] = lambda view: True
    """Whether this game has the action at all. Unlike `why_not`, it cannot be forced."""
    weight: float = 1
    """How readily autoplay takes it. At 0 it never does."""
    rare: bool = False
    """Players seldom want it, so menus list it after the usual actions."""
    final: bool = False
    """It is for the game as a whole, such as ending it. Menus list it last, safe from a stray key."""
    hint: Message = NOTHING
    """Its word in the line of keys, which shows it while it is allowed."""
    offered: bool = False
    """A chance that could slip by. Its hint has a line of its own, in mid-question too."""


class Appointment(NamedTuple):
    moment: Moment
    task: str
    phase: str
    order: int


class RuleSet:
    """Ids given here are written into saves, so they never change."""

    def __init__(self, id: str, title: Message, *, needs: tuple[str, ...] = ()) -> None:
        self.id = id
        self.title = title
        self.needs = needs
        self.mode: Mode | None = None
        self.tasks: dict[str, Callable[..., None]] = {}
        self.actions: dict[str, Action] = {}
        self.appointments: list[Appointment] = []
        self.hooks: list[tuple[Hook[Any], Any]] = []
        self.pieces: dict[str, type] = {}
        self.marks: dict[str, Mark] = {}
        self.settings: dict[str, Setting] = {}

    def task(self, name: str) -> Callable[[Procedure], Procedure]:
        """Register a procedure, so that it can be queued."""

        def register(procedure: Procedure) -> Procedure:
            id = f"{self.id}.{name}"
            if id in self.tasks:
                raise ValueError(f"two procedures are named {id}")
            self.tasks[id] = procedure
            name_task(procedure, id)
            return procedure

        return register

    def action(self, action: Action) -> Callable[[ActionProcedure], ActionProcedure]:
        """Register a procedure that players start. It is handed the selected things."""
        id = f"{self.id}.{action.id}"
        self.actions[id] = evolve(action, id=id)
        return self.task(action.id)

    def at(
        self, moment: Moment, name: str, *, phase: str = "", order: int = 0
    ) -> Callable[[MomentProcedure], MomentProcedure]:
        """Register a procedure that falls due by itself. A lower order runs sooner."""
        self.appointments.append(Appointment(moment, f"{self.id}.{name}", phase, order))
        return self.task(name)

    def on(self, hook: Hook[F]) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.hooks.append((hook, function))
            return function

        return register

    def piece(self, id: str) -> Callable[[C], C]:
        """Register a frozen attrs class, all of whose fields have defaults, as state."""

        def register(cls: C) -> C:
            self.pieces[id] = cls
            return cls

        return register

    def mark(self, mark: Mark) -> Mark:
        self.marks[mark.id] = mark
        return mark

    def setting(self, setting: Setting) -> Setting:
        self.settings[setting.id] = setting
        return setting
