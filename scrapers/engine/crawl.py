"""The crawl loop: takes pages from the frontier, host by host, and sees each through to its commit or its failure."""

import asyncio
from collections import Counter
from collections.abc import Awaitable
from contextlib import aclosing, nullcontext
from functools import partial
from typing import Protocol

from scrapers.engine.addresses import parse_url
from scrapers.engine.batch import Batch
from scrapers.engine.dispatch import Dispatcher
from scrapers.engine.fence import PrivateAddressError
from scrapers.engine.fetcher import Fetcher
from scrapers.engine.gate import HostError
from scrapers.engine.harvest import ChangedError, Harvest
from scrapers.engine.ladder import Ladder
from scrapers.engine.ledger import Ledger
from scrapers.engine.options import Options
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.retries import (
    ATTEMPTS,
    BlockError,
    ForbiddenError,
    OutOfScopeError,
    PassingError,
    PermanentError,
    RepeatError,
    backoff,
)
from scrapers.engine.scraper import Scraper
from scrapers.storage.frontier import Failure
from scrapers.storage.run import Reading

_MOST_RESTING = 256
_RUSH_PAGES, _PAGES_AT_THE_PARSER = 500, 16
_FAILURES_IN_A_ROW: dict[Failure, int] = {"later": 10, "changed": 3, "repeated": 3}  # after which a host is left alone


class Observer(Protocol):
    """Is told what the crawl does, and has no say in it."""

    def harvested(self, page: int, harvest: Harvest) -> None:
        """A step of a page is about to be committed."""

    def keep(self, page: int, content: Page) -> str:
        """Keep a page for inspection, and say where."""


