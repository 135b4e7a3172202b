"""How the main screens look, styles included."""

import re

import pytest
from rich.console import Console

from tableside.tui.app import Tableside
from tests.kit import in_setup, started
from tests.terminal import seated


@pytest.fixture(autouse=True)
def _no_web_fonts(monkeypatch):
    """So that opening a snapshot fetches nothing."""
    export = Console.export_svg

    def export_offline(*args, **options):
        return re.sub(r"@font-face \{.*?\}", "", export(*args, **options), flags=re.DOTALL)

    monkeypatch.setattr(Console, "export_svg", export_offline)


async def settle(pilot):
    await pilot.app.screen.saver.finish()
    await pilot.pause()


@pytest.mark.parametrize(
    ("make", "keys"),
    [
        pytest.param(lambda: in_setup("skirmish"), ["s", "enter", "tab", "a", "X"], id="setup"),
        pytest.param(lambda: started("skirmish", addons=["crates"]), ["r", "down"], id="turn"),
        pytest.param(
            lambda: started("skirmish", addons=["crates"]).next(),
            ["s", "enter", "enter", "2"],
            id="dice",
        ),
    ],
)
def test_screen(snap_compare, tmp_path, make, keys):
    async def play(pilot):
        await pilot.press(*keys)
        await settle(pilot)

    assert snap_compare(Tableside(tmp_path, seated(tmp_path, make())), run_before=play)
