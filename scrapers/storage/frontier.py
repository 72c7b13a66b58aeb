"""A run's pages: those that wait, and what became of the rest. It lives on disk, so memory does not grow with it."""

from collections import Counter
from collections.abc import Container, Iterable
from itertools import chain, filterfalse, groupby
from operator import attrgetter
from typing import Literal, NamedTuple

from scrapers.storage.run import Reading, Run

Failure = Literal["later", "failed", "forbidden", "refused", "changed", "repeated"]
"""Worth another try; permanent; robots.txt says no; the site sent a block; the layout has changed; it is
another page over again."""

_TRUSTED = "run = ? AND unchecked = ? AND way = ?"


class Entry(NamedTuple):
    """A request as the frontier holds it."""

    key: bytes
    url: str
    host: str
    request: bytes
    priority: float = 0


class Waiting(NamedTuple):
    """A page that is next in line."""

    id: int
    priority: float
    request: bytes


class Frontier:
    """A page stays `waiting` until its rows are committed, so an interrupted run has nothing to repair."""

    def __init__(self, run: Run) -> None:
        self._sql, self._run = run.store.sql, run.id

    def add(self, entries: Iterable[Entry]) -> Counter[str]:
        """Queue the requests that the run has not seen, and count those by host."""
        insert = f"""INSERT OR IGNORE INTO _pages (run, key, url, host, request, priority)
                     VALUES ({self._run:d}, ?, ?, ?, ?, ?)"""
        added: Counter[str] = Counter()
        for host, its_entries in groupby(entries, key=attrgetter("host")):
            added[host] += self._sql.executemany(insert, its_entries).rowcount
        return +added

    def reopen(self) -> None:
        """Queue the pages that are worth another try, behind the rest so that they cannot stall it."""
        self._sql.execute(
            """UPDATE _pages SET state = 'waiting', priority = priority - 1
               WHERE run = ? AND state IN ('later', 'refused')""",
            (self._run,),
        )

    def unchecked(self) -> list[tuple[str, str, bytes, int]]:
        """For each kind and way that was trusted since its last check: those, and its last page's request and id."""
        query = (
            "SELECT unchecked, way, request, max(id) FROM _pages WHERE run = ? AND unchecked IS NOT NULL GROUP BY 1, 2"
        )
        return self._sql.execute(query, (self._run,)).fetchall()

    def checked(self, kind: str, way: str, page: int) -> None:
        """The way has held for this kind, up to a page. Later ones may be stored already, and need a later check."""
        update = f"UPDATE _pages SET unchecked = NULL WHERE {_TRUSTED} AND id <= ?"
        self._sql.execute(update, (self._run, kind, way, page))

    def redo(self, kind: str, way: str) -> list[Reading]:
        """Queue again what a way has read since its last check, and give readings that outdate theirs."""
        trusted = (self._run, kind, way)
        pages = self._sql.execute(f"SELECT id, reading + 1 FROM _pages WHERE {_TRUSTED}", trusted).fetchall()
        if pages:
            self._sql.execute(
                "UPDATE _pages SET state = 'waiting' WHERE run = ? AND state = 'skipped' AND reason IS NULL",
                (self._run,),
            )
            self._sql.execute(
                f"UPDATE _pages SET state = 'waiting', unchecked = NULL, fingerprint = NULL WHERE {_TRUSTED}", trusted
            )
        return [Reading(*page) for page in pages]

    def hosts(self) -> Counter[str]:
        """How many pages each host has waiting."""
        query = "SELECT host, count(*) FROM _pages WHERE run = ? AND state = 'waiting' GROUP BY host ORDER BY min(id)"
        return Counter(dict(self._sql.execute(query, (self._run,))))

    def next(self, host: str, busy: Container[int]) -> Waiting | None:
        """The host's first waiting page that is not being read."""
        query = """SELECT id FROM _pages INDEXED BY _frontier
                   WHERE run = ? AND host = ? AND state = 'waiting' ORDER BY priority DESC, id"""
        for page in filterfalse(busy.__contains__, chain.from_iterable(self._sql.execute(query, (self._run, host)))):
            return Waiting(
                *self._sql.execute("SELECT id, priority, request FROM _pages WHERE id = ?", (page,)).fetchone()
            )
        return None

    def read(self, page: int, way: str) -> Reading:
        """Begin a reading of a page."""
        self._sql.execute("UPDATE _pages SET reading = reading + 1, way = ? WHERE id = ?", (way, page))
        return Reading(page, self._sql.execute("SELECT reading FROM _pages WHERE id = ?", (page,)).fetchone()[0])

    def find(self, key: bytes) -> int:
        """The id of a page that was added."""
        return int(self._sql.execute("SELECT id FROM _pages WHERE run = ? AND key = ?", (self._run, key)).fetchone()[0])

    def note_total(self, page: int, total: int, cap: int | None) -> None:
        """Keep the size that a page states for its list."""
        self._sql.execute("UPDATE _pages SET total = ?, cap = ? WHERE id = ?", (total, cap, page))

    def twin(self, page: int, fingerprint: bytes) -> str | None:
        """The address of another page of this run that gave the very same rows."""
        query = "SELECT url FROM _pages WHERE run = ? AND fingerprint = ? AND id != ?"
        return next((url for (url,) in self._sql.execute(query, (self._run, fingerprint, page))), None)

    def done(self, page: int, reason: str | None, fingerprint: bytes | None, unchecked: str | None) -> None:
        """Mark a page as read."""
        update = "UPDATE _pages SET state = 'done', reason = ?, fingerprint = ?, unchecked = ? WHERE id = ?"
        self._sql.execute(update, (reason, fingerprint, unchecked, page))

    def fail(self, page: int, failure: Failure, reason: str) -> None:
        """Mark a page as failed, and keep why."""
        self._sql.execute("UPDATE _pages SET state = ?, reason = ? WHERE id = ?", (failure, reason, page))

    def skip(self, page: int, reason: str | None = None) -> None:
        """Pass over a page that the run no longer needs."""
        self._sql.execute("UPDATE _pages SET state = 'skipped', reason = ? WHERE id = ?", (reason, page))

    def counts(self) -> dict[str, int]:
        """How many pages are in each state."""
        return dict(self._sql.execute("SELECT state, count(*) FROM _pages WHERE run = ? GROUP BY state", (self._run,)))
