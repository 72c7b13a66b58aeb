"""Chromium through Playwright."""

import asyncio
import os
from collections.abc import Callable, Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, cast

from platformdirs import user_cache_path
from playwright.async_api import BrowserContext, BrowserType, CDPSession, Error, Page, async_playwright

from browser.driver import Message, Session
from browser.errors import CrashError, ProtocolError
from browser.launch import Launch


class PlaywrightDriver:
    """One browser with one context, so that its tabs share cookies and the HTTP cache."""

    def __init__(self) -> None:
        self._running = AsyncExitStack()

    async def start(self, launch: Launch, program: Path, folder: Path) -> None:
        # Playwright's server then starts a fifth sooner. It takes no environment but this process's.
        os.environ.setdefault("NODE_COMPILE_CACHE", str(user_cache_path("shisui") / "node"))
        playwright = await self._running.enter_async_context(async_playwright())
        options = {
            "executable_path": program,
            "headless": not launch.show,
            "chromium_sandbox": launch.sandbox,
            "args": launch.flags(),
            "env": launch.environment(folder),
            "artifacts_dir": folder,
            "handle_sigint": False,
        }
        with _translated():
            self._context = await self._launch(playwright.chromium, options, folder)
        self._spare = self._context.pages

    async def _launch(self, chromium: BrowserType, options: dict[str, Any], folder: Path) -> BrowserContext:
        # The profile holds cookies, so it goes where the guardian removes it.
        return await chromium.launch_persistent_context(
            folder / "profile", no_viewport=True, accept_downloads=False, **options
        )

    async def new_tab(self, script: str) -> Session:
        with _translated():
            page = self._spare.pop() if self._spare else await self._context.new_page()
            await page.add_init_script(script)
            return _Session(page, await self._context.new_cdp_session(page))

    async def stop(self) -> None:
        await self._running.aclose()


class _Session:
    def __init__(self, page: Page, devtools: CDPSession) -> None:
        self._page = page
        self._devtools = devtools
        self._gone: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        page.on("crash", self._lose)
        page.on("close", self._lose)

    def _lose(self, _: Page) -> None:
        if not self._gone.done():
            self._gone.set_result(None)

    async def send(self, method: str, params: Message | None = None) -> Message:
        # A crashed renderer never answers, and Playwright keeps waiting.
        reply: asyncio.Future[Any] = asyncio.ensure_future(self._devtools.send(method, params))
        reply.add_done_callback(lambda done: done.cancelled() or done.exception())
        await asyncio.wait([reply, self._gone], return_when=asyncio.FIRST_COMPLETED)
        if not reply.done():
            raise CrashError("the tab crashed")
        with _translated():
            return cast(Message, reply.result())

    def on(self, event: str, handler: Callable[[Message], None]) -> None:
        self._devtools.on(event, handler)

    async def frame(self, frame_id: str) -> Session:
        for frame in self._page.frames[1:]:
            with suppress(Error):  # only a frame in another process has a session
                devtools = await self._page.context.new_cdp_session(frame)
                if (await devtools.send("Target.getTargetInfo"))["targetInfo"]["targetId"] == frame_id:
                    return _Session(self._page, devtools)
        raise ProtocolError("the frame is not attached")

    async def close(self) -> None:
        with _translated():
            await self._page.close()


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a lost connection to Playwright's server is a bare Exception
        is_refusal = isinstance(error, Error) and "Protocol error" in error.message
        raise (ProtocolError if is_refusal else CrashError)(str(error)) from error
