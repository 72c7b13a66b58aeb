"""The two means of reading a page, HTTP and the browser, held open for a run."""

from collections.abc import AsyncGenerator, Callable
from contextlib import AsyncExitStack
from copy import copy
from typing import Self

from yarl import URL

from browser.launch import Launch
from browser.pool import Pool
from scrapers.engine.fence import Fence
from scrapers.engine.gate import Gate
from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.identity import USER_AGENT
from scrapers.engine.links import ButtonError
from scrapers.engine.logins import Login, login_for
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

_TABS = 4


class Fetcher:
    """The browser starts only when a page needs it."""

    pages_at_once = 8

    def __init__(
        self, scraper: Scraper, options: Options, origins: Origins, harvester: Harvester, login: Login | None = None
    ) -> None:
        self._scraper, self._options, self._harvester = scraper, options, harvester
        agent, proxy = options.user_agent or USER_AGENT, None if options.practice else options.proxy
        login = self._login = login or login_for(scraper, practice=options.practice)
        fence = Fence(lambda: (URL(request.url).host or "" for request in scraper.start()))
        self._transport = Transport(agent, proxy, login.cookies, fence)
        launch = Launch(options.driver, options.show, agent, proxy, login.cookies, login.local_storage)
        self.pool = Pool(launch, size=options.concurrency or _TABS)
        self._gate_parts = (scraper, options, origins, self._transport, fence)
        self.gate = Gate(*self._gate_parts)
        self._worker = Worker(harvester.served)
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

    def needs_browser(self, request: Request) -> bool:
        """Whether the request, or the user, asks for the browser."""
        mode, is_plain_get = self._options.mode, request.method == "GET" and not request.headers
        return mode != "http" and bool(request.render or (is_plain_get and (mode == "browser" or self._options.show)))

    def in_browser(self, request: Request, way: str) -> AsyncGenerator[Harvest]:
        """A page's harvest, step by step, drawn or lean."""
        return Visit(request, self.gate, self._harvester).read(self.pool, way)

    async def over_http(self, request: Request) -> Harvest:
        """A page's harvest with no script run."""
        render, is_forced = request.render, self._options.mode == "http"
        if render and (render.scroll or render.form or render.frame or render.replies):
            raise InputError("These pages can be read only in a browser. Leave out --mode http.")
        try:
            return await self._worker.read(await self.gate.fetch(request))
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
