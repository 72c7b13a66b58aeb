"""Messages between the coordinator and one worker. They go through the scheduler, which is all that both can reach."""

import asyncio
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from distributed import Client, Queue

Message = tuple[Any, ...]
"""The number of a page's reading, a verb, and its arguments."""

_BEAT_SECONDS, _SILENT_SECONDS = 2, 40


class Line:
    """Each end keeps sending, if only empty batches, so that the other notices when it is gone."""

    def __init__(self, client: Client, outward: str, inward: str) -> None:
        self._client, self._names = client, (outward, inward)
        self._waiting: list[bytes] = []
        self._news = asyncio.Event()

    def send(self, *message: object) -> None:
        """Messages that pile up while a batch is on its way go together in the next."""
        self._waiting.append(pickle.dumps(message))
        self._news.set()

    async def run(self, receive: Callable[[Message], None]) -> None:
        """Carry messages both ways, until the other end hangs up, falls silent or cannot be reached."""
        queues: list[Any] = []
        with suppress(OSError):  # which includes time-outs and Dask's closed connections
            try:
                queues = [await Queue(name, self._client) for name in self._names]
                sending = asyncio.create_task(self._keep_sending(queues[0]))
                try:
                    while not sending.done() and (batch := await queues[1].get(timeout=_SILENT_SECONDS)) is not None:
                        for message in batch:
                            receive(pickle.loads(message))
                finally:
                    sending.cancel()
                    async with asyncio.timeout(_BEAT_SECONDS):
                        await queues[0].put(None)
            finally:
                for queue in queues:
                    queue.close()

    async def _keep_sending(self, queue: Any) -> None:
        with suppress(OSError):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(_BEAT_SECONDS):
                        await self._news.wait()
                self._news.clear()
                batch, self._waiting = self._waiting, []
                await queue.put(batch)
