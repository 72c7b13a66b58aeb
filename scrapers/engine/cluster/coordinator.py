"""The coordinator's side: a fetcher whose pages are read on workers, each request by leave of the one gate."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from typing import Self

from distributed import Client
from yarl import URL

from scrapers.engine.addresses import host_of, parse_url, shown
from scrapers.engine.cluster.crew import Crew
from scrapers.engine.cluster.parcel import Parcel
from scrapers.engine.fetcher import Fetcher
from scrapers.engine.gate import Gate
from scrapers.engine.harvest import Harvest
from scrapers.engine.request import Request
from scrapers.errors import InputError

_CONNECT_SECONDS = 5


class ClusterFetcher(Fetcher):
    """Only robots.txt is fetched here."""

    pages_at_once = 256

    async def __aenter__(self) -> Self:
        options = replace(self._options, to=[])  # a target's address may hold a password
        packed = Parcel(self._scraper, options, self.gate.origins, self._harvester, self._login).packed()
        await super().__aenter__()
        try:
            client = Client(options.cluster, asynchronous=True, set_as_default=False, timeout=_CONNECT_SECONDS)
            await self._open.enter_async_context(client)
        except (OSError, ValueError, TypeError) as error:
            await self._open.aclose()
            raise InputError(
                f"Cannot reach a Dask scheduler at {shown(options.cluster or '')}. "
                "Start one with `dask scheduler`, and give the address that it prints, such as tcp://HOST:8786."
            ) from error
        self._crew = Crew(client, packed)
        self._floors: dict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._open.push_async_callback(_stop, asyncio.create_task(self._crew.keep()))
        return self

    async def over_http(self, request: Request) -> Harvest:
        async with aclosing(self.in_browser(request, "http")) as steps:
            return await anext(steps)

    async def in_browser(self, request: Request, way: str) -> AsyncGenerator[Harvest]:
        async with self._crew.place(way) as (member, number):
            member.line.send(number, "read", request, way)
            floor, is_over = _Floor(self.gate, self._floors), False
            try:
                while not is_over:
                    verb, *arguments = await member.inboxes[number].get()
                    floor.leave(stamp=verb not in ("answered", "stumbled"))
                    if verb == "failed":
                        is_over = True
                        raise _named(arguments[0], member.address)
                    if verb == "step":
                        is_over = arguments[0].is_last
                        yield arguments[0]
                        if not is_over:
                            member.line.send(number, "answer", None)
                    elif verb in ("admit", "turn"):
                        member.line.send(number, "answer", await floor.take(parse_url(arguments[0]), *arguments[1:]))
                    else:
                        getattr(self.gate.pace(parse_url(arguments[0])), verb)(*arguments[1:])
            finally:
                floor.leave(stamp=True)
                if not is_over:
                    member.line.send(number, "cancel")


class _Floor:
    """A paced host hears one worker at a time, so that no lag can bring two requests closer than its delay."""

    def __init__(self, gate: Gate, locks: dict[str, asyncio.Lock]) -> None:
        self._gate, self._locks = gate, locks
        self._held: URL | None = None

    async def take(self, url: URL, is_redirect: bool | None = None) -> Exception | None:
        """Wait for a turn, or give the reason why there is none. A step within a page is no new address."""
        if self._gate.pace(url).delay:
            await self._locks[host_of(url)].acquire()
            self._held = url
        try:
            await (
                self._gate.pace(url).turn() if is_redirect is None else self._gate.admit(url, is_redirect=is_redirect)
            )
        except Exception as refusal:
            self.leave(stamp=False)
            return refusal
        return None

    def leave(self, *, stamp: bool) -> None:
        """Any news of the page shows that its request has been sent."""
        url, self._held = self._held, None
        if url is not None:
            if stamp:
                self._gate.pace(url).answered()
            self._locks[host_of(url)].release()


def _named(error: Exception, worker: str) -> Exception:
    return InputError(f"On the worker {worker}: {error}") if isinstance(error, InputError) else error


async def _stop(task: asyncio.Task[None]) -> None:
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