class Crawl:
    """One command's work on a run."""

    def __init__(
        self, ledger: Ledger, fetcher: Fetcher, scraper: Scraper, options: Options, observer: Observer
    ) -> None:
        self._ledger, self._frontier, self._fetcher, self._observer = ledger, ledger.frontier, fetcher, observer
        self._store, self._gate, self._options = ledger.run.store, fetcher.gate, options
        self._follows_links = scraper.follows_links
        self._ladder = Ladder(fetcher, ledger, options)
        # One at a time, so that a limit keeps a list's first rows.
        is_in_order = options.limit and not scraper.follows_links
        self._at_once = 1 if is_in_order else options.concurrency or fetcher.pages_at_once
        self._news = asyncio.Event()
        ledger.hosts, batch = self._frontier.hosts(), self._at_once
        if self._at_once > 1 and not scraper.follows_links and _is_rush(options, ledger.hosts):
            fetcher.rush(self._at_once)
            self._at_once, batch = self._at_once + _PAGES_AT_THE_PARSER, _RUSH_PAGES
        self._batch = Batch(self._store, batch, self._news.set)
        self._dispatcher = Dispatcher(ledger, self._at_once)
        self._slots = asyncio.Semaphore(self._at_once)
        self._active: dict[int, tuple[str, asyncio.Task[None]]] = {}
        self._ended: list[int] = []
        self._resting = 0
        self._streaks: dict[str, Counter[Failure]] = {}

    async def run(self) -> None:
        """Work until nothing more can be asked for."""
        try:
            while self._launch() or await self._finds_more():
                await self._news.wait()
                self._news.clear()
                self._batch.commit_if_due()
                self._collect()
        finally:
            tasks = [task for _, task in self._active.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._store.commit()

    async def _finds_more(self) -> bool:
        """Whether the last checks leave pages to redo."""
        self._store.commit()
        return not self._dispatcher.stopped and await self._ladder.last_checks() and self._launch()

    def _launch(self) -> bool:
        """Start what may start, and say whether anything is under way."""
        while len(self._active) - self._resting < self._at_once and self._resting < _MOST_RESTING:
            if self._follows_links and self._active and len(self._active) >= self._ledger.room:
                break  # those under way may fill the limit
            with self._store.transaction() if self._ledger.is_full else nullcontext():  # it skips all that wait
                waiting = self._dispatcher.next(self._active)
            if waiting is None:
                break
            page, host, request = waiting
            task = asyncio.create_task(self._see_through(page, host, request))
            task.add_done_callback(partial(self._end, page))
            self._active[page] = (host, task)
            self._dispatcher.busy[host] += 1
        return bool(self._active)

    def _end(self, page: int, _: object) -> None:
        self._ended.append(page)
        self._news.set()

    def _collect(self) -> None:
        while self._ended:
            host, task = self._active.pop(self._ended.pop())
            self._dispatcher.busy[host] -= 1
            self._ledger.hosts[host] += 0  # its page may have been queued again meanwhile
            if not task.cancelled():
                task.result()

    async def _rest(self, waiting: Awaitable[None]) -> None:
        """Wait without counting as a page at work, so that a paused host holds up no other."""
        self._resting += 1
        self._news.set()
        try:
            await waiting
        finally:
            self._resting -= 1

    async def _see_through(self, page: int, host: str, request: Request) -> None:
        try:
            await self._with_retries(page, request)
            self._streaks.pop(host, None)
        except HostError as error:
            cause = error.args[0]
            if request.is_followed and not isinstance(cause, BlockError):
                # Such as one https link on an http site. The host's other pages are sound.
                self._fail(page, host, "failed", str(cause))
                return
            self._fail(page, host, "refused" if isinstance(cause, BlockError) else "later", _reason(cause), stop=True)
        except BlockError as error:
            self._fail(page, host, "refused", _reason(error), stop=True)
        except (ForbiddenError, OutOfScopeError, PrivateAddressError) as error:
            if request.is_followed:
                self._frontier.skip(page, str(error))
            else:
                self._fail(page, host, "forbidden" if isinstance(error, ForbiddenError) else "failed", str(error))
        except ChangedError as error:
            self._fail(page, host, "changed", f"{error}. {self._observer.keep(page, error.page)}")
        except RepeatError as error:
            self._fail(page, host, "repeated", str(error))
        except (PassingError, PermanentError) as error:
            self._fail(page, host, "later" if isinstance(error, PassingError) else "failed", str(error))

    async def _with_retries(self, page: int, request: Request) -> None:
        url, prepared = parse_url(request.url), self._ledger.guide.prepare(request)
        if isinstance(prepared, Page):
            self._commit(page, self._fetcher.recalled(prepared), None)
            return
        await self._gate.permit(url)
        if self._follows_links and not self._options.ignore_robots:
            self._ledger.queue(self._ledger.guide.from_sitemaps(request, (await self._gate.rules(url)).sitemaps))
        pace = self._gate.pace(url)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                if pace.delay or pace.wait > 0:
                    await self._rest(pace.approach())
                async with self._slots:
                    await self._read(page, prepared)
                return
            except PassingError:
                if attempt == ATTEMPTS:
                    raise
                await self._rest(asyncio.sleep(backoff(attempt)))

    async def _read(self, page: int, request: Request) -> None:
        reading = None
        async with aclosing(self._ladder.read(page, request)) as steps:
            async for harvest in steps:
                reading = self._commit(page, harvest, reading)
                if self._ledger.is_full:
                    return

    def _commit(self, page: int, harvest: Harvest, reading: Reading | None) -> Reading:
        self._observer.harvested(page, harvest)
        with self._batch.joined():
            return self._ledger.commit(page, harvest, reading)

    def _fail(self, page: int, host: str, failure: Failure, reason: str, *, stop: bool = False) -> None:
        self._frontier.fail(page, failure, reason)
        streak = self._streaks.setdefault(host, Counter())
        streak[failure] += 1
        if stop or streak[failure] == _FAILURES_IN_A_ROW.get(failure):
            self._dispatcher.stop(host)
            for other, (its_host, task) in self._active.items():
                if its_host == host and other != page:
                    task.cancel()


def _is_rush(options: Options, waiting: Counter[str]) -> bool:
    """A long, unpaced list on one host is bound by this computer. A page at the parser then holds up no request."""
    return options.delay == 0 and not options.cluster and len(waiting) == 1 and waiting.total() >= _RUSH_PAGES


def _reason(error: Exception) -> str:
    return f"the site answered with {error}" if isinstance(error, BlockError) else str(error)
