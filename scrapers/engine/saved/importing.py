"""A run over saved pages. It touches no network."""

from datetime import date

from scrapers.engine.dated import Dated
from scrapers.engine.harvest import ChangedError, Harvester
from scrapers.engine.ledger import Ledger
from scrapers.engine.options import Options
from scrapers.engine.retries import BlockError
from scrapers.engine.saved.files import saved_pages
from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError
from scrapers.storage.frontier import Entry
from scrapers.storage.run import Run
from scrapers.storage.schema import Table
from scrapers.storage.store import Store


def import_saved(
    scraper: Scraper, options: Options, store: Store, table: Table, day: date, since: date | None
) -> tuple[Ledger, list[str]]:
    """Read the pages in one transaction. Also gives notes for the summary."""
    if isinstance(scraper, Dated):
        scraper.cutoff = since
    with store.transaction():
        ledger = Ledger(Run.begin(store, table, "saved", day, since), options.limit)
        harvester = Harvester(scraper, table, day)
        for number, saved in enumerate(saved_pages(options.saved)):
            key = number.to_bytes(8)
            ledger.frontier.add([Entry(key, str(saved.path), "", b"")])
            page = ledger.frontier.find(key)
            try:
                if sign := scraper.refusal(saved.page):
                    raise BlockError(sign)
                if not scraper.recognises(saved.page):
                    raise InputError(f"{saved.path} is not a page of the kind that this scraper reads.")
                ledger.commit(page, harvester(saved.page, "saved"), None)
            except BlockError as error:
                ledger.frontier.fail(page, "refused", f"the site answered with {error}")
            except ChangedError as error:
                ledger.frontier.fail(page, "changed", str(error))
    return ledger, [f"Day: {day}, " + ("from --day." if options.day else "today.")]
