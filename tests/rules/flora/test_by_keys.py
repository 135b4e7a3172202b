from tests.kit import started
from tests.terminal import terminal


async def test_a_unit_meets_a_vine_and_its_line_shows_who_is_trapped(tmp_path):
    """flora.vine"""
    async with terminal(tmp_path, started("battle", addons=["flora"])) as term:
        assert 'P when a model comes within 3"' in term.text
        await term.keys("P", "enter", "4", "enter", "1", "0", "enter")
        await term.keys("=", "3", "enter", "6", "6", "1", "enter")
        assert "2 trapped" in term.line("+Anvil Squad")
