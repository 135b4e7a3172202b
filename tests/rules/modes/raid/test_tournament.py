from itertools import permutations

import pytest

from tableside.engine.errors import Invalid
from tableside.rules.modes.raid.goal import Outcome, Rookie
from tableside.rules.modes.raid.tournament import (
    Pairing,
    Raid,
    Tournament,
    allowance,
    checked_players,
    pairings,
    standings,
    with_players,
)


def cup(*results, players="ABCD"):
    raids = tuple(Raid(Pairing(*pair), typed=Outcome(*outcome)) for pair, *outcome in results)
    return Tournament("Cup", tuple(players), raids=raids)


@pytest.mark.parametrize("count", range(2, 10))
def test_each_pair_meets_once_in_each_role_and_nobody_twice_in_a_round(count):
    """raid.tournament"""
    players = [f"P{n}" for n in range(count)]
    listed = pairings(players)
    assert sorted(listed) == sorted(permutations(players, 2))
    tables = count // 2
    for start in range(0, len(listed), tables):
        assert len({player for pair in listed[start:][:tables] for player in pair}) == 2 * tables


@pytest.mark.parametrize(
    ("results", "order"),
    [
        ([("BC", True, 9), ("BD", True, 9), ("AC", True, 1)], "BA"),
        ([("AC", True, 5), ("BC", True, 4), ("DA", False, 1)], "BA"),
        ([("CB", False, 1), ("CA", True, 20)], "CBA"),
        ([("CA", True, 4), ("CB", True, 6), ("DA", False, 30), ("DB", False, 1)], "CBA"),
    ],
    ids=["raids won", "fewest turns", "raids stopped", "turns held"],
)
def test_the_order_of_the_standings(results, order):
    """raid.tournament"""
    assert "".join(row.player for row in standings(cup(*results))).startswith(order)


def test_level_players_share_a_place():
    rows = standings(cup(("AC", True, 4), ("BD", True, 4)))
    assert [row.place for row in rows] == [1, 1, 3, 3]


def test_a_surviving_rookie_earns_a_third_tool_in_the_next_raid_only():
    """tool.rookie"""
    event = cup(("AB", True, 4, Rookie.SURVIVED), ("BA", True, 4), ("AC", True, 4))
    assert [allowance(event, "A", brute).tools for brute in "BCD"] == [2, 3, 2]
    assert allowance(event, "B").tools == 2


def test_a_dead_rookie_bars_the_tool_for_good():
    """tool.rookie"""
    event = cup(("AB", True, 4, Rookie.DIED), ("AC", True, 4))
    assert [allowance(event, "A", brute).barred for brute in "BCD"] == [False, True, True]


def test_a_renamed_player_keeps_their_results_and_cannot_withdraw_from_them():
    event = with_players(cup(("AB", True, 4)), {"A": "Ada", "D": ""}, ["Eve"])
    assert (event.players, standings(event)[0].player) == (("Ada", "B", "C", "Eve"), "Ada")
    with pytest.raises(Invalid, match="B cannot withdraw"):
        with_players(event, {"B": ""}, [])


@pytest.mark.parametrize(
    ("names", "message"),
    [(["Ada", " "], "2 to 24"), (["Ada", "ada "], "Two players"), (map(str, range(25)), "2 to 24")],
)
def test_bad_lists_of_players(names, message):
    with pytest.raises(Invalid, match=message):
        checked_players(names)
