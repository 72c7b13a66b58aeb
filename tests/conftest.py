import os
from pathlib import Path

import pytest

pytest_plugins = ["tests.offline.guard", "tests.support"]

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the user's logins."""
    monkeypatch.setenv("SHISUI_HOME", str(tmp_path_factory.mktemp("home")))


def _shared(name):
    if not (SHARED / name).is_dir():
        missing = pytest.fail if os.environ.get("SHISUI_REQUIRE_SHARED") else pytest.skip
        missing(f"../shared/{name} is absent")
    return SHARED / name


@pytest.fixture(scope="session")
def captures():
    return _shared("captures")


@pytest.fixture(scope="session")
def conformance():
    return _shared("conformance")


@pytest.fixture(scope="session")
def yardstick_folder():
    return _shared("yardstick")
