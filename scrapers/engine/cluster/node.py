"""A worker's side: it keeps its own browser and connections, and asks the coordinator before every request."""

import asyncio
import pickle
import traceback
from collections import deque
from contextlib import aclosing
from dataclasses import replace

from distributed import Client, get_worker, secede
from yarl import URL

from scrapers.engine.background import BackgroundLoop
from scrapers.engine.cluster.line import Line, Message
from scrapers.engine.cluster.parcel import Parcel
from scrapers.engine.fetcher import Fetcher
from scrapers.engine.gate import Gate
from scrapers.engine.harvest import Harvest
from scrapers.engine.pacing import Pace
from scrapers.engine.request import Request
from scrapers.engine.traits import note_traits
from scrapers.errors import InputError
from scrapers.version import __version__


def serve(version: str, packed: bytes, tabs: int, outward: str, inward: str) -> None:
    """The one Dask task that a worker runs for a whole run."""
    if version != __version__:
        raise InputError(f"it has Shisui {__version__}, and this computer has {version}")
    worker, parcel = get_worker(), pickle.loads(packed)
    secede()  # it mostly waits, so it leaves the worker's threads to others

    async def work() -> None:
        fetcher = Fetcher(
            parcel.scraper, replace(parcel.options, concurrency=tabs), parcel.origins, parcel.harvester, parcel.login
        )
        client = Client(worker.scheduler.address, security=worker.security, asynchronous=True, set_as_default=False)
        async with client, fetcher:
            await _Node(Line(client, outward, inward), fetcher, parcel).run()

    with BackgroundLoop() as loop:  # Dask's own loop cannot start a browser on Windows
        loop.run(work())


class _Reading:
    """One page's talk with the coordinator."""

    def __init__(self, line: Line, number: int) -> None:
        self._line, self._number = line, number
        self._answers: deque[asyncio.Future[None]] = deque()

    def tell(self, *message: object) -> None:
        self._line.send(self._number, *message)

    async def ask(self, *message: object) -> None:
        self._answers.append(answer := asyncio.get_running_loop().create_future())
        self.tell(*message)
        await answer

    def hear(self, refusal: Exception | None) -> None:
        answer = self._answers.popleft()
        if not answer.done():
            answer.set_exception(refusal) if refusal else answer.set_result(None)


class _Node:
    def __init__(self, line: Line, fetcher: Fetcher, parcel: Parcel) -> None:
        self._line, self._fetcher, self._parcel = line, fetcher, parcel
        self._readings: dict[int, tuple[_Reading, asyncio.Task[None]]] = {}

    async def run(self) -> None:
        self._line.send(0, "ready")
        await self._line.run(self._receive)
        tasks = [task for _, task in self._readings.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _receive(self, message: Message) -> None:
        match message:
            case number, "read", request, way:
                reading = _Reading(self._line, number)
                self._readings[number] = reading, (task := asyncio.create_task(self._read(reading, request, way)))
                task.add_done_callback(lambda _: self._readings.pop(number))
            case number, "answer", refusal if number in self._readings:
                self._readings[number][0].hear(refusal)
            case number, "cancel" if number in self._readings:
                self._readings[number][1].cancel()

    async def _read(self, reading: _Reading, request: Request, way: str) -> None:
        fetcher = self._fetcher.behind(lambda *parts: _RemoteGate(reading, *parts))
        try:
            if way == "http":
                reading.tell("step", self._lightened(await fetcher.over_http(request)))
                return
            async with aclosing(fetcher.in_browser(request, way)) as steps:
                async for harvest in steps:
                    if harvest.is_last:
                        reading.tell("step", self._lightened(harvest))
                    else:
                        await reading.ask("step", self._lightened(harvest))
        except Exception as error:
            reading.tell("failed", _sendable(error))

    def _lightened(self, harvest: Harvest) -> Harvest:
        """The coordinator needs a page's text only to keep it, and the served one only to judge a drawn page."""
        if harvest.way != "drawn":
            note_traits(harvest)
        page = harvest.page if self._parcel.options.save_pages else replace(harvest.page, text="", replies=[])
        return replace(harvest, page=page, served=harvest.served if harvest.way == "drawn" and not page.step else None)


class _RemoteGate(Gate):
    def __init__(self, reading: _Reading, *parts: object) -> None:
        super().__init__(*parts)  # type: ignore[arg-type]
        self._reading = reading

    async def admit(self, url: URL, *, is_redirect: bool = False) -> None:
        await self._reading.ask("admit", str(url), is_redirect)

    def pace(self, url: URL) -> Pace:
        return _RemotePace(self._reading, str(url))


class _RemotePace(Pace):
    def __init__(self, reading: _Reading, url: str) -> None:
        self._reading, self._url = reading, url

    async def turn(self) -> None:
        await self._reading.ask("turn", self._url)

    ready = turn  # a turn that is not claimed could go to another worker meanwhile

    def answered(self) -> None:
        self._reading.tell("answered", self._url)

    def stumbled(self, pause: float = 0) -> None:
        self._reading.tell("stumbled", self._url, pause)


def _sendable(error: Exception) -> Exception:
    """An expected failure as it is, and a bug with the place where it happened."""
    if type(error).__module__.startswith("scrapers."):
        return error
    return RuntimeError("On a worker:\n" + "".join(traceback.format_exception(error)))
