"""Reads a `--save-pages` file as its run read the site: the same arguments, pages, steps and order."""

import copy
import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from scrapers.engine.dated import Dated
from scrapers.engine.harvest import Harvest, Harvester
from scrapers.engine.page import Page
from scrapers.engine.saved.capture import BrokenError
from scrapers.engine.saved.intake import Intake
from scrapers.engine.saved.judging import PAGE_ERRORS, failure_of
from scrapers.engine.saved.recording import FORMAT, Header, Step, Withdrawal
from scrapers.engine.scraper import Scraper, SetAside
from scrapers.errors import InputError
from scrapers.storage.run import Reading
from scrapers.storage.schema import Row
from scrapers.values.text import counted

_DECODER = msgspec.json.Decoder(Step | Withdrawal)


def header_of(path: Path) -> Header:
    """What a file says about its run."""
    with path.open("rb") as file:
        try:
            header = msgspec.json.decode(file.readline(), type=Header)
        except ValueError:
            raise BrokenError("its first line is cut off or damaged") from None
    if header.format > FORMAT:
        raise InputError(f"{path} was written by a newer Shisui. Upgrade to read it.")
    return header


@dataclass
class _Visit:
    """A reading that has further steps to come."""

    text: str = ""
    reading: Reading | None = None
    seen: set[Row] = field(default_factory=set)
    unread: dict[object, SetAside] = field(default_factory=dict)


class Replay:
    """One file's pass through the scraper."""

    def __init__(self, path: Path, header: Header, scraper: Scraper, intake: Intake) -> None:
        self._path, self._header, self._intake = path, header, intake
        self._ledger, self._key_of = intake.ledger, intake.ledger.run.key_of
        self._harvester = Harvester(_as_run(scraper, header), intake.ledger.run.table, intake.days.day_for(header.day))
        self._visits: dict[int, _Visit] = {}
        self._kept: set[Row] = set()

    def run(self) -> list[str]:
        """Store the rows, and give notes for the summary. A damaged file is found out before it gives any."""
        withdrawn: dict[int, int] = {}
        urls, asked, present = {}, set(), set()
        for number, line in self._lines():
            if isinstance(line, Withdrawal):
                withdrawn |= dict.fromkeys(line.pages, number)
            else:
                urls[line.page] = line.url
                present.add(line.key)
                asked.update(line.leads_to)
        if not urls:
            raise BrokenError("its run ended before it had read a page")
        # Pages finish in any order, but their numbers give the order of the rows.
        pages = {page: self._intake.add(f"{self._path} ({urls[page]})") for page in sorted(urls)}
        for number, line in self._lines():
            if isinstance(line, Withdrawal) or number < withdrawn.get(line.page, 0):
                continue
            if line.request.detail or not self._ledger.is_full:
                self._read(pages[line.page], line)
        if self._is_full:
            return []
        for page in self._visits:
            self._ledger.frontier.fail(page, "failed", "the saved steps stop before the end of its list")
        missing = len(asked - present)
        return [f"Warning: {self._path} lacks {counted(missing, 'page')} that its run was to read."] * bool(missing)

    @property
    def _is_full(self) -> bool:
        return self._ledger.is_full or len(self._kept) == self._header.limit

    def _lines(self) -> Iterator[tuple[int, Step | Withdrawal]]:
        with self._path.open("rb") as file:
            file.readline()
            for number, line in enumerate(file, 2):
                try:
                    yield number, _DECODER.decode(line)
                except ValueError:
                    raise BrokenError(f"its line {number} is cut off or damaged") from None

    def _read(self, page: int, step: Step) -> None:
        if step.step == 0:
            self._visits[page] = _Visit()
        if (visit := self._visits.pop(page, None)) is None:  # an earlier step has failed
            return
        visit.text = visit.text[: step.shared] + step.text
        replies = [Page(*reply) for reply in step.replies]
        content = Page(step.url, visit.text, step.status, step.request, replies, step.step)
        try:
            if step.request.may_be_absent and step.status == 404:
                harvest = Harvest(content, "saved")
            else:
                harvest = self._harvester(content, "saved", may_be_empty=step.step > 0)
        except PAGE_ERRORS as error:
            self._ledger.frontier.fail(page, *failure_of(error))
            return
        harvest.rows = [row for row in harvest.rows if self._is_within_limit(row)]
        harvest.is_last = step.is_last or self._is_full
        self._defer_unread(harvest, visit)
        visit.reading = self._intake.commit(page, str(self._path), self._header.day, harvest, visit.reading)
        if not harvest.is_last:
            self._visits[page] = visit

    def _is_within_limit(self, row: Row) -> bool:
        if len(self._kept) < (self._header.limit or 0):
            self._kept.add(self._key_of(row))
        return self._header.limit is None or self._key_of(row) in self._kept

    def _defer_unread(self, harvest: Harvest, visit: _Visit) -> None:
        """An item that cannot be read waits until the last step, because a later one may fill it in."""
        visit.seen.update(map(self._key_of, harvest.rows))
        visit.unread |= {one.key: one for one in harvest.set_aside if one.key}
        harvest.set_aside = [one for one in harvest.set_aside if not one.key]
        if harvest.is_last:
            harvest.set_aside += [one for key, one in visit.unread.items() if key not in visit.seen]


def _as_run(scraper: Scraper, header: Header) -> Scraper:
    """The scraper with the run's arguments, where the user has given no others."""
    recorded = {
        one.name: header.arguments[one.name]
        for one in dataclasses.fields(scraper)  # type: ignore[arg-type]
        if one.name in header.arguments and (getattr(scraper, one.name) or None) == (one.default or None)
    }
    again: Scraper = dataclasses.replace(scraper, **recorded) if recorded else copy.copy(scraper)  # type: ignore[type-var]
    if isinstance(again, Dated) and isinstance(scraper, Dated):
        again.cutoff = scraper.cutoff if scraper.since else header.since
    return again
