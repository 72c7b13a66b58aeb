"""How often one host is asked."""

import asyncio
import math
from time import monotonic

from scrapers.engine.retries import PassingError

LONGEST_WAIT = 600
_FIRST_PENALTY, _MOST_PENALTY = 0.1, 8


class Pace:
    """The gap between requests is the set delay, or more after errors. Retry-After pauses everything."""

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self._penalty = 0.0
        self._last = self._approached = self._paused_until = -math.inf
        self._queue, self._lobby = asyncio.Lock(), asyncio.Lock()

    @property
    def wait(self) -> float:
        """Seconds until a request could be sent."""
        return max(self._last + self.delay + self._penalty, self._paused_until) - monotonic()

    async def ready(self) -> None:
        """Wait until a request could be sent, without claiming that turn."""
        while (wait := self.wait) > 0:
            if self._paused_until - monotonic() > LONGEST_WAIT:
                raise PassingError(f"the site asks for a pause of {wait / 60:.0f} minutes")
            await asyncio.sleep(wait)

    async def approach(self) -> None:
        """Wait to set out for a turn. Pages go one a gap, so that they do not hold tabs while they queue."""
        async with self._lobby:
            await asyncio.sleep(self._approached + self.delay - monotonic())
            await self.ready()
            self._approached = monotonic()

    async def turn(self) -> None:
        """Wait for the next turn, and claim it."""
        async with self._queue:
            await self.ready()
            self._last = monotonic()

    def answered(self) -> None:
        """A request went well. The gap counts from now, because only now has it surely arrived."""
        self._last = monotonic()
        self._penalty = self._penalty / 2 if self._penalty > _FIRST_PENALTY else 0

    def stumbled(self, pause: float = 0) -> None:
        """A request failed. A quick error must never speed the crawl up."""
        self._last = monotonic()
        self._penalty = min(_MOST_PENALTY, max(_FIRST_PENALTY, self._penalty * 2))
        self._paused_until = max(self._paused_until, self._last + pause)
