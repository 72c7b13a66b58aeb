"""Enters saved pages into a run."""

from datetime import date

from scrapers.engine.harvest import Harvest
from scrapers.engine.ledger import Ledger
from scrapers.engine.saved.days import Days
from scrapers.storage.frontier import Entry
from scrapers.storage.run import Reading


class Intake:
    """Saved pages are never queued, and each must pass the check on days."""

    def __init__(self, ledger: Ledger, given_day: date | None) -> None:
        self.ledger, self.days = ledger, Days(ledger.run, given_day)
        self.pages = 0

    def add(self, source: str) -> int:
        """A new page of the run. It counts as skipped until it is committed or fails."""
        self.pages += 1
        key, frontier = self.pages.to_bytes(8), self.ledger.frontier
        # A name in another system's encoding has characters that SQLite refuses.
        frontier.add([Entry(key, source.encode(errors="replace").decode(), "", b"")])
        frontier.skip(page := frontier.find(key))
        return page

    def commit(self, page: int, source: str, day: date | None, harvest: Harvest, reading: Reading | None) -> Reading:
        """Store a step of a page whose file states `day`."""
        self.days.admit(source, day, harvest.rows)
        return self.ledger.commit(page, harvest, reading)
