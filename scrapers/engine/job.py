"""A scraping command from end to end: the store, the pages, the targets and the summary."""

import hashlib
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_cache_path

from scrapers.classroom import practice_is_default
from scrapers.commands import shisui_command
from scrapers.engine.dated import Dated
from scrapers.engine.options import Options
from scrapers.engine.saved.finding import are_from_practice
from scrapers.engine.scraper import Scraper
from scrapers.engine.summary import Summary
from scrapers.errors import IncompleteError, InputError
from scrapers.storage.run import newest
from scrapers.storage.schema import Table
from scrapers.storage.store import Store
from scrapers.storage.tally import tally
from scrapers.storage.targets import Target, target_for
from scrapers.storage.targets.files import File
from scrapers.values.days import resolve_since, today


@contextmanager
def run_job(scraper: Scraper, options: Options, stand_ins: Mapping[str, str] | None = None) -> Iterator[Summary]:
    """Scrape, and keep the store open for the caller to read the run's rows. `stand_ins` are the practice origins."""
    started, day = time.monotonic(), options.day or today()
    is_practice = options.practice or are_from_practice(options.saved)
    table = scraper.schema().for_practice() if is_practice else scraper.schema()
    targets = [target_for(text, day) for text in options.to]
    for target in targets:
        target.check(table.shown)
    with Store(options.db) as store, _sole_writer(options.db, table):
        store.ensure(table)
        since = _since(scraper, store, table, day)
        # Imported here, so that neither kind of run pays for the other's libraries.
        if options.saved:
            from scrapers.engine.saved.importing import import_saved

            ledger, notes = import_saved(scraper, options, store, table, day, since)
        else:
            from scrapers.engine.live import crawl_site

            ledger, notes = crawl_site(scraper, options, store, table, day, since, stand_ins), []
        summary = Summary(ledger.run, tally(ledger.run), scraper, 0, not options.saved, ledger.is_full, notes)
        summary.notes += ledger.guide.notes()
        _fill(targets, summary)
        ledger.run.end(summary.exit_code, finished=not summary.can_continue)
        summary.seconds = time.monotonic() - started
        yield summary


@contextmanager
def _sole_writer(db: Path, table: Table) -> Iterator[None]:
    """Two commands may share a store, but not a table: the second would take the first's run for an interrupted one."""
    name = hashlib.sha256(f"{db.resolve()} {table.name.lower()}".encode(errors="replace")).hexdigest()[:24]
    try:
        lock = FileLock(user_cache_path("shisui") / "locks" / name).acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another command is filling {table.name} in {db}. Wait until it has finished.") from None
    with lock:
        yield


def _since(scraper: Scraper, store: Store, table: Table, day: date) -> date | None:
    if not isinstance(scraper, Dated):
        return None
    return resolve_since(scraper.since, day, lambda: newest(store, table, scraper.dated, scraper.scope()))


def _fill(targets: list[Target], summary: Summary) -> None:
    run, is_partial = summary.run, summary.error is not None and summary.tally.rows > 0
    for target in targets:
        if is_partial and isinstance(target, File) and target.path.exists():
            summary.notes.append(f"{target} is left as it was, because this run is not complete.")
            target = File(str(target.path.with_suffix(f".partial{target.path.suffix}")))
        try:
            summary.notes += target.write(run.dataset())
        except IncompleteError as error:
            which = ["--db", run.store.path, "--run", run.id]
            which += ["--no-practice"] * ("practice" not in run.table.names and practice_is_default())
            finish = shisui_command("export", run.table.name, *which, "--to", target)
            summary.target_failures.append(f"{error} The rows are in the store. This finishes the job:\n    {finish}")
