"""The crawl loop: takes pages from the frontier, host by host, and sees each through to its commit or its failure."""

import asyncio
from collections import Counter
from contextlib import aclosing
from typing import Protocol

import msgspec

from scrapers.engine.addresses import parse_url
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
    PassingError,
    PermanentError,
    RepeatError,
    backoff,
)
from scrapers.storage.frontier import Failure

_PAGES_AT_ONCE = 8
_MOST_HOSTS_AT_ONCE = 64
_FAILURES_IN_A_ROW: dict[Failure, int] = {"later": 10, "changed": 3, "repeated": 3}  # after which a host is left alone


class Observer(Protocol):
    """Is told what the crawl does, and has no say in it."""

    def harvested(self, page: int, harvest: Harvest) -> None:
        """A step of a page is about to be committed."""

    def keep(self, page: int, content: Page) -> str:
        """Keep a page for inspection, and say where."""


class Crawl:
    """One command's work on a run."""

    def __init__(self, ledger: Ledger, fetcher: Fetcher, options: Options, observer: Observer) -> None:
        self._ledger, self._frontier, self._fetcher, self._observer = ledger, ledger.frontier, fetcher, observer
        self._store = ledger.run.store
        self._ladder = Ladder(fetcher, ledger, options)
        self._at_once = options.concurrency or _PAGES_AT_ONCE
        self._keeps_order = options.limit is not None  # so that the limit keeps the list's first rows
        self._slots = asyncio.Semaphore(self._at_once)
        self._active: dict[int, tuple[str, asyncio.Task[None]]] = {}
        self._busy: Counter[str] = Counter()
        self._streaks: dict[str, Counter[Failure]] = {}
        self._stopped: set[str] = set()
        self._news = asyncio.Event()

    async def run(self) -> None:
        """Work until nothing more can be asked for."""
        self._ledger.hosts.update(dict.fromkeys(self._frontier.hosts()))
        try:
            while self._launch() or (not self._stopped and await self._ladder.last_checks() and self._launch()):
                await self._news.wait()
                self._news.clear()
                self._store.commit()
                self._collect()
        finally:
            tasks = [task for _, task in self._active.values()]
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            self._store.commit()

    def _launch(self) -> bool:
        """Start what may start, and say whether anything is under way. Each host gets an equal share."""
        hosts = [host for host in self._ledger.hosts if host not in self._stopped]
        share = 1 if self._keeps_order else max(1, self._at_once // max(1, len(hosts)))
        for host in hosts:
            while self._busy[host] < share and len(self._active) < max(self._at_once, _MOST_HOSTS_AT_ONCE):
                waiting = self._frontier.next(host, self._active)
                if waiting is None:
                    if not self._busy[host]:
                        del self._ledger.hosts[host]
                    break
                page, request = waiting[0], msgspec.json.decode(waiting[1], type=Request)
                if self._ledger.is_full and not request.detail:
                    self._frontier.skip(page)
                    continue
                task = asyncio.create_task(self._see_through(page, host, request))
                task.add_done_callback(lambda _: self._news.set())
                self._active[page] = (host, task)
                self._busy[host] += 1
        return bool(self._active)

    def _collect(self) -> None:
        for page, (host, task) in list(self._active.items()):
            if task.done():
                del self._active[page]
                self._busy[host] -= 1
                if not task.cancelled():
                    task.result()

    async def _see_through(self, page: int, host: str, request: Request) -> None:
        try:
            await self._with_retries(page, request)
            self._streaks.pop(host, None)
        except HostError as error:
            cause = error.args[0]
            self._fail(page, host, "refused" if isinstance(cause, BlockError) else "later", _reason(cause), stop=True)
        except BlockError as error:
            self._fail(page, host, "refused", _reason(error), stop=True)
        except ForbiddenError as error:
            self._fail(page, host, "forbidden", str(error))
        except ChangedError as error:
            self._fail(page, host, "changed", f"{error}. {self._observer.keep(page, error.page)}")
        except RepeatError as error:
            self._fail(page, host, "repeated", str(error))
        except (PassingError, PermanentError) as error:
            self._fail(page, host, "later" if isinstance(error, PassingError) else "failed", str(error))

    async def _with_retries(self, page: int, request: Request) -> None:
        url = parse_url(request.url)
        for attempt in range(1, ATTEMPTS + 1):
            try:
                # Waiting happens outside the slots, so a paused host holds up no other.
                await self._fetcher.gate.permit(url)
                await self._fetcher.gate.pace(url).ready()
                async with self._slots:
                    await self._read(page, request)
                return
            except PassingError:
                if attempt == ATTEMPTS:
                    raise
                await asyncio.sleep(backoff(attempt))

    async def _read(self, page: int, request: Request) -> None:
        reading = None
        async with aclosing(self._ladder.read(request)) as steps:
            async for harvest in steps:
                self._observer.harvested(page, harvest)
                self._store.begin()  # pages that arrive together share a commit, which the loop makes next
                self._news.set()
                reading = self._ledger.commit(page, harvest, reading)
                if self._ledger.is_full:
                    return

    def _fail(self, page: int, host: str, failure: Failure, reason: str, *, stop: bool = False) -> None:
        self._frontier.fail(page, failure, reason)
        streak = self._streaks.setdefault(host, Counter())
        streak[failure] += 1
        if stop or streak[failure] == _FAILURES_IN_A_ROW.get(failure):
            self._stopped.add(host)
            for other, (its_host, task) in self._active.items():
                if its_host == host and other != page:
                    task.cancel()


def _reason(error: Exception) -> str:
    return f"the site answered with {error}" if isinstance(error, BlockError) else str(error)
