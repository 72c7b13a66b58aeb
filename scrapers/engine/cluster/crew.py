"""The workers that are there now. Any may join or die at any time."""

import asyncio
import sys
import uuid
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import count
from time import monotonic
from typing import Any

from distributed import Client

from scrapers.engine.cluster.line import Line, Message
from scrapers.engine.retries import PassingError
from scrapers.errors import IncompleteError, InputError, ShisuiError
from scrapers.version import __version__

_TABS_A_THREAD, _MOST_TABS = 2, 16
_PLAIN_PAGES_A_TAB = 8
_ROLL_CALL_SECONDS, _SECONDS_ALONE = 0.5, 120
_GO_ON = "Nothing is lost: run the same command to continue."


class Member:
    """One worker, and the pages that it is reading."""

    def __init__(self, address: str, line: Line, tabs: int) -> None:
        self.address, self.line, self.tabs = address, line, tabs
        self.room = 0
        """In plain pages. There is none until it is ready."""
        self.inboxes: dict[int, asyncio.Queue[Message]] = {}


class Crew:
    """Hands each page to the worker with the most room."""

    def __init__(self, client: Client, packed: bytes) -> None:
        self._client, self._packed = client, packed
        self._members: dict[str, tuple[Member, asyncio.Task[None]]] = {}
        self._unfit: dict[str, str] = {}
        self._numbers, self._changed = count(1), asyncio.Event()
        self._failure: ShisuiError | None = None

    async def keep(self) -> None:
        """Follow the cluster's workers until this is cancelled, or the run cannot go on."""
        last_seen, has_said = monotonic(), False
        try:
            while True:
                async with asyncio.timeout(30):
                    threads = await self._client.nthreads()
                self._call_roll(threads)
                if self._members:
                    last_seen = monotonic()
                elif threads:
                    raise InputError("No worker can take part. " + " ".join(self._unfit.values()))
                elif monotonic() - last_seen > _SECONDS_ALONE:
                    raise IncompleteError(f"The cluster has had no worker for {_SECONDS_ALONE} s. {_GO_ON}")
                elif not has_said:
                    print("Waiting for a worker. Start one with `dask worker ADDRESS`.", file=sys.stderr)
                    has_said = True
                await asyncio.sleep(_ROLL_CALL_SECONDS)
        except Exception as error:
            self._failure = (
                error if isinstance(error, ShisuiError) else IncompleteError(f"The scheduler is gone. {_GO_ON}")
            )
        finally:
            tasks = [task for _, task in self._members.values()]
            self._call_roll({})
            await asyncio.gather(*tasks, return_exceptions=True)
            self._changed.set()

    @asynccontextmanager
    async def place(self, way: str) -> AsyncIterator[tuple[Member, int]]:
        """A worker with room for a page, and the number under which it reads that page."""
        size = 1 if way == "http" else _PLAIN_PAGES_A_TAB
        while True:
            if self._failure:
                raise self._failure
            member = max((member for member, _ in self._members.values()), key=lambda one: one.room, default=None)
            if member and member.room >= size:
                break
            self._changed.clear()
            await self._changed.wait()
        member.room -= size
        member.inboxes[number := next(self._numbers)] = asyncio.Queue()
        try:
            yield member, number
        finally:
            del member.inboxes[number]
            member.room += size
            self._changed.set()

    def _call_roll(self, threads: dict[str, int]) -> None:
        for address in self._members.keys() - threads.keys():
            self._members[address][1].cancel()
        for address in threads.keys() - self._members.keys() - self._unfit.keys():
            names = [f"shisui-{uuid.uuid4().hex}" for _ in range(2)]
            member = Member(address, Line(self._client, *names), min(_MOST_TABS, _TABS_A_THREAD * threads[address]))
            self._members[address] = member, (task := asyncio.create_task(self._employ(member, names)))
            task.add_done_callback(lambda _, member=member: self._dismiss(member))  # type: ignore[misc]

    async def _employ(self, member: Member, names: list[str]) -> None:
        def start(*arguments: Any) -> None:
            """A local function goes by value, so only the worker has to import Shisui."""
            from scrapers.engine.cluster.node import serve

            serve(*arguments)

        work = partial(start, __version__, self._packed, member.tabs, *reversed(names))
        job: Any = self._client.submit(work, workers=[member.address], key=f"shisui-{uuid.uuid4().hex}")
        talking = asyncio.create_task(member.line.run(lambda message: self._deliver(member, message)))
        working = asyncio.ensure_future(job.exception())
        try:
            await asyncio.wait([talking, working], return_when=asyncio.FIRST_COMPLETED)
            if job.status == "error" and not member.room and not member.inboxes:
                self._unfit[member.address] = f"{member.address} needs the same Shisui and libraries: {await working}."
                print(f"Left out a worker. {self._unfit[member.address]}", file=sys.stderr)
        finally:
            talking.cancel()
            working.cancel()
            await asyncio.gather(talking, working, return_exceptions=True)

    def _deliver(self, member: Member, message: Message) -> None:
        if message[1] == "ready":
            member.room = member.tabs * _PLAIN_PAGES_A_TAB
            self._changed.set()
        elif inbox := member.inboxes.get(message[0]):
            inbox.put_nowait(message[1:])

    def _dismiss(self, member: Member) -> None:
        del self._members[member.address]
        for inbox in member.inboxes.values():
            inbox.put_nowait(("failed", self._failure or PassingError(f"the worker {member.address} was lost")))
