"""The pytest plugin that fails any test during which Python or the browser tried to leave loopback."""

import os
import shlex
import tempfile
from pathlib import Path

import pytest

from tests.offline.proxy import RefusingProxy
from tests.offline.startup import loopback_only


class Guard:
    def __init__(self, log):
        self.log = log
        self.proxy = RefusingProxy()

    def take_attempts(self):
        """Return what was refused since the last call."""
        return self.log.read().splitlines()


GUARD = pytest.StashKey[Guard]()


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="shisui-guard-", ignore_cleanup_errors=True)
    log = Path(folder.name, "attempts.log")
    log.touch()
    guard = config.stash[GUARD] = Guard(log.open(encoding="utf-8"))
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(guard.log.close)

    os.environ[loopback_only.LOG_VARIABLE] = str(log)
    os.environ["SHISUI_BROWSER_FLAGS"] = shlex.join(guard.proxy.browser_flags())
    search_path = [str(Path(loopback_only.__file__).parent), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search_path))
    # The developer's own proxy may listen on loopback, and would carry requests past the guard.
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        del os.environ[name]
    os.environ["NO_PROXY"] = "*"
    loopback_only.install()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item):
    """Looks after the fixtures have ended, so that the last test also answers for those of the session."""
    try:
        return (yield)
    finally:
        if attempts := item.config.stash[GUARD].take_attempts():
            pytest.fail("Tried to reach an address that is not loopback:\n" + "\n".join(attempts), pytrace=False)


@pytest.fixture
def guard(request):
    return request.config.stash[GUARD]
