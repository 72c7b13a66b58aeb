import tomllib
from dataclasses import dataclass
from pathlib import Path

import pytest

from shisui.cli import main


@dataclass
class Discovery:
    code: int
    preview: str
    message: str
    text: str

    @property
    def recipe(self):
        assert self.code == 0, self.message
        return tomllib.loads(self.text)


@pytest.fixture
def discover(shisui, capsys):
    """Writes found.toml in an empty folder."""

    def run(url, *words):
        code, out = main(["discover", url, "--out", "found.toml", *words]), Path("found.toml")
        return Discovery(code, *capsys.readouterr(), out.read_text(encoding="utf-8") if out.exists() else "")

    return run


@pytest.fixture
def scraped(shisui):
    """The rows of found.toml, unedited."""

    def run(*words):
        result = shisui("scrape", "found.toml", *words)
        assert result.code == 0, result.message
        return result.rows

    return run
