"""Reads a page in the browser: opens it, fills its form, and scrolls or clicks to the end of its list."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace

from yarl import URL

from browser.errors import BrowserError, ElementError, LoadError, MissingBrowserError
from browser.pool import Pool
from browser.snapshot import Reply, Snapshot, Wanted, Watcher
from browser.tab import Tab
from scrapers.engine.addresses import parse_url, shown
from scrapers.engine.gate import MOST_REDIRECTS, Gate
from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.links import following, is_button
from scrapers.engine.page import Page
from scrapers.engine.request import Render, Request
from scrapers.engine.retries import (
    ATTEMPTS,
    BlockError,
    PassingError,
    PermanentError,
    backoff,
    raise_for_status,
    retry_after_seconds,
)
from scrapers.engine.steps import Steps
from scrapers.engine.transport import Response
from scrapers.engine.walls import wall
from scrapers.errors import InputError

MOST_STEPS = 20_000


class Visit(Watcher):
    """One reading of one page."""

    def __init__(self, request: Request, gate: Gate, harvester: Harvester) -> None:
        self._request, self._gate, self._harvester = request, gate, harvester
        self._render = request.render or Render("body")
        self._url = parse_url(request.url)
        self._hops = 0
        self.served: Page | None = None
        """The document as the server sent it."""

    async def request(self, url: str) -> None:
        self._hops += 1
        if self._hops > MOST_REDIRECTS + 1:
            raise PermanentError(f"more than {MOST_REDIRECTS} redirects")
        await self._gate.admit(self._real(url), is_redirect=self._hops > 1)

    def document(self, reply: Reply) -> None:
        self.served = self._gate.receive(
            self._real(reply.url), Response(reply.status, reply.headers, reply.body), self._request
        )
        self._is_html = "html" in reply.headers.get("content-type", "html")

    def diverted(self, url: str) -> None:
        self._gate.check_refusal(Page(self._gate.origins.inward(url), ""))

    async def retry(self, url: str, status: int | None, retry_after: str | None, attempt: int) -> bool:
        pace = self._gate.pace(self._url)
        pace.stumbled(retry_after_seconds(retry_after))
        if attempt >= ATTEMPTS:
            return False
        await asyncio.sleep(backoff(attempt))
        await pace.turn()
        return True

    async def read(self, pool: Pool, way: str) -> AsyncGenerator[Harvest]:
        """Each step's harvest. The tab is held until the last."""
        async with self.tab(pool) as tab:
            async for harvest in self._steps(tab, way):
                yield harvest

    @asynccontextmanager
    async def tab(self, pool: Pool) -> AsyncIterator[Tab]:
        """A borrowed tab, whose failures become the engine's kinds of failure."""
        try:
            async with pool.tab() as tab:
                yield tab
        except MissingBrowserError as error:
            raise InputError(str(error)) from error
        except ElementError as error:
            page = self.served or Page(self._request.url, "")
            raise (BlockError(sign) if (sign := wall(page)) else ChangedError(str(error), page)) from error
        except BrowserError as error:
            reason = shown(self._gate.origins.inward(str(error)))
            if isinstance(error, LoadError) and error.status:
                try:
                    raise_for_status(error.status)
                except (PassingError, PermanentError) as kind:
                    raise type(kind)(reason) from error
            raise PassingError(reason) from error

    async def _steps(self, tab: Tab, way: str) -> AsyncGenerator[Harvest]:
        render, pace = self._render, self._gate.pace(self._url)
        form = {} if render.submitted else render.form
        wanted = Wanted(render.items, render.frame, render.replies, tuple(form))
        snapshot = await tab.open(str(self._gate.origins.outward(self._url)), wanted, watcher=self, lean=way == "lean")
        if form:
            await pace.turn()
            snapshot = await tab.fill(form, render.submit)
        steps = Steps(self._harvester.key_positions)

        def harvested(snapshot: Snapshot, step: int) -> Harvest:
            self._hops = 0
            harvest = self._harvester(self.page(snapshot, step), way, may_be_empty=step > 0 and snapshot.items > 0)
            harvest.served, harvest.drew = self.served, snapshot.drew
            if snapshot.link:
                harvest.requests.append(following(self._request, self._gate.origins.inward(snapshot.link)))
            steps.judge(harvest, snapshot, goes_on=bool(render.scroll or render.next))
            return harvest

        harvest, step = harvested(snapshot, 0), 0
        if render.next and not harvest.is_last and not is_button(harvest.page, render.next):
            # A true link sends no request when it is clicked, and makes this a whole page rather than a first step.
            try:
                await pace.ready()
                clicked, step = harvested(await tab.click(render.next), 1), 1
            except Exception:
                yield harvest
                raise
            if clicked.is_last and not clicked.rows:
                harvest.requests += clicked.requests
                harvest.set_aside += clicked.set_aside
                clicked = replace(harvest, end=clicked.end, is_last=True)
            else:
                pace.answered()
                yield harvest
            harvest = clicked
        yield harvest
        while not harvest.is_last:
            if (step := step + 1) == MOST_STEPS:
                raise PermanentError(f"the list had not ended at the safety cap of {MOST_STEPS:,} steps")
            await pace.turn()
            box = render.scroll if isinstance(render.scroll, str) else None
            snapshot = await (tab.click(render.next) if render.next else tab.scroll(box))
            pace.answered()
            yield (harvest := harvested(snapshot, step))

    def page(self, snapshot: Snapshot, step: int) -> Page:
        """A snapshot as a page, unless it shows a block."""
        inward = self._gate.origins.inward
        if self.served and not self._is_html:
            return self.served
        replies = [
            Page(inward(one.url), inward(one.body.decode(errors="replace")), one.status) for one in snapshot.replies
        ]
        page = Page(shown(inward(snapshot.url)), inward(snapshot.html), snapshot.status, self._request, replies, step)
        if self.served and (directives := self.served.headers.get("x-robots-tag")):
            page.headers = {"x-robots-tag": directives}  # the document's validators say nothing of what scripts drew
        for part in (page, *replies):
            self._gate.check_refusal(part)
        page.replies = [reply for reply in replies if (reply.status or 0) < 400]  # the others were sent again
        return page

    def _real(self, url: str) -> URL:
        return parse_url(self._gate.origins.inward(url))
