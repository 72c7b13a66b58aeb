"""Commits each harvest: its rows, its new requests and the page's done mark go in one transaction."""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable

import msgspec

from scrapers.engine.addresses import entry_for
from scrapers.engine.harvest import Harvest
from scrapers.engine.request import Request
from scrapers.engine.retries import RepeatError
from scrapers.engine.scraper import Scraper
from scrapers.storage.copies import Copies
from scrapers.storage.frontier import Entry, Frontier
from scrapers.storage.run import Reading, Run
from scrapers.storage.schema import Row

_MOST_SOURCE = 10_000


class Ledger:
    """The writing side of a run, for live and saved pages alike."""

    def __init__(self, run: Run, scraper: Scraper, limit: int | None) -> None:
        self.run, self.frontier = run, Frontier(run)
        self.rows = run.count()
        """Distinct rows under a limit; otherwise repeats count too, which is enough for a progress bar."""
        self._limit = limit or math.inf
        self.hosts: Counter[str] = Counter()
        """The hosts that may have pages waiting, and how many."""
        self.queued = 0
        self.guide = scraper.guide(run)
        self._copies = Copies(run) if scraper.copies else None

    @property
    def is_full(self) -> bool:
        """Whether the limit is reached."""
        return self.rows >= self._limit

    @property
    def room(self) -> float:
        """How many more rows the limit allows."""
        return self._limit - self.rows

    def queue(self, requests: Iterable[Request]) -> None:
        """Add requests to the frontier."""
        self._enter(map(entry_for, requests))

    def commit(self, page: int, harvest: Harvest, reading: Reading | None) -> Reading:
        """Store a step of a page. The first step has no reading yet."""
        is_live = harvest.way != "saved"
        fingerprint = self._fingerprint(harvest) if reading is None and harvest.is_last and is_live else None
        if fingerprint and (twin := self.frontier.twin(page, fingerprint)):
            raise RepeatError(f"the site sent the same rows as for {twin}")
        with self.run.store.transaction():
            reading = reading or self.frontier.read(page, harvest.way)
            self.guide.review(harvest)
            kept = self._within_limit(harvest.rows)
            copies, rows = self._copies, harvest.rows
            rows = [copies.marked(rows[at], harvest.simhashes[at]) if copies else rows[at] for at in kept]
            self.run.add_rows(reading, rows, are_whole=bool(harvest.page.request and harvest.page.request.detail))
            if harvest.set_aside:
                self.run.set_aside(reading, [(one.reason, one.source[:_MOST_SOURCE]) for one in harvest.set_aside])
            if harvest.total:
                self.frontier.note_total(page, harvest.total.rows, harvest.total.cap)
            if is_live:
                details = [entry_for(request) for at, request in harvest.details if at in kept]
                links = [] if self.is_full else list(map(entry_for, harvest.requests))
                if details or links:
                    self._enter(details + links)
                self.guide.stored(page, links)
            if harvest.is_last or self.is_full:
                if reading.number > 1:
                    self.run.drop_earlier(reading)
                self.frontier.done(page, harvest.end, fingerprint, harvest.unchecked)
        return reading

    def redo(self, kind: str, way: str) -> None:
        """Take back the rows that a disproven way gave since its last good check, and queue their pages again."""
        with self.run.store.transaction():
            outdating = self.frontier.redo(kind, way)
            for reading in outdating:
                self.run.drop_earlier(reading)
        if outdating:
            self.rows = self.run.count()
            self.hosts = self.frontier.hosts()

    def _enter(self, entries: Iterable[Entry]) -> None:
        added = self.frontier.add(entries)
        self.hosts.update(added)
        self.queued += added.total()

    def _within_limit(self, rows: list[Row]) -> range | list[int]:
        if self._limit == math.inf:
            self.rows += len(rows)
            return range(len(rows))
        kept, keys = [], set()
        for at, row in enumerate(rows):
            if self.run.key_of(row) not in keys and not self.run.has(row):
                if self.is_full:
                    continue
                self.rows += 1
            keys.add(self.run.key_of(row))
            kept.append(at)
        return kept

    def _fingerprint(self, harvest: Harvest) -> bytes | None:
        request = harvest.page.request
        # One row may well come twice, and two searches may well have the same results.
        if len(harvest.rows) < 2 or request is None or (request.render and request.render.form):
            return None
        return hashlib.blake2b(msgspec.json.encode(list(map(self.run.key_of, harvest.rows))), digest_size=16).digest()
