"""A window that a person uses, and the cookies and localStorage that they leave in it."""

import asyncio
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from playwright.async_api import BrowserContext, BrowserType, Error

from browser.errors import LoadError
from browser.instance import Instance
from browser.launch import Launch
from browser.playwright_driver import PlaywrightDriver

Cookies = list[dict[str, Any]]
Storage = dict[str, dict[str, str]]

_GLANCE_SECONDS = 0.25
_READ_SECONDS = 15
_COOKIE_FIELDS = ("name", "value", "domain", "path", "secure", "httpOnly", "sameSite", "expires")


async def let_person_log_in(launch: Launch, url: str, finished: threading.Event) -> tuple[Cookies, Storage]:
    """Show a page until `finished` is set or the last window closes. The state is in the forms that `Launch` takes."""
    instance = Instance(launch)
    window = instance.driver = _Window()
    try:
        await instance.start()
        await window.show(url)
        return await window.state_when(finished)
    finally:
        await instance.stop()


class _Window(PlaywrightDriver):
    """Runs no script of Shisui's in its pages, so pop-ups and dialogs work as usual."""

    def __init__(self) -> None:
        super().__init__()
        self._cookies: list[Any] = []
        self._storage: Storage = {}

    async def _launch(self, chromium: BrowserType, options: dict[str, Any], folder: Path) -> BrowserContext:
        # Such a browser outlives its last window, so its state can still be read. It keeps nothing on disk.
        options["args"].append(f"--crash-dumps-dir={folder}")  # by which the guardian knows it
        browser = await chromium.launch(**options)
        return await browser.new_context(no_viewport=True, accept_downloads=False)

    async def show(self, url: str) -> None:
        self._context.on("dialog", lambda _: None)  # with no listener, Playwright dismisses them
        page = await self._context.new_page()
        try:
            await page.goto(url, wait_until="commit")
        except Error as error:
            if not page.is_closed():
                raise LoadError(error.message.partition("\n")[0].removeprefix("Page.goto: ")) from error

    async def state_when(self, finished: threading.Event) -> tuple[Cookies, Storage]:
        while self._context.pages and not finished.is_set():
            # A browser that is quit takes its state along, so the latest is always at hand.
            with suppress(Error, TimeoutError):
                await asyncio.wait_for(self._glance(), 1)
            await asyncio.sleep(_GLANCE_SECONDS)
        with suppress(Error, TimeoutError):
            await asyncio.wait_for(self._read_everything(), _READ_SECONDS)
        return list(map(_as_parameter, self._cookies)), self._storage

    async def _glance(self) -> None:
        self._cookies = await self._context.cookies()
        for page in self._context.pages:
            origin, entries = await page.evaluate("[location.origin, Object.entries(localStorage)]")
            self._storage[origin] = dict(entries)

    async def _read_everything(self) -> None:
        self._cookies = await self._context.cookies()
        self._storage = {
            one["origin"]: {entry["name"]: entry["value"] for entry in one["localStorage"]}
            for one in (await self._context.storage_state())["origins"]
        }


def _as_parameter(cookie: dict[str, Any]) -> dict[str, Any]:
    """A session cookie's expiry is reported as -1, and must be left out."""
    return {name: cookie[name] for name in _COOKIE_FIELDS if cookie.get(name, -1) != -1}
