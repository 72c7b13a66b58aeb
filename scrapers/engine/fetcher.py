"""The two means of reading a page, HTTP and the browser, held open for a run."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, aclosing, nullcontext
from copy import copy
from typing import Self

from yarl import URL

from browser.pool import Pool
from scrapers.engine.browsing import pool_for
from scrapers.engine.fence import Fence
from scrapers.engine.gate import Gate
from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.links import ButtonError
from scrapers.engine.logins import Login
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.page import Page
from scrapers.engine.rendering import Visit
from scrapers.engine.request import Request
from scrapers.engine.retries import AbsentError, BlockError
from scrapers.engine.scraper import Scraper
from scrapers.engine.transport import Transport
from scrapers.engine.workers import Worker
from scrapers.errors import InputError


class Fetcher:
    """The browser starts only when a page needs it."""

    pages_at_once = 8

    def __init__(
        self,
        scraper: Scraper,
        options: Options,
        origins: Origins,
        harvester: Harvester,
        login: Login,
        pool: Pool | None = None,
    ) -> None:
        self._scraper, self._options, self._harvester, self._login = scraper, options, harvester, login
        fence = Fence(lambda: (URL(request.url).host or "" for request in scraper.start()))
        self._transport = Transport(options.user_agent_in_use, options.proxy_in_use, login.cookies, fence)
        self.pool = pool or pool_for(options, login)
        self._gate_parts = (scraper, options, origins, self._transport, fence)
        self.gate = Gate(*self._gate_parts)
        self._worker = Worker(harvester.served)
        self._lanes: AbstractAsyncContextManager[None] = nullcontext()
        self._open = AsyncExitStack()

    async def __aenter__(self) -> Self:
        await self._open.enter_async_context(self._transport)
        await self._open.enter_async_context(self.pool)
        self._open.push_async_callback(self._worker.close)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    def behind(self, make_gate: Callable[..., Gate]) -> Self:
        """The same browser and connections behind another gate."""
        other = copy(self)
        other.gate = make_gate(*self._gate_parts)
        return other

    def rush(self, at_once: int) -> None:
        """Get the parser ready for many pages, and keep their requests to `at_once`."""
        self._worker.start()
        self._lanes = asyncio.Semaphore(at_once)

    async def in_browser(self, request: Request, way: str) -> AsyncGenerator[Harvest]:
        """A page's harvest, step by step, drawn or lean."""
        async with self._lanes, aclosing(Visit(request, self.gate, self._harvester).read(self.pool, way)) as steps:
            async for harvest in steps:
                yield harvest

    async def over_http(self, request: Request) -> Harvest:
        """A page's harvest with no script run."""
        render, is_forced = request.render, self._options.mode == "http"
        if render and (render.scroll or render.form or render.frame or render.replies):
            raise InputError("These pages can be read only in a browser. Leave out --mode http.")
        try:
            async with self._lanes:
                page = await self.gate.fetch(request, decode=False)
            return await self._worker.read(page)
        except AbsentError:
            if request.may_be_absent:
                return Harvest(Page(request.url, "", 404, request), "http", end="there is no further page")
            raise
        except ButtonError:
            if is_forced:
                raise InputError(
                    "The next control is a button, which needs a browser. Leave out --mode http."
                ) from None
            raise
        except ChangedError as error:
            if render and is_forced:
                raise ChangedError(f"{error}. If scripts draw it, leave out --mode http", error.page) from error
            raise

    def recalled(self, page: Page) -> Harvest:
        """The harvest of a page that was not asked for, because the store knows it."""
        return self._harvester(page, "known")

    def served_as_drawn(self, drawn: Harvest) -> bool:
        """Whether a drawn page's scripts left its items as the server sent them."""
        try:
            return drawn.served is not None and self._harvester.served(drawn.served).is_like(drawn)
        except (ChangedError, ButtonError, BlockError):
            return False
