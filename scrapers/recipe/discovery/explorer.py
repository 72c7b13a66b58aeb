"""Discovery's way to a site: the engine's own tab and HTTP client, with every address going through its gate."""

import asyncio
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, replace
from typing import TypeVar

from browser.snapshot import Reply, Snapshot, Wanted
from browser.tab import Tab
from scrapers.engine import Page, Request, Scraper
from scrapers.engine.addresses import parse_url
from scrapers.engine.fetcher import Fetcher
from scrapers.engine.harvest import Harvest, Harvester
from scrapers.engine.logins import login_for
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.records import make_table
from scrapers.engine.rendering import Visit
from scrapers.engine.retries import ATTEMPTS, PassingError, backoff
from scrapers.storage.schema import Column
from scrapers.values.days import today

T = TypeVar("T")

_COOKIE_VALUE = re.compile(r"(?:^|[\n,])\s*[^=;,\s]+=([^;,\n]+)")


@dataclass
class View:
    """What was on screen after a load, a scroll or a click, and what the page asked for on the way."""

    page: Page
    replies: list[Reply]
    link: str | None = None
    has_ended: bool = False


class _Opener(Scraper):
    """Tells the engine which site's saved login applies."""

    url: str

    def start(self) -> Iterator[Request]:
        yield Request(self.url)

    def defaults(self) -> dict[str, object]:
        return {}


class _Visit(Visit):
    def __init__(self, request: Request, fetcher: Fetcher, harvester: Harvester, secrets: set[str]) -> None:
        super().__init__(request, fetcher.gate, harvester)
        self._secrets = secrets

    def document(self, reply: Reply) -> None:
        self._secrets.update(_COOKIE_VALUE.findall(reply.headers.get("set-cookie", "")))
        super().document(reply)


class Explorer:
    """Looks at pages and replays requests."""

    def __init__(self, fetcher: Fetcher, harvester: Harvester, secrets: set[str]) -> None:
        self._fetcher, self._gate, self._harvester = fetcher, fetcher.gate, harvester
        self.secrets = secrets
        """The values of the cookies and the saved login that are known so far."""

    async def look(self, url: str, wanted: Wanted, turns: int = 0, control: str | None = None) -> list[View]:
        """A page as it opens, and after each of some clicks on a control, or else scrolls."""

        async def attempt() -> list[View]:
            address, visit = parse_url(url), _Visit(Request(url), self._fetcher, self._harvester, self.secrets)
            await self._gate.permit(address)
            async with visit.tab(self._fetcher.pool) as tab:
                outward = str(self._gate.origins.outward(address))
                views = [self._view(visit, await tab.open(outward, wanted, watcher=visit))]
                while len(views) <= turns and not (views[-1].has_ended or views[-1].link or _has_loaded_twice(views)):
                    views.append(self._view(visit, await self._turn(tab, url, control)))
                return views

        return await _patiently(attempt)

    async def fetch(self, request: Request) -> Page:
        """A reply over plain HTTP."""
        return await _patiently(lambda: self._gate.fetch(request))

    async def harvest(self, request: Request, harvester: Harvester, steps: int) -> list[Harvest]:
        """The first steps of a page, read as a run reads them."""

        async def attempt() -> list[Harvest]:
            if not request.render:
                return [harvester(await self._gate.fetch(request), "http")]
            harvests = []
            async with aclosing(Visit(request, self._gate, harvester).read(self._fetcher.pool, "browser")) as reading:
                async for harvest in reading:
                    harvests.append(harvest)
                    if len(harvests) == steps:
                        break
            return harvests

        return await _patiently(attempt)

    async def _turn(self, tab: Tab, url: str, control: str | None) -> Snapshot:
        pace = self._gate.pace(parse_url(url))
        await pace.turn()
        snapshot = await (tab.click(control) if control else tab.scroll())
        pace.answered()
        return snapshot

    def _view(self, visit: Visit, snapshot: Snapshot) -> View:
        inward = self._gate.origins.inward
        replies = [
            replace(reply, url=inward(reply.url), body=inward(reply.body.decode(errors="replace")).encode())
            for reply in snapshot.replies
            if reply.status == 200 and reply.body
        ]
        return View(visit.page(snapshot, 0), replies, snapshot.link and inward(snapshot.link), bool(snapshot.end))


@asynccontextmanager
async def exploring(url: str, options: Options, origins: Origins) -> AsyncIterator[Explorer]:
    """An explorer that has the saved login of the address's site."""
    opener = _Opener(url=url)
    harvester = Harvester(opener, make_table("pages", [Column("url")], ("url",), ()), today())
    login = login_for(opener, practice=options.practice)
    secrets = {cookie["value"] for cookie in login.cookies}
    secrets.update(value for stored in login.local_storage.values() for value in stored.values())
    async with Fetcher(opener, options, origins, harvester, login) as fetcher:
        yield Explorer(fetcher, harvester, secrets)


def _has_loaded_twice(views: list[View]) -> bool:
    """Two further batches are enough to show how a list is paged."""
    return sum(bool(view.replies) for view in views[1:]) >= 2


async def _patiently(work: Callable[[], Awaitable[T]]) -> T:
    for attempt in range(1, ATTEMPTS):
        try:
            return await work()
        except PassingError:
            await asyncio.sleep(backoff(attempt))
    return await work()
