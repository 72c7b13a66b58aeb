"""Reused tabs in one browser, which is started on first need and replaced when it crashes or hangs."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Self

from browser.agent import Knowledge, agent_script
from browser.errors import BrowserError, CrashError
from browser.instance import Instance
from browser.launch import Launch
from browser.tab import Tab

_PAGES_A_TAB = 250  # a renderer's memory only grows
_ANSWER_SECONDS = 10
_SPAWN_SECONDS = 0.01  # to start the driver's process, which takes far longer once another thread is busy


class Pool:
    """Lends out at most `size` tabs. `deadline` bounds each thing that a tab is asked to do."""

    def __init__(self, launch: Launch, *, size: int = 4, deadline: float = 45) -> None:
        self._launch = launch
        self._deadline = deadline
        self._room = asyncio.Semaphore(size)
        self._changing = asyncio.Lock()
        self._browser: Instance | None = None
        self._warming: asyncio.Task[Instance] | None = None
        self._idle: list[Tab] = []
        self._knowledge = Knowledge()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._warming:
            self._warming.cancel()
            await asyncio.gather(self._warming, return_exceptions=True)
        await self._retire(self._browser)

    async def warm_up(self) -> None:
        """Set the browser starting, and do not wait for it. A failure is left for the first borrower to meet."""
        self._warming = asyncio.create_task(self._running())
        await asyncio.sleep(0)  # the driver's library is imported
        await asyncio.sleep(_SPAWN_SECONDS)

    @asynccontextmanager
    async def tab(self) -> AsyncIterator[Tab]:
        """Borrow a tab. After `CrashError`, the next one borrowed is sound."""
        async with self._room:
            browser = await self._running()
            tab = self._idle.pop() if self._idle else await self._new_tab(browser)
            try:
                yield tab
            finally:
                if browser is self._browser:
                    if tab.sound and tab.pages < _PAGES_A_TAB:
                        self._idle.append(tab)
                    else:
                        await self._discard(tab, browser)

    async def _running(self) -> Instance:
        async with self._changing:
            if self._browser is None:
                browser = Instance(self._launch)
                try:
                    await browser.start()
                except BaseException:
                    await browser.stop()
                    raise
                self._browser, self._has_cookies = browser, False
            return self._browser

    async def _new_tab(self, browser: Instance) -> Tab:
        try:
            async with asyncio.timeout(max(self._deadline, _ANSWER_SECONDS)):
                session = await browser.driver.new_tab(agent_script(self._launch.local_storage))
                if self._launch.cookies and not self._has_cookies:
                    await session.send("Network.setCookies", {"cookies": self._launch.cookies})
                    self._has_cookies = True
                return await Tab.attach(session, self._knowledge, self._deadline, self._launch.proxy)
        except (BrowserError, TimeoutError) as error:
            await self._retire(browser)
            raise CrashError("the browser stopped answering") from error

    async def _discard(self, tab: Tab, browser: Instance) -> None:
        with suppress(BrowserError, TimeoutError):
            async with asyncio.timeout(min(self._deadline, _ANSWER_SECONDS)):
                await tab.close()
                if not tab.sound:
                    # The other tabs may have died with it. Opening one shows whether the browser lives.
                    idle, self._idle = self._idle, []
                    await asyncio.gather(*(other.close() for other in idle))
                    self._idle.append(await self._new_tab(browser))
                return
        await self._retire(browser)

    async def _retire(self, browser: Instance | None) -> None:
        if browser is not None and browser is self._browser:
            self._browser, self._idle = None, []
            await browser.stop()
