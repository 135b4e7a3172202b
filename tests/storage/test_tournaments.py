import json

import pytest

from tableside.engine.commands import EndPhase, Enlist, Start
from tableside.engine.errors import Invalid
from tableside.rules.modes.raid.base import RAIDERS
from tableside.rules.modes.raid.goal import Outcome, Rookie
from tableside.rules.modes.raid.tournament import Pairing, Tournament, standings
from tableside.storage.errors import SaveError
from tableside.storage.tournaments import Scorebook, earlier_copy, find_tournament, restore
from tests.rules.modes.raid.kit import team

ADA_BO, ADA_CY = Pairing("Ada", "Bo"), Pairing("Ada", "Cy")


@pytest.fixture
def book(tmp_path):
    return Scorebook.create(tmp_path / "saves", Tournament("Cup", ("Ada", "Bo", "Cy")))


def reopened(book):
    return Scorebook.open(book.saves, book.file.path)


def wins(book):
    return {row.player: row.won for row in standings(reopened(book).tournament) if row.won}


def won_raid(book):
    open_game = book.start_playing(ADA_BO)
    for command in (Enlist(RAIDERS, team()), EndPhase(), Start("raid.objective")):
        open_game.play(command)
    open_game.save()
    return open_game


def test_undoing_the_end_of_a_game_corrects_the_standings(book):
    open_game = won_raid(book)
    book.change()
    assert wins(book) == {"Ada": 1}
    open_game.undo()
    open_game.save()
    assert wins(book) == {}


def test_a_typed_result_overrules_the_game_until_it_is_cleared(book):
    won_raid(book)
    book.change_raid(ADA_BO, typed=Outcome(False, 3))
    assert wins(book) == {}
    book.change_raid(ADA_BO, typed=None)
    assert wins(book) == {"Ada": 1}


def test_a_result_outlives_its_game(book):
    open_game = won_raid(book)
    book.change()
    open_game.file.path.unlink()
    assert wins(book) == {"Ada": 1}
    assert open_game.file.name in reopened(book).progress[open_game.history.name].problem


def test_a_corrected_rookie_reaches_a_game_that_is_still_in_setup(book):
    book.change_raid(ADA_BO, typed=Outcome(True, 3, Rookie.SURVIVED))
    assert book.start_playing(ADA_CY).history.game.settings["raider_tools"] == "3"
    book.change_raid(ADA_BO, typed=Outcome(True, 3, Rookie.DIED))
    settings = book.start_playing(ADA_CY).history.game.settings
    assert (settings["raider_tools"], settings["rookie"]) == ("2", "barred")


def test_two_terminals_lose_nothing_to_each_other(book):
    other = reopened(book)
    book.change_raid(ADA_BO, typed=Outcome(True, 3))
    other.change_raid(ADA_CY, typed=Outcome(True, 4))
    assert wins(book) == {"Ada": 2}


def test_names_are_text_and_never_overwrite(book):
    odd = Scorebook.create(book.saves, Tournament("../x", ("a/b", "[red]")))
    assert odd.file.path == find_tournament(book.saves, "../X")
    assert odd.file.path.parent == book.saves / "tournaments"
    assert odd.start_playing(Pairing("a/b", "[red]")).file.path.parent == book.saves
    with pytest.raises(Invalid, match="already"):
        Scorebook.create(book.saves, Tournament("Cup", ("Di", "Ed")))


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-9],
        lambda text: text.replace('"version":1', '"version":9'),
        lambda text: text.replace('"turns":3', '"turns":"3"'),
        lambda text: text.replace('"pairing":["Ada"', '"pairing":["Zed"'),
        lambda text: text.replace('"Cy"', '"Cy\\u001b"'),
    ],
)
def test_a_spoilt_file_is_named_and_never_overwritten(book, spoil):
    book.change_raid(ADA_BO, typed=Outcome(True, 3))
    book.file.path.write_text(spoilt := spoil(book.file.path.read_text()).replace(":", ": ", 1))
    for attempt in (
        lambda: reopened(book),
        book.change,
        lambda: book.change_raid(ADA_CY, game="x"),
    ):
        with pytest.raises(SaveError, match=r"Cup\.json"):
            attempt()
    assert book.file.path.read_text() == spoilt


def test_the_earlier_copy_takes_the_place_of_a_damaged_file(book):
    book.change_raid(ADA_BO, typed=Outcome(True, 3))
    book.change_raid(ADA_CY, typed=Outcome(True, 4))
    book.file.path.write_text("{")
    kept = restore(book.file.path, earlier_copy(book.file.path))
    assert (wins(book), book.file.path.with_name(kept).read_text()) == ({"Ada": 1}, "{")


def test_the_standings_command(book, tableside):
    book.change_raid(ADA_BO, typed=Outcome(True, 5, Rookie.SURVIVED))
    table = tableside("standings", "cup").out.splitlines()
    assert table[3].split() == ["1", "Ada", "1", "1", "5", "0", "0", "3", "tools"]
    data = json.loads(tableside("standings", "Cup", "--json").out)
    assert [row["held"] for row in data["standings"]] == [0, 5, 0]
    result = {"won": True, "turns": 5, "rookie": "survived", "typed": True}
    assert data["pairings"][0] == {"raider": "Ada", "brute": "Bo", "game": None, "result": result}
    missing = tableside("standings", "Cap")
    assert (missing.status, "no tournament 'Cap'" in missing.err) == (1, True)


@pytest.mark.parametrize(
    ("rookie", "earned"), [(Rookie.SURVIVED, ("3", "allowed")), (Rookie.DIED, ("2", "barred"))]
)
def test_a_game_that_was_only_opened_comes_after_one_that_was_played(book, rookie, earned):
    book.start_playing(ADA_CY)
    book.change_raid(ADA_BO, typed=Outcome(True, 3, rookie))
    settings = reopened(book).start_playing(ADA_CY).history.game.settings
    assert (settings["raider_tools"], settings["rookie"]) == earned


def test_a_game_that_was_only_opened_does_not_use_up_the_third_tool(tmp_path):
    book = Scorebook.create(tmp_path, Tournament("Cup", ("Ada", "Bo", "Cy", "Di")))
    book.change_raid(Pairing("Ada", "Di"), typed=Outcome(True, 3, Rookie.SURVIVED))
    book.start_playing(ADA_CY)
    assert book.start_playing(ADA_BO).history.game.settings["raider_tools"] == "3"
    won_raid(book)
    assert book.start_playing(ADA_CY).history.game.settings["raider_tools"] == "2"
