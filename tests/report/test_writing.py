import pytest

from tests.kit import started
from tests.terminal import terminal


@pytest.fixture
def report(tableside):
    tableside("new", "Dock", "--mode", "skirmish")
    return lambda *args: tableside("report", "Dock", *args)


def test_the_ending_chooses_the_format(report, tmp_path):
    assert report("-o", tmp_path / "a.md").out.startswith("Wrote ")
    assert (tmp_path / "a.md").read_text(encoding="utf-8") == report().out
    report("-o", tmp_path / "a.HTML")
    assert (tmp_path / "a.HTML").read_text(encoding="utf-8").startswith("<!DOCTYPE html>")
    assert ".md or .html" in report("-o", tmp_path / "saves/Dock.json").err


@pytest.mark.parametrize("name", ["a.md", "a.html"])
def test_only_an_earlier_report_is_replaced(report, tmp_path, name):
    path = tmp_path / name
    report("-o", path)
    assert report("-o", path).out.startswith("Replaced ")
    path.write_text("My own notes")
    assert "is not a report" in report("-o", path).err
    assert path.read_text() == "My own notes"


def test_a_file_that_cannot_be_written_is_named(report, tmp_path):
    (tmp_path / "folder.md").mkdir()
    ran = report("-o", tmp_path / "folder.md")
    assert ran.status == 1 and "Cannot write" in ran.err and "folder.md" in ran.err


async def test_the_result_screen_writes_a_report_and_asks_before_replacing(tmp_path):
    path = tmp_path / "reports/Test.html"
    async with terminal(tmp_path, started("skirmish").do("call").pick("draw")) as screen:
        assert "R report" in screen.text
        await screen.keys("R", "enter")
        assert "a draw" in path.read_text(encoding="utf-8") and "Wrote" in screen.text
        path.write_text("Edited")
        await screen.keys("R", "enter")
        assert "Test.html exists. Replace it?" in screen.text
        await screen.keys("enter")
        assert path.read_text() == "Edited"
        await screen.keys("R", "enter", "y")
        assert "a draw" in path.read_text(encoding="utf-8")
        await screen.keys("R", "backspace", "enter", "R", "x", "enter")
        assert path.with_suffix(".htm").exists() and "must end in" in screen.text
