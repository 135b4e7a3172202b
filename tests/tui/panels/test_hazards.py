"""The hazards screen and its map, and what the hazards cost in keys."""

import pytest

from tableside.engine.commands import RollTheRest
from tableside.engine.questions import Roll
from tableside.rules.core.ground import Chart, Marker
from tableside.tui.panels.hazards import HazardsPanel
from tableside.tui.panels.map import map_rows
from tests.kit import army, squad, started
from tests.rules.addons.conditions.kit import hazards, next_round, soldier, under, vehicle
from tests.rules.addons.conditions.test_choosing import IN_36
from tests.terminal import terminal


def drawn(*markers, size=(72, 48), room=(73, 29)):
    rows = map_rows(under("off").view, Chart(*size, markers), *room)
    return ["".join(words for words, _ in row.line) for row in rows]


def cells(rows, glyph):
    """Columns right of the centre and rows above it."""
    found = [(x, y) for y, row in enumerate(rows[:-2]) for x, it in enumerate(row) if it == glyph]
    ((cx, cy),) = [(row.index("+"), y) for y, row in enumerate(rows[:-2]) if "+" in row]
    return {(x - cx, cy - y) for x, y in found}


def test_the_map_is_to_scale_with_12_o_clock_away_from_the_first_side():
    """At an inch a column and two a row."""
    rows = drawn(Marker("G1", "geyser", "^", (20, 10), 0.4))
    assert cells(rows, "^") == {(20, 5)}
    assert (rows[0], rows[-3]) == (" 12 o'clock: Cult ", " 6 o'clock: Dogs ")


def test_a_template_has_its_size_and_the_path_just_travelled():
    rows = drawn(Marker("W1", "whirlwind", "@", (-10, 0), 2.5, came_from=(-20, 0)))
    assert {x for x, y in cells(rows, "@") if y == 0} == set(range(-12, -7))
    assert cells(rows, "*") == {(x, 0) for x in range(-20, -12)}


def test_templates_on_one_spot_or_past_the_edge_all_keep_their_tags():
    markers = [Marker(f"C{n}", "cloud", "%", (99, 99), 2) for n in (1, 2, 3)]
    text = "\n".join(drawn(*markers, room=(42, 18)))
    assert all(marker.tag in text for marker in markers)


@pytest.mark.parametrize("table", [(0, 0), (1, 240), (240, 1)])
@pytest.mark.parametrize(("width", "height"), [(80, 19), (40, 8), (200, 55), (12, 2)])
def test_any_table_fits_any_terminal(table, width, height):
    game = under("geysers", 1, "3 4 9 m", table_width=table[0], table_depth=table[1])
    lines = HazardsPanel().lines(game.view, width, height)
    assert [sum(len(words) for words, _ in line) for line in lines] == [width] * height


async def test_the_screen_has_a_panel_with_state_effect_and_next_check_beside_the_map(tmp_path):
    game = next_round(under("whirlwinds", 1, "3 4 3").pick()).dice("5 6 12").pick()
    async with terminal(tmp_path, game) as term:
        assert "Whirlwinds x1" in term.text
        await term.keys("h")
        for words in ("W1: about 13\" toward 1 o'clock", "Strength", "round 3", '48" x 48"'):
            assert words in term.text
        assert all(glyph in term.text for glyph in ("@", "* path", "H Start, change or end"))


async def test_h_shows_the_map_while_players_say_who_was_touched(tmp_path):
    async with terminal(tmp_path, under("whirlwinds", 1)) as term:
        await term.keys("h", "enter")
        assert "1a Vex" in term.text
        await term.keys("h")
        assert "12 o'clock: Cult" in term.text
        await term.keys("h", "space", "enter")
        assert "Thrown by a whirlwind: Vex" in term.text


async def test_a_hazard_is_started_and_ended_by_keys(tmp_path):
    async with terminal(tmp_path, under("snow")) as term:
        assert 'move 3"' in term.text
        await term.keys("H", "enter")
        assert 'move 4"' in term.text
        await term.keys("u", "u")
        assert 'move 3"' in term.text


async def test_r_confirms_who_stood_still_and_rolls_for_them(tmp_path):
    async with terminal(tmp_path, under("crawlers").to("movement", "Cult").next()) as term:
        assert "r confirm and roll" in term.text
        await term.keys("space", "r")
        assert (term.game.question, term.game.clock.phase) == (None, "shooting")
        assert "of 3 attacked" in term.text


def big_battle(event, size, seed):
    def force(name):
        troops = squad("Troops", *[soldier("Man")] * size)
        return army(name, troops, soldier("Seer", traits="psyker"), vehicle("Tank"))

    settings = {"event": event, "night": "off", "seed": seed}
    return started("battle", force("Dogs"), force("Cult"), addons=["conditions"], **settings)


def light_a_flare(game):
    return hazards(game, "Day, night").pick("flare")


def keys_for_a_round(game):
    """r for dice, and Enter with nobody marked. None if a hazard did something to a model."""
    keys, now, models = 0, game.game.clock.round, game.game.models
    while game.game.clock.round == now:
        keys += 1
        if not game.question:
            game.next()
        elif isinstance(game.question, Roll):
            game.roll_the_rest()
        elif game.question.text.startswith("Crawlers"):
            game.send(RollTheRest(game.question.options[:1]))
        elif hasattr(game.question, "options") and not game.question.likely:
            game.enter()
        else:
            return None
        if game.game.models != models or game.game.marks:
            return None
    return keys


@pytest.mark.parametrize("size", [2, pytest.param(60, marks=pytest.mark.soak)])
@pytest.mark.parametrize("event", IN_36)
def test_a_round_in_which_the_hazards_do_nothing_costs_at_most_2_keys_more(event, size):
    """Even with a flare to roll for."""
    usual = 10 + 2  # Ten phases, and two rolls for warp cards.
    counts = []
    for seed in range(8):
        game = big_battle(event, size, seed)
        while len(counts) < 2 and (keys := keys_for_a_round(light_a_flare(game))):
            counts.append(keys)
        if len(counts) == 2:
            break
    assert len(counts) == 2
    assert usual <= min(counts) <= max(counts) <= usual + 2


def test_the_scale_of_a_small_table_keeps_to_one_line():
    game = under("whirlwinds", 1, "3 4 3", table_width=24, table_depth=24)
    lines = ["".join(words for words, _ in it) for it in HazardsPanel().lines(game.view, 80, 17)]
    assert any('24" x 24"  + centre  . 12"' in line for line in lines)


async def test_hazards_that_do_not_fit_at_once_are_an_arrow_away(tmp_path):
    addons = ("conditions", "flora", "crates")
    game = started("skirmish", addons=addons, night="on", event="whirlwinds").finish()
    async with terminal(tmp_path, game) as term:
        await term.keys("h")
        first = term.text
        await term.keys("down")
        for rule in ("crates.blast", "event.whirlwinds", "night.to-hit", "flora.discover"):
            assert f"{rule} ─" in first + term.text
        assert "▼" in first
        assert "▲" in term.text
