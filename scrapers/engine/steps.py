"""When a scroll or a pager is over, and why."""

from browser.snapshot import Snapshot
from scrapers.engine.harvest import Harvest
from scrapers.engine.retries import RepeatError
from scrapers.engine.scraper import SetAside

_FRUITLESS_STEPS = 3


class Steps:
    """Remembers what the steps of one page have given."""

    def __init__(self, key_positions: list[int]) -> None:
        self._key_positions = key_positions
        self._seen: set[int] = set()
        self._unread: dict[int, SetAside] = {}
        self._fruitless = self._repeats = self._items = 0

    def judge(self, harvest: Harvest, snapshot: Snapshot, *, goes_on: bool) -> None:
        """Decide whether a step is the last. An unreadable item waits until then, because it may yet be filled in."""
        known, has_grown = len(self._seen), snapshot.items > self._items
        self._seen.update(hash(tuple(row[at] for at in self._key_positions)) for row in harvest.rows)
        self._items = snapshot.items
        if len(self._seen) > known:
            self._fruitless = self._repeats = 0
        elif has_grown and harvest.rows:
            self._repeats += 1
        elif not snapshot.moved and not harvest.set_aside:
            self._fruitless += 1
        if self._repeats == _FRUITLESS_STEPS:
            raise RepeatError("the site sends the same rows for every step")
        if not snapshot.link:
            circles = "further steps bring no new rows" if self._fruitless == _FRUITLESS_STEPS else None
            # The page cannot tell a clock from a record that differs in one value. The keys can.
            standstill = snapshot.end if len(self._seen) == known else None
            harvest.end = harvest.end or standstill or circles
        harvest.is_last = bool(harvest.end or snapshot.link or not goes_on)
        self._unread |= {hash(one.key): one for one in harvest.set_aside if one.key}
        harvest.set_aside = [one for one in harvest.set_aside if not one.key]
        if harvest.is_last:
            harvest.set_aside += [one for key, one in self._unread.items() if key not in self._seen]
