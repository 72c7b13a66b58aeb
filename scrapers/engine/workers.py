"""Parses on a second core, once a run shows that parsing is what it waits for.

`parse` is pure, so where it runs changes nothing. Whatever goes wrong in the worker, the page is simply parsed here.
Threads gain nothing, and multiprocessing would run a user's script again on Windows.
"""

import asyncio
import gc
import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

from scrapers.engine.harvest import Harvest
from scrapers.engine.page import Page
from scrapers.engine.traits import note_traits

Reader = Callable[[Page], Harvest]

_SAMPLE_SECONDS = 0.1
_BUSY_SHARE = 0.25
_HEADER = 8
_PIPE_BYTES = 1 << 20  # the usual pipe holds one page, and the worker would starve while this process is busy


class Worker:
    """Runs a reader, here or in a process that ends when its pipe closes."""

    def __init__(self, read: Reader) -> None:
        self._read = read
        self._process: asyncio.subprocess.Process | None = None
        self._serving: asyncio.Task[None] | None = None
        self._is_ready = False
        self._answers: deque[asyncio.Future[Harvest | None]] = deque()
        self._since, self._spent = monotonic(), 0.0

    async def read(self, page: Page) -> Harvest:
        """A page's harvest."""
        if self._is_ready:
            answer: asyncio.Future[Harvest | None] = asyncio.get_running_loop().create_future()
            self._answers.append(answer)
            self._send(pickle.dumps(page))
            if harvest := await answer:
                harvest.page = page
                return harvest
        started = monotonic()
        try:
            return self._read(page)
        finally:
            self._account(started)

    def start(self) -> None:
        """Set the process starting, if there is a core for it."""
        if not self._serving and (os.cpu_count() or 1) > 1:
            self._serving = asyncio.create_task(self._serve())

    async def close(self) -> None:
        """End the process, if there is one."""
        if self._serving:
            self._serving.cancel()
            await asyncio.wait([self._serving])  # a process that is just starting ends with the task
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
            await self._process.communicate()

    def _account(self, started: float) -> None:
        now = monotonic()
        self._spent += now - started
        if self._spent > _SAMPLE_SECONDS:
            if self._spent > _BUSY_SHARE * (now - self._since):
                self.start()
            self._since, self._spent = now, 0
        elif now - self._since > _SAMPLE_SECONDS / _BUSY_SHARE:
            self._since, self._spent = now, 0

    async def _serve(self) -> None:
        try:
            reader = pickle.dumps(self._read)
            pipe, quiet = asyncio.subprocess.PIPE, asyncio.subprocess.DEVNULL
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=quiet, pipesize=_PIPE_BYTES
            )
            assert self._process.stdout is not None
            self._send(reader)
            receive = self._process.stdout.readexactly
            await receive(_HEADER)
            self._is_ready = True
            while True:
                harvest = pickle.loads(await receive(int.from_bytes(await receive(_HEADER))))
                if not (answer := self._answers.popleft()).done():
                    answer.set_result(harvest)
        except Exception:  # such as a scraper that another process cannot import
            self._is_ready = False
            for answer in self._answers:
                if not answer.done():
                    answer.set_result(None)

    def _send(self, message: bytes) -> None:
        assert self._process is not None and self._process.stdin is not None
        self._process.stdin.write(len(message).to_bytes(_HEADER) + message)


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.freeze()
    gc.set_threshold(20_000)
    source, sink = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr  # a scraper may print
    read: Reader = pickle.loads(source.read(int.from_bytes(source.read(_HEADER))))
    answer = b""
    while True:
        sink.write(len(answer).to_bytes(_HEADER) + answer)
        sink.flush()
        if not (message := source.read(int.from_bytes(source.read(_HEADER)))):
            return
        try:
            note_traits(harvest := read(pickle.loads(message)))
            harvest.page = Page("", "")
            answer = pickle.dumps(harvest)
        except Exception:  # the caller will meet it again, and knows what to do
            answer = pickle.dumps(None)


if __name__ == "__main__":
    _work()
