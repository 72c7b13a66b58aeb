"""One running browser, from its launch to the end of its last process."""

import asyncio
import os
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from browser import guardian
from browser.driver import make_driver
from browser.errors import BrowserError, CrashError, MissingBrowserError
from browser.find import find_browser
from browser.launch import Launch

_START_SECONDS = 180  # the first start with Selenium may download a driver


class Instance:
    """A browser that is always ended by its process ids, so that a hung one cannot stay behind."""

    def __init__(self, launch: Launch) -> None:
        self._launch = launch
        self._program = find_browser(visible=launch.show)
        self._folder = tempfile.mkdtemp(prefix="shisui-browser-")
        self._guardian = subprocess.Popen(
            [sys.executable, "-P", guardian.__file__], stdin=subprocess.PIPE, bufsize=0, start_new_session=True
        )
        assert self._guardian.stdin is not None
        self._guardian.stdin.write(os.fsencode(self._folder))
        self.driver = make_driver(launch.driver)

    async def start(self) -> None:
        """Launch the browser, or explain why it cannot be launched."""
        try:
            async with asyncio.timeout(_START_SECONDS):
                await self.driver.start(self._launch, self._program, Path(self._folder))
        except (CrashError, TimeoutError, OSError) as error:
            raise MissingBrowserError(self._explain(str(error))) from error

    async def stop(self) -> None:
        """End every process of this browser."""
        guardian.end_processes(self._folder)
        self._guardian.kill()
        self._guardian.communicate()
        with suppress(BrowserError, TimeoutError):
            async with asyncio.timeout(5):
                await self.driver.stop()

    def _explain(self, failure: str) -> str:
        cause = failure.partition("\n")[0] or "it did not answer"
        advice = "Run `shisui doctor` to see what is missing."
        if self._launch.show and sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
            advice = "A visible browser needs a desktop, and this terminal has none."
        elif self._launch.sandbox and sys.platform == "linux":
            advice += " If this system forbids Chromium's sandbox, SHISUI_NO_SANDBOX=1 runs without that protection."
        return f"The browser {self._program} did not start: {cause}\n{advice}"
