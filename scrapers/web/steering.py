"""The crawler's use of the store: what earlier crawls knew, and the order of the frontier."""

from collections import Counter
from collections.abc import Iterator

import msgspec

from scrapers.engine import Page, Request
from scrapers.engine.addresses import entry_for, parse_url, shown
from scrapers.engine.guide import Guide
from scrapers.engine.harvest import Harvest
from scrapers.storage.frontier import Entry
from scrapers.storage.run import Run
from scrapers.storage.schema import converter, quoted
from scrapers.web.crawler import WebCrawler, without_anchor
from scrapers.web.ranks import PartialPageRank, count_backlinks
from scrapers.web.revisits import is_due

_CHANGES = ("new", "changed", "gone", "unchanged", "resting")
_LAST = -1e9


class Steering(Guide):
    """Guides one crawl."""

    def __init__(self, crawler: WebCrawler, run: Run) -> None:
        self._crawler, self._run, self._sql = crawler, run, run.store.sql
        self._table, self._names = quoted(run.table.name), run.table.names
        self._decode = converter([column.decoder for column in run.table.columns])
        self._ranks = PartialPageRank(run)
        self.favours_large_hosts = crawler.order == "large-site"

    def seeds(self) -> Iterator[Request]:
        """Known pages that nothing links to any more are asked for last, which is how a removed page is found."""
        if self._crawler.incremental:
            for url, depth in self._sql.execute(f"SELECT url, depth FROM {self._table} WHERE status < 400"):
                for request in self._crawler.requests({url: ""}, depth, None):
                    yield msgspec.structs.replace(request, priority=_LAST)

    def from_sitemaps(self, request: Request, sitemaps: list[str]) -> list[Request]:
        is_wanted = self._crawler.sitemaps and self._crawler.depth != 0 and request.context.get("depth") == 0
        return [self._crawler.sitemap(url) for url in sitemaps if is_wanted and self._crawler.is_in_scope(url)]

    def prepare(self, request: Request) -> Request | Page:
        if not self._crawler.incremental:
            return request
        query = f"SELECT {', '.join(map(quoted, self._names))} FROM {self._table} WHERE url = ?"
        url = without_anchor(shown(str(parse_url(request.url))))
        if (row := self._sql.execute(query, (url,)).fetchone()) is None:
            return request
        known = dict(zip(self._names, self._decode(row), strict=True))
        context = request.context | {"known": known}
        if not is_due(self._crawler.revisit, known["_checks"], known["_changes"], known["_rested"]):
            return Page(url, "", 304, msgspec.structs.replace(request, context=context | {"is_resting": True}))
        asks = {"If-None-Match": known["_etag"], "If-Modified-Since": known["_modified"]}
        headers = {name: value for name, value in asks.items() if value and known["status"] < 400}
        return msgspec.structs.replace(request, context=context, headers=headers)

    def review(self, harvest: Harvest) -> None:
        """A redirect may lead to a page that this run has read already, or has yet to read."""
        if harvest.rows and self._run.has(harvest.rows[0]):
            harvest.rows, harvest.requests = [], []
        elif harvest.rows and harvest.page.request and harvest.rows[0][0] != harvest.page.request.url:
            entry = entry_for(msgspec.structs.replace(harvest.page.request, url=harvest.rows[0][0], headers={}))
            if entry.key != entry_for(harvest.page.request).key:
                self._sql.execute(
                    """INSERT INTO _pages (run, key, url, host, request, state) VALUES (?, ?, ?, ?, ?, 'skipped')
                       ON CONFLICT (run, key) DO UPDATE SET state = 'skipped' WHERE state = 'waiting'""",
                    (self._run.id, *entry[:4]),
                )

    def stored(self, page: int, links: list[Entry]) -> None:
        order = self._crawler.order
        if order in ("bfs", "large-site") and not (self._crawler.topic or self._crawler.incremental):
            return
        entries = {entry.key: entry for entry in links}
        if self._crawler.topic or self._crawler.incremental:
            # A waiting page takes the best claim that any link makes for it, with that link's depth.
            self._sql.executemany(
                """UPDATE _pages SET priority = ?1, request = ?2
                   WHERE run = ?3 AND key = ?4 AND state = 'waiting' AND priority < ?1""",
                [(entry.priority, entry.request, self._run.id, key) for key, entry in entries.items()],
            )
        if order == "backlinks":
            count_backlinks(self._run, entries)
        elif order == "pagerank":
            self._ranks.add(page, entries)

    def notes(self) -> list[str]:
        query = f"""SELECT change, status >= 400, duplicate_of IS NOT NULL, count(*) FROM {self._table}
                    WHERE _id IN (SELECT row FROM _sightings WHERE run = ?) GROUP BY 1, 2, 3"""
        counts: Counter[str] = Counter()
        for change, is_broken, is_copy, count in self._sql.execute(query, (self._run.id,)):
            counts.update({change: count, "broken": count * is_broken, "copies": count * is_copy})
        notes = []
        if self._crawler.incremental:
            notes.append(f"Since the last crawl: {', '.join(f'{counts[name]:,} {name}' for name in _CHANGES)}.")
        if counts["broken"] or counts["copies"]:
            notes.append(f"Pages with an error status: {counts['broken']:,}. Near duplicates: {counts['copies']:,}.")
        return notes
