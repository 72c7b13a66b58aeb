"""`--save-pages`: a run's pages as one file of JSON lines, in the order in which they were stored."""

import bisect
import dataclasses
import hashlib
import re
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from scrapers.engine.addresses import entry_for
from scrapers.engine.harvest import Harvest
from scrapers.engine.request import Request
from scrapers.engine.saved.finding import PRACTICE_MARK, RECORDING_SUFFIX
from scrapers.engine.saved.redaction import redacted, without_secrets
from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError
from scrapers.storage.run import Run

FORMAT = 1


class Header(msgspec.Struct, tag="run"):
    """The first line: what, beside the pages, decided the run's rows."""

    format: int
    table: str
    source: str
    """`PRACTICE_MARK`, or "live"."""
    day: date
    since: date | None
    limit: int | None
    arguments: dict[str, Any]


class Step(msgspec.Struct, tag="step"):
    """A page, or one step of its scroll or pager. Step 0 begins a reading."""

    page: int
    step: int
    is_last: bool
    request: Request
    url: str
    status: int | None
    shared: int
    """How many characters of the step before come in front of `text`. A growing list is then kept once."""
    text: str
    replies: list[tuple[str, str, int | None]]
    key: bytes
    leads_to: list[bytes]
    """The keys of the pages that it asked for, to tell when some are missing."""


class Withdrawal(msgspec.Struct, tag="withdrawal"):
    """The run took back what these pages had given so far, because a cheap way of reading them proved wrong."""

    pages: list[int]


class Recorder:
    """Writes one run's file. A continued run adds to it."""

    def __init__(self, folder: Path, scraper: Scraper, run: Run, limit: int | None) -> None:
        self._run, self._path = run, folder / _file_name(run)
        self._texts: dict[int, str] = {}
        self._was_unchecked = run.resumed
        if run.resumed and self._path.is_file():
            _drop_torn_line(self._path)
            return
        if run.count():
            raise InputError(
                f"This command continues a run whose earlier pages are not in {folder}. "
                "Add --fresh to start again and keep them all, or leave out --save-pages."
            )
        fields = [field.name for field in dataclasses.fields(scraper) if field.init]  # type: ignore[arg-type]
        arguments = without_secrets(
            msgspec.to_builtins({name: getattr(scraper, name) for name in fields}, enc_hook=str)
        )
        table = scraper.schema().name
        source = "live" if run.table.name == table else PRACTICE_MARK
        self._add(Header(FORMAT, table, source, run.day, run.since, limit, arguments))

    def record(self, number: int, harvest: Harvest) -> None:
        """Keep a step that is about to be committed."""
        if self._was_unchecked and not harvest.unchecked:
            self._note_withdrawals()
        self._was_unchecked = bool(harvest.unchecked)
        page, before = harvest.page, self._texts.pop(number, "")
        shared = _common_start(before, page.text) if page.step else 0
        if not harvest.is_last:
            self._texts[number] = page.text
        request = redacted(page.request or Request(page.url))
        onward = [*harvest.requests, *(detail for _, detail in harvest.details)]
        step = Step(
            page=number,
            step=page.step,
            is_last=harvest.is_last,
            request=request,
            url=page.url,
            status=page.status,
            shared=shared,
            text=page.text[shared:],
            replies=[(reply.url, reply.text, reply.status) for reply in page.replies],
            key=_key(request),
            leads_to=[_key(redacted(one)) for one in onward],
        )
        self._add(step)

    def _note_withdrawals(self) -> None:
        query = "SELECT id FROM _pages WHERE run = ? AND state != 'done' AND way IN ('http', 'lean')"
        if pages := [page for (page,) in self._run.store.sql.execute(query, (self._run.id,))]:
            self._add(Withdrawal(pages))

    def _add(self, line: Header | Step | Withdrawal) -> None:
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._path.open("ab") as file:
                file.write(msgspec.json.encode(line) + b"\n")
        except OSError as error:
            raise InputError(
                f"Cannot keep pages in {self._path.parent}: {error.strerror}. Name another folder with --save-pages."
            ) from error


def _file_name(run: Run) -> str:
    """The same for each part of a run, and in natural order the runs come as they began."""
    ((started,),) = run.store.sql.execute("SELECT started FROM _runs WHERE id = ?", (run.id,))
    store = hashlib.sha256(bytes(run.store.path.resolve())).hexdigest()[:6]
    return re.sub(r"[^\w-]", "", f"{run.table.name}-{started[:19]}-run{run.id}-{store}") + RECORDING_SUFFIX


def _drop_torn_line(path: Path) -> None:
    """An interruption may have left half a line, whose page was never stored."""
    with path.open("r+b") as file:
        file.truncate(sum(len(line) for line in file if line.endswith(b"\n")))


def _key(request: Request) -> bytes:
    return entry_for(request).key


def _common_start(one: str, other: str) -> int:
    return bisect.bisect_left(range(len(one)), True, key=lambda at: not other.startswith(one[: at + 1]))
