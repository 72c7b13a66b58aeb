"""A run over saved pages. It touches no network, and is one transaction: a file that will not do changes nothing."""

from collections import Counter
from contextlib import suppress
from datetime import date
from functools import cache
from pathlib import Path

from scrapers import sites
from scrapers.engine.catalogue import scrapers_of
from scrapers.engine.dated import Dated
from scrapers.engine.harvest import ChangedError, Harvest, Harvester
from scrapers.engine.ledger import Ledger
from scrapers.engine.options import Options
from scrapers.engine.page import Page
from scrapers.engine.retries import BlockError, PassingError
from scrapers.engine.saved.finding import SavedFile, saved_files
from scrapers.engine.saved.formats import SavedPage, pages_in
from scrapers.engine.saved.keeping import SUFFIX, KeptStep, kept_steps
from scrapers.engine.scraper import Scraper
from scrapers.engine.summary import counted
from scrapers.errors import InputError
from scrapers.storage.frontier import Entry, Failure
from scrapers.storage.run import Run
from scrapers.storage.schema import Table
from scrapers.storage.store import Store

_NAMED = 3


def import_saved(
    scraper: Scraper, options: Options, store: Store, table: Table, day: date, since: date | None
) -> tuple[Ledger, list[str]]:
    """Read the pages, and give notes for the summary too."""
    if isinstance(scraper, Dated):
        scraper.cutoff = since
    with store.transaction():
        reader = _Import(scraper, options, Ledger(Run.begin(store, table, "saved", day, since), options.limit))
        skipped = [file.path.name for file in saved_files(options.saved) if not reader.read(file)]
        names = ", ".join(skipped[:_NAMED]) + ", …" * (len(skipped) > _NAMED)
        if not reader.ledger.frontier.counts():
            place = ", ".join(map(str, options.saved))
            raise InputError(f"{place} holds no page that this scraper reads" + (f" (only {names})." if names else "."))
    notes = [f"Day: {its_day}, {origin}." for its_day, origin in sorted(reader.days)]
    return reader.ledger, notes + [f"Skipped {counted(len(skipped), 'unrelated file')}: {names}"] * bool(skipped)


