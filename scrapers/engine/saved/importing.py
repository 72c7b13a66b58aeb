"""A run over saved pages. It touches no network."""

from datetime import date
from functools import cache
from pathlib import Path

from scrapers.engine.dated import Dated
from scrapers.engine.harvest import Harvester
from scrapers.engine.ledger import Ledger
from scrapers.engine.options import Options
from scrapers.engine.saved.capture import BrokenError
from scrapers.engine.saved.finding import PRACTICE_MARK, RECORDING_SUFFIX, SavedFile, find_files
from scrapers.engine.saved.formats import captures_in
from scrapers.engine.saved.intake import Intake
from scrapers.engine.saved.judging import judge, relevant
from scrapers.engine.saved.replay import Replay, header_of
from scrapers.engine.saved.strangers import advice_on, skipped_note
from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError
from scrapers.storage.run import Run
from scrapers.storage.schema import Table
from scrapers.storage.store import Store


def import_saved(
    scraper: Scraper, options: Options, store: Store, table: Table, day: date, since: date | None
) -> tuple[Ledger, list[str]]:
    """Read the pages in one transaction, so that bad input writes nothing. Also gives notes for the summary."""
    if isinstance(scraper, Dated):
        scraper.cutoff = since
    try:
        files = find_files(options.saved)
        with store.transaction():
            ledger = Ledger(Run.begin(store, table, "saved", day, since), scraper, options.limit)
            return ledger, _Import(scraper, options, ledger).run(files)
    except OSError as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. Check that you may open it.") from error


class _Import:
    def __init__(self, scraper: Scraper, options: Options, ledger: Ledger) -> None:
        self._scraper, self._options, self._ledger = scraper, options, ledger
        self._name = scraper.schema().name
        self._intake = Intake(ledger, options.day)
        self._harvester = cache(lambda day: Harvester(scraper, ledger.run.table, day))
        self._notes: list[str] = []

    def run(self, files: list[SavedFile]) -> list[str]:
        skipped, broken = [], []
        for path, is_named in files:
            if self._ledger.is_full:
                break
            pages_before = self._intake.pages
            try:
                (self._replay if path.name.endswith(RECORDING_SUFFIX) else self._read)(path)
            except BrokenError as error:
                broken.append((path, f"{error}. Save it again"))
                continue
            if self._intake.pages == pages_before:
                if is_named:
                    raise InputError(f"{path} is not a page of the kind that {self._name} reads. {advice_on([path])}")
                skipped.append(path)
        if not self._intake.pages:
            raise InputError(f"Cannot read {broken[0][0]}: {broken[0][1]}." if broken else self._nothing_in(skipped))
        for path, reason in broken:
            self._ledger.frontier.fail(self._intake.add(str(path)), "failed", reason)
        return [*self._intake.days.notes(), *self._notes, *([skipped_note(skipped)] if skipped else [])]

    def _read(self, path: Path) -> None:
        intake = self._intake
        verdicts = [
            judge(capture, self._scraper, self._harvester(intake.days.day_for(capture.day)))
            for capture in captures_in(path)
        ]
        for verdict in relevant(verdicts):
            if self._ledger.is_full:
                break
            capture = verdict.capture
            source = f"{path} ({capture.asked})" if capture.asked and capture.day else str(path)
            page = intake.add(source)
            if verdict.harvest:
                intake.commit(page, source, capture.day, verdict.harvest, None)
            elif verdict.failure:
                self._ledger.frontier.fail(page, *verdict.failure)

    def _replay(self, path: Path) -> None:
        header = header_of(path)
        if header.table != self._name:
            return
        if header.source != PRACTICE_MARK and self._ledger.run.table.name != self._name:
            raise InputError(
                f"{path} holds real pages, whose rows would be marked as invented. "
                "Read it apart from any practice pages, with --no-practice."
            )
        self._notes += Replay(path, header, self._scraper, self._intake).run()

    def _nothing_in(self, skipped: list[Path]) -> str:
        places = ", ".join(map(str, self._options.saved))
        notes = [skipped_note(skipped)] if skipped else []
        return " ".join([f"{places} holds no page of the kind that {self._name} reads.", *notes, advice_on(skipped)])
