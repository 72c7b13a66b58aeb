"""Crawl orders that reorder the frontier as links are found."""

from collections.abc import Collection

import numpy as np

from scrapers.storage.run import Run

_DAMPING, _ROUNDS = 0.85, 20
_GROWTH = 1.25  # of the graph, between two computations; so their total cost is linear


def count_backlinks(run: Run, keys: Collection[bytes], weight: float = 1) -> None:
    """Raise the waiting pages that a page links to."""
    update = "UPDATE _pages SET priority = priority + ? WHERE run = ? AND key = ? AND state = 'waiting'"
    run.store.sql.executemany(update, [(weight, run.id, key) for key in keys])


class PartialPageRank:
    """PageRank over the graph seen so far. Between computations a page passes its rank on to its links at once."""

    def __init__(self, run: Run) -> None:
        self._run, self._sql = run, run.store.sql
        self._pages = self._due = 0

    def add(self, page: int, keys: Collection[bytes]) -> None:
        """Take in a page's links."""
        find = "SELECT id FROM _pages WHERE run = ? AND key = ?"
        targets = [found for key in keys for (found,) in self._sql.execute(find, (self._run.id, key))]
        links = np.array(targets, dtype="<i8").tobytes()
        self._sql.execute("INSERT OR REPLACE INTO _links VALUES (?, ?, ?)", (self._run.id, page, links))
        self._pages += 1
        if self._pages >= self._due:
            self._compute()
        elif keys:
            (rank,) = self._sql.execute("SELECT priority FROM _pages WHERE id = ?", (page,)).fetchone()
            count_backlinks(self._run, keys, _DAMPING * rank / len(keys))

    def _compute(self) -> None:
        graph = self._sql.execute("SELECT source, targets FROM _links WHERE run = ?", (self._run.id,)).fetchall()
        first, last = self._sql.execute("SELECT min(id), max(id) FROM _pages WHERE run = ?", (self._run.id,)).fetchone()
        self._pages = len(graph)
        self._due = int(self._pages * _GROWTH) if self._pages > 100 else 0
        sources = np.array([source for source, _ in graph]) - first
        degrees = np.array([len(links) // 8 for _, links in graph])
        targets = np.frombuffer(b"".join(links for _, links in graph), dtype="<i8") - first
        del graph
        ranks = np.ones(last - first + 1)
        for _ in range(_ROUNDS):
            shares = np.repeat(ranks[sources] / np.maximum(degrees, 1), degrees)
            ranks = _DAMPING * np.bincount(targets, shares, len(ranks))
            ranks += 1 - ranks.mean()  # the jump, and what pages with no known links hold
        query = "SELECT id FROM _pages INDEXED BY _frontier WHERE run = ? AND state = 'waiting'"
        waiting = [page for (page,) in self._sql.execute(query, (self._run.id,))]
        self._sql.executemany(
            "UPDATE _pages SET priority = ? WHERE id = ?", ((float(ranks[page - first]), page) for page in waiting)
        )
