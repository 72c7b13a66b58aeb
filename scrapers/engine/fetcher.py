"""Chooses how a page is read, and holds the connections and the browser for a run."""

from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing
from typing import Self

from browser.launch import Launch
from browser.pool import Pool
from scrapers.engine.gate import Gate
from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.identity import USER_AGENT
from scrapers.engine.links import ButtonError, following, next_link
from scrapers.engine.logins import login_for
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.page import Page
from scrapers.engine.rendering import Visit
from scrapers.engine.request import Request
from scrapers.engine.retries import AbsentError
from scrapers.engine.scraper import Scraper
from scrapers.engine.transport import Transport
from scrapers.errors import InputError

_TABS = 4


class Fetcher:
    """The browser starts only when a page needs it."""

    def __init__(self, scraper: Scraper, options: Options, origins: Origins, harvester: Harvester) -> None:
        self._scraper, self._options, self._harvester = scraper, options, harvester
        agent, proxy = options.user_agent or USER_AGENT, None if options.practice else options.proxy
        login = login_for(scraper, practice=options.practice)
        self._transport = Transport(agent, proxy, login.cookies)
        launch = Launch(options.driver, options.show, agent, proxy, login.cookies, login.local_storage)
        self._pool = Pool(launch, size=options.concurrency or _TABS)
        self.gate = Gate(scraper, options, origins, self._transport)
        self._open = AsyncExitStack()

    async def __aenter__(self) -> Self:
        await self._open.enter_async_context(self._transport)
        await self._open.enter_async_context(self._pool)
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._open.aclose()

    async def read(self, request: Request) -> AsyncGenerator[Harvest]:
        """The harvest of a page, step by step."""
        mode, is_plain_get = self._options.mode, request.method == "GET" and not request.headers
        if mode == "http" or not (request.render or (is_plain_get and (mode == "browser" or self._options.show))):
            yield await self._over_http(request)
            return
        async with aclosing(Visit(request, self.gate, self._harvester).read(self._pool, "drawn")) as steps:
            async for harvest in steps:
                yield harvest

    async def _over_http(self, request: Request) -> Harvest:
        render = request.render
        if render and (render.scroll or render.form or render.frame or render.replies):
            raise InputError("These pages can be read only in a browser. Leave out --mode http.")
        try:
            return self._harvest_served(await self.gate.fetch(request))
        except AbsentError:
            if request.may_be_absent:
                return Harvest(Page(request.url, "", 404, request), "http", end="there is no further page")
            raise
        except ButtonError:
            raise InputError("The next control is a button, which needs a browser. Leave out --mode http.") from None
        except ChangedError as error:
            if render:
                raise ChangedError(f"{error}. If scripts draw it, leave out --mode http", error.page) from error
            raise

    def _harvest_served(self, page: Page) -> Harvest:
        """The harvest of a page whose scripts have not run."""
        harvest, request = self._harvester(page, "http"), page.request
        if request and request.render and request.render.next and not harvest.end:
            if link := next_link(page, request.render.next):
                harvest.requests.append(following(request, link))
            else:
                harvest.end = "the next control is absent, hidden or disabled"
        return harvest
