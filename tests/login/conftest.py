import os
import shutil
import subprocess

import pytest

from browser.errors import MissingBrowserError
from browser.find import find_browser


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("SHISUI_HOME", str(folder))
    return folder


@pytest.fixture
def screen(monkeypatch):
    """A virtual screen for a visible browser."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is absent (Debian package xvfb)")
    try:
        find_browser(visible=True)
    except MissingBrowserError:
        pytest.skip("no browser with a window is installed")
    reading, writing = os.pipe()
    command = ["Xvfb", "-displayfd", str(writing), "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, pass_fds=[writing], stderr=subprocess.DEVNULL) as server:
        os.close(writing)
        with os.fdopen(reading) as announcement:
            monkeypatch.setenv("DISPLAY", f":{announcement.readline().strip()}")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield
        server.terminate()
