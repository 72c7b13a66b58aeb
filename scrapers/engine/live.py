"""A run against a site: begun or continued, then crawled."""

import hashlib
from collections.abc import Mapping
from datetime import date

from scrapers.engine.browsing import head_start
from scrapers.engine.dated import Dated
from scrapers.engine.harvest import Harvest, Harvester
from scrapers.engine.ledger import Ledger
from scrapers.engine.logins import login_for
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.page import Page
from scrapers.engine.progress import Update, progress_bar
from scrapers.engine.saved.recording import Recorder
from scrapers.engine.scraper import Scraper
from scrapers.storage.run import Run
from scrapers.storage.schema import Table
from scrapers.storage.store import Store


def crawl_site(
    scraper: Scraper,
    options: Options,
    store: Store,
    table: Table,
    day: date,
    since: date | None,
    stand_ins: Mapping[str, str] | None,
) -> Ledger:
    """Crawl until the run is complete or cannot go on."""
    login = login_for(scraper, practice=options.practice)
    with head_start(scraper, options, login) as (loop, pool):
        # Imported while the browser starts, which takes about as long.
        from scrapers.engine.crawl import Crawl
        from scrapers.engine.fetcher import Fetcher

        fetching = Fetcher
        if options.cluster:
            from scrapers.engine.cluster import ClusterFetcher

            fetching = ClusterFetcher
        ledger = _begun_or_continued(scraper, options, store, table, day, since)
        recorder = Recorder(options.save_pages, scraper, ledger.run, options.limit) if options.save_pages else None

        async def crawl(update: Update) -> None:
            harvester = Harvester(scraper, table, ledger.run.day)
            async with fetching(scraper, options, Origins(stand_ins), harvester, login, pool) as fetcher:
                await Crawl(ledger, fetcher, scraper, options, _Observer(ledger, recorder, update)).run()

        with progress_bar(table.name) as update:
            loop.run(crawl(update))
    return ledger


def _begun_or_continued(
    scraper: Scraper, options: Options, store: Store, table: Table, day: date, since: date | None
) -> Ledger:
    signature = hashlib.sha256(repr((scraper.identity(), table, options.limit)).encode()).hexdigest()
    with store.transaction():
        run = None if options.fresh else Run.unfinished(store, table, signature, day)
        ledger = Ledger(run or Run.begin(store, table, signature, day, since), scraper, options.limit)
        if isinstance(scraper, Dated):
            scraper.cutoff = ledger.run.since
        if run:
            ledger.frontier.reopen()
        else:
            ledger.queue(scraper.start())
            ledger.queue(ledger.guide.seeds())
    return ledger


class _Observer:
    def __init__(self, ledger: Ledger, recorder: Recorder | None, update: Update) -> None:
        self._ledger, self._recorder, self._update = ledger, recorder, update
        counts = ledger.frontier.counts()
        self._done, self._known_before = counts.get("done", 0), sum(counts.values()) - ledger.queued

    def harvested(self, page: int, harvest: Harvest) -> None:
        if self._recorder:
            self._recorder.record(page, harvest)
        self._done += harvest.is_last
        known = self._known_before + self._ledger.queued + len(harvest.requests)
        self._update(self._ledger.rows + len(harvest.rows), self._done, max(known, self._done))

    def keep(self, page: int, content: Page) -> str:
        run = self._ledger.run
        name = f"run{run.id}-page{page}.{'html' if content.json is None else 'json'}"
        path = run.store.path.parent / "shisui-pages" / name
        try:
            path.parent.mkdir(exist_ok=True)
            path.write_text(content.text, encoding="utf-8-sig")  # the mark outranks the page's own charset
        except OSError as error:
            return f"The page could not be kept in {path}: {error.strerror}"
        return f"The page is kept as {path}"
