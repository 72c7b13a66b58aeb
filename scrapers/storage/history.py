"""The runs in a store, for people to look back on."""

from typing import NamedTuple

from scrapers.storage.store import Store


class PastRun(NamedTuple):
    """One run in figures."""

    id: int
    table: str
    started: str
    is_finished: bool
    exit_code: int | None
    rows: int
    done: int
    waiting: int


def past_runs(store: Store) -> list[PastRun]:
    """Every run, the oldest first."""
    query = """SELECT id, target, started, finished, exit_code,
                 (SELECT count(DISTINCT row) FROM _sightings WHERE run = r.id),
                 (SELECT count(*) FROM _pages WHERE run = r.id AND state = 'done'),
                 (SELECT count(*) FROM _pages WHERE run = r.id AND state = 'waiting')
               FROM _runs r ORDER BY id"""
    return [PastRun(*run) for run in store.sql.execute(query)]


def failures(store: Store, run: int) -> list[tuple[str, str]]:
    """The address and reason of each page that failed, and of each record that was set aside."""
    query = """SELECT url, reason FROM _pages WHERE run = ?1 AND state NOT IN ('waiting', 'done', 'skipped')
               UNION ALL
               SELECT url, 'set aside: ' || a.reason FROM _pages p JOIN _set_aside a ON page = p.id WHERE run = ?1"""
    return store.sql.execute(query, (run,)).fetchall()
