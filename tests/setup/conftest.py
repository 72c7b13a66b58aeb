import sys

import pytest

from browser.chromedriver import version_of


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Hide this computer's browsers, and return a function that installs a shell script under tmp_path."""
    if sys.platform != "linux":
        pytest.skip("only on Linux does an empty PATH hide every browser")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for name in ("SHISUI_BROWSER", "SHISUI_CHROMEDRIVER", "PLAYWRIGHT_BROWSERS_PATH"):
        monkeypatch.delenv(name, raising=False)

    def install(path, script=""):
        file = tmp_path / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        file.chmod(0o755)
        return file

    yield install
    version_of.cache_clear()
