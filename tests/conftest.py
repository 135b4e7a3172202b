import json
from typing import NamedTuple

import pytest

from tableside.cli import main
from tableside.engine.messages import ENGLISH
from tableside.present.language import speak


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def _never_the_real_saves(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_SAVES", str(tmp_path / "saves"))


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    monkeypatch.setenv("TABLESIDE_LANG", "en")
    yield
    speak(ENGLISH)


@pytest.fixture
def tableside(capsys):
    """The command line, run in this process."""

    def run(*args):
        try:
            status = main([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
