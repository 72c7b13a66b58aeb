"""An event loop on a thread of its own, so that blocking calls work in Jupyter and on Windows."""

import asyncio
import sys
import threading
from collections.abc import Coroutine, Iterator
from contextlib import AbstractAsyncContextManager, contextmanager
from typing import Any, Self, TypeVar

T = TypeVar("T")


class BackgroundLoop:
    """Runs coroutines for a blocking caller."""

    def __enter__(self) -> Self:
        if sys.platform == "win32":
            self._loop = asyncio.ProactorEventLoop()  # Jupyter's default kind cannot start processes
        else:
            self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="shisui", daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.run(_cancel_other_tasks())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def run(self, coroutine: Coroutine[Any, Any, T]) -> T:
        """Wait for a coroutine. Ctrl-C cancels it and lets it clean up first."""
        finished = threading.Event()

        async def launch() -> asyncio.Task[T]:
            task = asyncio.create_task(coroutine)
            task.add_done_callback(lambda _: finished.set())
            return task

        task = asyncio.run_coroutine_threadsafe(launch(), self._loop).result()
        try:
            while not finished.wait(0.2):  # an endless wait ignores Ctrl-C on Windows
                pass
        except KeyboardInterrupt:
            self._loop.call_soon_threadsafe(task.cancel)
            finished.wait(10)
            raise
        return task.result()

    @contextmanager
    def enter(self, manager: AbstractAsyncContextManager[T]) -> Iterator[T]:
        """Hold an asynchronous context open from blocking code."""
        value = self.run(manager.__aenter__())
        try:
            yield value
        finally:
            self.run(manager.__aexit__(None, None, None))


async def _cancel_other_tasks() -> None:
    others = asyncio.all_tasks() - {asyncio.current_task()}
    for task in others:
        task.cancel()
    if others:
        await asyncio.wait(others, timeout=2)
