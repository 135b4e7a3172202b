"""Running procedures, stopping at a question, and running them again to where they stopped."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from tableside.engine.dice import dice_name, roll_die
from tableside.engine.errors import Invalid
from tableside.engine.log import Change, Entry, EntryKind, Throw
from tableside.engine.messages import Message, say
from tableside.engine.questions import Question, Roll
from tableside.engine.reading import Reading, faces_text, read
from tableside.engine.registry import Registry
from tableside.engine.roster import Roster
from tableside.engine.ruleset import Setting
from tableside.engine.state import Answer, Call, Game, Interruption, Owed
from tableside.engine.tasks import typed_arguments
from tableside.engine.view import View

DICE = Setting("dice", say("Roll by itself"), "none", ("none", "bookkeeping", "all"))


class Waiting(Exception):
    """The script has no answer to this question yet."""

    def __init__(self, question: Question) -> None:
        self.question = question


class Dropped(Exception):
    """The procedure ends here. What it has done and queued stands."""


class GameOver(Exception):
    """Nothing more is asked."""


class Frame:
    """One procedure in progress."""

    def __init__(self, call: Call, before: Game, recalled: Sequence[Answer] | None) -> None:
        self.call = call
        self.before = before
        self.answers: list[Answer] = []
        self.queued: list[Call] = []
        self.roll: Roll | None = None
        """The latest that was made."""
        self.recalled = list(recalled or ())
        # An owed procedure did its first part when it was skipped, and must not do it twice.
        self.muted = recalled is not None


class Run(View):
    """The replay machinery under a Table."""

    def __init__(self, registry: Registry, game: Game, roster: Roster | None = None) -> None:
        super().__init__(registry, game, roster)
        self.entries: list[Entry] = []
        self.script: list[Answer | Interruption] = []
        self.events = 0
        self.rolling = False
        self.may_roll = True
        self._cursor = 0
        self._frames: list[Frame] = []
        self._dice: list[Throw] = []
        self._changes: list[Change] = []

    def perform(self, call: Call, script: Sequence[Answer | Interruption] = ()) -> list[Call]:
        """Run a procedure through a script whose last line is new. Returns what it queued."""
        self.script = list(script)
        self._cursor = self.events = 0
        queued = self._enter(call)
        if not self._live:
            self._lose_thread()
        return queued

    @property
    def _live(self) -> bool:
        """Past the script: what happens now has not been logged by an earlier step."""
        return self._cursor == len(self.script)

    @property
    def _muted(self) -> bool:
        return bool(self._frames) and self._frames[-1].muted

    def _enter(self, call: Call, recalled: Sequence[Answer] | None = None) -> list[Call]:
        frame = Frame(call, self.game, recalled)
        self._frames.append(frame)
        try:
            self._interrupt_if_due()
            procedure = self.registry.tasks[call.task]
            procedure(self, *typed_arguments(procedure, call))
            if frame.muted:
                frame.muted = False
                self._record(say("The owed roll is no longer needed"), "core.owed", ())
        except Dropped:
            pass
        finally:
            self._frames.pop()
        if self._dice and self._live and frame.roll:
            # No line of the procedure took its last dice, so they get one that names their rule.
            self.entries.append(self._entry(frame.roll.text, frame.roll.rule, frame.roll.about))
        self.flush()
        return frame.queued

    def flush(self) -> None:
        """Give the last entry any dice and changes that no entry has taken."""
        if self._live and (self._dice or self._changes):
            last = (
                self.entries.pop() if self.entries else self._entry(say("Changed"), "core.edit", ())
            )
            dice, changes = (*last.dice, *self._dice), (*last.changes, *self._changes)
            self.entries.append(evolve(last, dice=dice, changes=changes))
        self._dice, self._changes = [], []

    def _happened(self) -> None:
        self.events += 1
        self._interrupt_if_due()

    def _interrupt_if_due(self) -> None:
        # It comes straight after the last thing done, so that the question is worked out anew.
        line = None if self._live else self.script[self._cursor]
        if not isinstance(line, Interruption) or line.after != self.events:
            return
        self._cursor += 1
        self.events = 0
        outer_dice, self._dice = self._dice, []
        calls = [line.call]
        while calls:
            calls[:1] = self._enter(calls[0])
            self._happened()
        self._dice = outer_dice
        if self._live:
            self.rolling = False

    def _become(self, game: Game) -> None:
        if not self._muted:
            self.game = game
        self._happened()

    def _entry(
        self,
        text: Message,
        rule: str | None,
        models: Iterable[str],
        kind: EntryKind = EntryKind.PLAIN,
        by: Iterable[str] = (),
    ) -> Entry:
        clock = self.clock
        return Entry(text, rule, clock.round, clock.side, tuple(models), kind=kind, by=tuple(by))

    def _record(
        self,
        text: Message,
        rule: str | None,
        models: Iterable[str],
        kind: EntryKind = EntryKind.PLAIN,
        by: Iterable[str] = (),
    ) -> None:
        if self._live and not self._muted:
            self.entries.append(self._entry(text, rule, models, kind, by))
        if not self._muted:
            self.flush()
        self._happened()

    def _lose_thread(self) -> None:
        del self.script[self._cursor :]
        self._record(
            say("This rule has changed since the game was saved, so it asks again"),
            None,
            (),
            EntryKind.ASKS_AGAIN,
        )

    # Questions

    def _answer(self, question: Question) -> Answer:
        frame = self._frames[-1]
        while frame.recalled:
            # One that no longer fits is for something that need not be asked twice, such as a stat.
            if self._fits(recalled := frame.recalled.pop(0), question):
                frame.answers.append(recalled)
                return recalled
        frame.muted = False
        if not self._live:
            line = self.script[self._cursor]
            if not isinstance(line, Answer) or not self._fits(line, question):
                self._lose_thread()
        if self._live:
            if not (isinstance(question, Roll) and self._rolls_itself(question)):
                raise Waiting(question)
            self.script.append(Answer(question.key, rolled=True))
        answer = self.script[self._cursor]
        assert isinstance(answer, Answer)
        if isinstance(question, Roll) and not answer.skipped:
            answer = self.script[self._cursor] = self._throw(question, answer)
            frame.roll = question
        self._cursor += 1
        self.events = 0
        frame.answers.append(answer)
        self._interrupt_if_due()
        return answer

    def _fits(self, answer: Answer, question: Question) -> bool:
        if answer.key != question.key:
            return False
        if answer.skipped or (answer.rolled and not answer.values):
            return True
        try:
            if isinstance(question, Roll):
                read(question, answer.values)
            else:
                question.checked(answer.values)
        except Invalid:
            return False
        return True

    def _owe(self, question: Question) -> None:
        frame = self._frames[-1]
        owed = Owed(frame.call, question.rule, question.text, tuple(frame.answers[:-1]))
        self._become(evolve(self.game, owed=(*self.game.owed, owed)))
        self._record(
            say("Skipped, and owed: {question}", question=question.text),
            question.rule,
            (),
            EntryKind.SKIPPED,
        )

    # Dice

    def _rolls_itself(self, roll: Roll) -> bool:
        setting = self.setting(DICE)
        wanted = self.rolling or setting == "all" or (setting == "bookkeeping" and roll.chore)
        return self.may_roll and wanted

    def _throw(self, roll: Roll, answer: Answer) -> Answer:
        """Count the dice, typed ones too, and roll them if the answer leaves that to us."""
        counts = dict(self.game.rolls.get(roll.rule, {}))
        faces = []
        for throw in range(roll.times):
            subject = roll.about[throw if roll.each else 0] if roll.about else ""
            for die in roll.dice:
                count = counts[subject] = counts.get(subject, 0) + 1
                if not answer.values:
                    seed, turn = self.game.seed, self.clock.turn
                    faces.append(roll_die(die, seed, turn, roll.rule, subject, count))
        self.game = evolve(self.game, rolls=self.game.rolls | {roll.rule: counts})
        if faces:
            answer = evolve(answer, values=(faces_text(faces),))
        self._dice += _throws(roll, read(roll, answer.values), answer.rolled)
        return answer


def _throws(roll: Roll, reading: Reading, rolled: bool) -> list[Throw]:
    if not reading.faces:
        totals = tuple(total - roll.bonus for total in reading.totals)
        return [Throw(dice_name(roll.dice), totals, rolled, roll.side, roll.under)] * bool(totals)
    by_die: dict[str, list[int]] = {}
    for n, face in enumerate(reading.faces):
        by_die.setdefault(roll.dice[n % len(roll.dice)], []).append(face)
    return [Throw(die, tuple(f), rolled, roll.side, roll.under) for die, f in by_die.items()]