class _Import:
    def __init__(self, scraper: Scraper, options: Options, ledger: Ledger) -> None:
        self._scraper, self._options, self.ledger, self._run = scraper, options, ledger, ledger.run
        self._harvester = cache(lambda day: Harvester(scraper, self._run.table, day))
        self._numbers: Counter[Path] = Counter()
        self.days: set[tuple[date, str]] = set()

    def read(self, file: SavedFile) -> bool:
        """Store a file's rows, and say whether it had to do with this scraper."""
        path = file.path
        try:
            if path.name.endswith(SUFFIX):
                steps = [step for step in kept_steps(path) if step.table == self._scraper.table]
                is_related = self._replay(path, steps)
            else:
                is_related = file.may_be_page and self._read_pages(file)
        except OSError as error:
            raise InputError(f"Cannot read {path}: {error.strerror}.") from error
        if file.is_named and not is_related:
            raise InputError(f"{path} is not a page that this scraper reads.{_whose(path)}")
        return is_related

    def _read_pages(self, file: SavedFile) -> bool:
        try:
            pages = pages_in(file.path)
        except InputError:
            if file.is_named or file.path.suffix.lower() not in ("", ".txt", ".js"):
                raise
            return False
        failures: list[tuple[Failure, str]] = []
        shells: list[tuple[Failure, str]] = []
        has_data = is_related = False
        keys: set[object] = set()
        for saved in pages:
            page = saved.page
            try:
                if sign := self._scraper.refusal(page):
                    raise BlockError(sign)
                is_broken_json = saved.damage and page.text.lstrip().startswith(("{", "["))
                if not (200 <= (page.status or 200) < 300 and (is_broken_json or _recognises(self._scraper, page))):
                    continue
                is_related = True
                if saved.damage:
                    failures.append(("failed", saved.damage))
                if page.text and not is_broken_json:
                    self._commit(file.path, saved, keys)
                    has_data = True
            except (BlockError, PassingError) as error:
                failures.append(("refused", f"the site answered with {error}"))
            except ChangedError as error:
                # In an archive, a page may be only the shell for the replies or frames that follow it.
                (shells if len(pages) > 1 and page.json is None else failures).append(("changed", str(error)))
        for failure, reason in dict.fromkeys(failures + ([] if has_data else shells)):
            self.ledger.frontier.fail(self._new_page(file.path), failure, reason)
        return is_related or bool(failures)

    def _commit(self, path: Path, saved: SavedPage, keys: set[object]) -> None:
        harvest = self._harvester(self._day(saved.day))(saved.page, "saved")
        if not (self._options.day or saved.day) and "day" in self._run.table.key:
            self._refuse_conflicts(path, harvest, keys)
        self.ledger.commit(self._new_page(path), harvest, None)

    def _replay(self, path: Path, steps: list[KeptStep]) -> bool:
        if not steps:
            return False
        first, kind = steps[0], type(self._scraper)
        # The run's own arguments apply, unless the user gives others.
        scraper = self._scraper
        with suppress(TypeError):
            scraper = kind(**first.arguments) if scraper == kind() else scraper
        if isinstance(scraper, Dated):
            scraper.cutoff = self._run.since or first.since
        if first.limit and not self._options.limit:
            self.ledger.limit_to(first.limit)
        harvester, number, reading = (
            Harvester(scraper, self._run.table, self._day(first.day)),
            self._new_page(path),
            None,
        )
        try:
            for step in steps:
                harvest = harvester(step.page, "saved", may_be_empty=step.step > 0)
                if step is not steps[-1]:  # a later step fills them in
                    harvest.set_aside = [one for one in harvest.set_aside if one.key is None]
                reading = self.ledger.commit(number, harvest, reading)
        except (ChangedError, BlockError) as error:
            self.ledger.frontier.fail(number, "changed", str(error))
        return True

    def _day(self, stated: date | None) -> date:
        day = self._options.day or stated or self._run.day
        origin = (
            "from --day" if self._options.day else "from the capture" if stated else "today, as the file has no date"
        )
        self.days.add((day, origin))
        return day

    def _new_page(self, path: Path) -> int:
        self._numbers[path] += 1
        key = repr((path, self._numbers[path])).encode(errors="replace")
        self.ledger.frontier.add([Entry(key, str(path), "", b"")])
        return self.ledger.frontier.find(key)

    def _refuse_conflicts(self, path: Path, harvest: Harvest, keys: set[object]) -> None:
        table = self._run.table
        for row in harvest.rows:
            key = self._run.key_of(row)
            found = None if key in keys else self._run.stored(row)
            keys.add(key)
            for name, old, new in zip(table.names, found[0], row, strict=True) if found else ():
                if found and old != new and not (name in table.kept and None in (old, new)):
                    raise InputError(
                        f"{found[1]} and {path} give different values for {' '.join(map(str, key))}: {name} is {old!r} "
                        f"in one and {new!r} in the other. They seem to be from different days, so nothing was stored. "
                        "Read each day's files on their own, with --day YYYY-MM-DD."
                    )


def _recognises(scraper: Scraper, page: Page) -> bool:
    with suppress(ValueError, LookupError, TypeError, AttributeError):  # an archive holds every sort of reply
        return scraper.recognises(page)
    return False


def _whose(path: Path) -> str:
    """The command that would read a file, as a hint."""
    pages = [] if path.name.endswith(SUFFIX) else pages_in(path)
    for site in sites():
        for name, scraper in scrapers_of(site).items():
            if any(_recognises(scraper(), saved.page) for saved in pages):
                return f" It looks like one for `shisui {site} {name}`."
    return " Save the page once your browser shows its data."
