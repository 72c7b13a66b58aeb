"""Pages that arrive close together share a commit, which writes each part of an index once for all of them."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from scrapers.storage.store import Store

_LONGEST_OPEN = 0.1  # seconds


class Batch:
    """A kill loses at most one batch, whose pages are then read again."""

    def __init__(self, store: Store, size: int, wake: Callable[[], None]) -> None:
        self._store, self._size, self._wake = store, size, wake
        self._pages, self._is_due = 0, False
        self._timer: asyncio.TimerHandle | None = None

    @contextmanager
    def joined(self) -> Iterator[None]:
        """What is stored inside is committed with the batch."""
        self._store.begin()
        self._timer = self._timer or asyncio.get_running_loop().call_later(_LONGEST_OPEN, self._fall_due)
        yield
        self._pages += 1
        if self._pages >= self._size:
            self._fall_due()

    def commit_if_due(self) -> None:
        """Called by whoever was woken, so that a full disk is raised there."""
        if self._is_due and self._timer:
            self._timer.cancel()
            self._pages, self._is_due, self._timer = 0, False, None
            self._store.commit()

    def _fall_due(self) -> None:
        self._is_due = True
        self._wake()
