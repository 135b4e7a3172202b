"""`raid.tournament`: who meets whom, what a rookie leaves behind, and the standings."""

import re
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from attrs import Factory, evolve, frozen

from tableside.engine.errors import Invalid
from tableside.engine.messages import say
from tableside.engine.text import clean_name
from tableside.rules.modes.raid.goal import Outcome, Rookie
from tableside.rules.modes.raid.tools import ROOKIE, SLOTS

MOST_PLAYERS = 24


class Pairing(NamedTuple):
    raider: str
    brute: str

    def __str__(self) -> str:
        return f"{self.raider} raids {self.brute}"


@frozen
class Raid:
    """A pairing that has a game, a typed result, or both."""

    pairing: Pairing
    game: str = ""
    """The name of its save."""
    played: Outcome | None = None
    """How that game stood when it was last read, in case it cannot be read again."""
    typed: Outcome | None = None
    in_setup: bool = False

    @property
    def waiting(self) -> bool:
        """Its game has been opened but not begun, so it has no place among a player's raids."""
        return self.in_setup and not self.typed

    @property
    def outcome(self) -> Outcome | None:
        return self.typed or self.played


@frozen
class Tournament:
    name: str
    players: tuple[str, ...]
    addons: tuple[str, ...] = ()
    settings: dict[str, str] = Factory(dict)
    house_rules: str = ""
    raids: tuple[Raid, ...] = ()
    """In the order in which they were begun, and then those that are waiting."""

    def raid(self, pairing: Pairing) -> Raid:
        return next((raid for raid in self.raids if raid.pairing == pairing), Raid(pairing))

    def with_raid(self, raid: Raid) -> "Tournament":
        raids = {it.pairing: it for it in (*self.raids, raid)}
        return evolve(self, raids=tuple(it for it in raids.values() if it.game or it.typed))


class Allowance(NamedTuple):
    """What earlier rookies have earned a player."""

    tools: int
    barred: bool

    @property
    def settings(self) -> dict[str, str]:
        return {SLOTS.id: str(self.tools), ROOKIE.id: "barred" if self.barred else "allowed"}

    def __str__(self) -> str:
        return f"{self.tools} tools{', no rookie' * self.barred}"


class Standing(NamedTuple):
    place: int
    player: str
    played: int
    won: int
    turns: int
    """Taken in the raids won."""
    stopped: int
    held: int
    """Turns held in the raids not stopped."""
    next_raid: Allowance

    @property
    def rank(self) -> tuple[int, ...]:
        return (-self.won, self.turns, -self.stopped, -self.held)


def split_names(typed: str) -> list[str]:
    return re.split("[,;]", typed)


def checked_players(names: Iterable[str]) -> tuple[str, ...]:
    players = tuple(clean_name(name, say("A player's name")) for name in names if name.strip())
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise Invalid(
            say(
                "A tournament takes 2 to {most_players} players; that is {players}.",
                most_players=MOST_PLAYERS,
                players=len(players),
            )
        )
    folded = [player.casefold() for player in players]
    if twice := next((player for player in players if folded.count(player.casefold()) > 1), ""):
        raise Invalid(say("Two players are named {twice}. Tell them apart.", twice=twice))
    return players


def with_players(tournament: Tournament, renamed: dict[str, str], new: Sequence[str]) -> Tournament:
    """A player renamed to nothing withdraws."""
    names = {player: renamed.get(player, player).strip() for player in tournament.players}
    players = checked_players([*names.values(), *new])
    raids = []
    for raid in tournament.raids:
        if gone := next((player for player in raid.pairing if not names[player]), ""):
            raise Invalid(
                say(
                    "{gone} cannot withdraw: first clear '{pairing}' with d.",
                    gone=gone,
                    pairing=raid.pairing,
                )
            )
        raids.append(evolve(raid, pairing=Pairing(*map(names.__getitem__, raid.pairing))))
    return evolve(tournament, players=players, raids=tuple(raids))


def pairings(players: Sequence[str]) -> list[Pairing]:
    """By rounds in which nobody plays twice, and then the same with the roles changed."""
    first_leg = list(_round_robin(players))
    return first_leg + [Pairing(brute, raider) for raider, brute in first_leg]


def _round_robin(players: Sequence[str]) -> Iterator[Pairing]:
    # The players stand in a ring. With an even number, the last meets whoever would sit out.
    ring = players[: len(players) - 1 + len(players) % 2]
    for idle in range(-1, len(ring) - 1):
        for step in range(1, len(ring) // 2 + 1):
            yield Pairing(ring[(idle + step) % len(ring)], ring[(idle - step) % len(ring)])
        if len(ring) < len(players):
            pair = (ring[idle], players[-1])
            yield Pairing(*(pair if idle % 2 else pair[::-1]))


def allowance(tournament: Tournament, raider: str, brute: str = "") -> Allowance:
    """For that raid, or with no brute player, for the next that the raider begins."""
    fates = []
    for raid in tournament.raids:
        if raid.pairing == (raider, brute) or raid.waiting:
            break
        if raid.pairing.raider == raider:
            fates.append(raid.outcome.rookie if raid.outcome else Rookie.NONE)
    usual = int(tournament.settings.get(SLOTS.id, SLOTS.default))
    return Allowance(usual + (fates[-1:] == [Rookie.SURVIVED]), Rookie.DIED in fates)


def standings(tournament: Tournament) -> list[Standing]:
    rows = sorted(
        (_record(tournament, player) for player in tournament.players), key=attrgetter("rank")
    )
    return [row._replace(place=1 + sum(it.rank < row.rank for it in rows)) for row in rows]


def _record(tournament: Tournament, player: str) -> Standing:
    results = [(raid.pairing, raid.outcome) for raid in tournament.raids if raid.outcome]
    raids = [outcome for pairing, outcome in results if pairing.raider == player]
    defences = [outcome for pairing, outcome in results if pairing.brute == player]
    return Standing(
        place=0,
        player=player,
        played=len(raids) + len(defences),
        won=sum(outcome.won for outcome in raids),
        turns=sum(outcome.turns for outcome in raids if outcome.won),
        stopped=sum(not outcome.won for outcome in defences),
        held=sum(outcome.turns for outcome in defences if outcome.won),
        next_raid=allowance(tournament, player),
    )


def standings_table(tournament: Tournament) -> list[tuple[str, ...]]:
    """With its headings."""
    rows = (
        (str(it.place), it.player, *map(str, it[2:-1]), str(it.next_raid))
        for it in standings(tournament)
    )
    return [("#", "Player", "Played", "Won", "Turns", "Stopped", "Held", "Next raid"), *rows]
