"""`--save-pages`: a file for each page of a run, with a line for each step, holding all that `parse` saw."""

import dataclasses
import hashlib
from datetime import date
from pathlib import Path
from typing import Any

import msgspec

from scrapers.engine.addresses import shown
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.saved.finding import PRACTICE_MARK
from scrapers.engine.scraper import Scraper
from scrapers.errors import IncompleteError, InputError
from scrapers.storage.run import Run

SUFFIX = ".page.jsonl"


class KeptStep(msgspec.Struct):
    """One line of such a file."""

    table: str
    source: str
    day: date
    since: date | None
    limit: int | None
    arguments: dict[str, Any]
    request: Request | None
    url: str
    step: int
    replies: list[tuple[str, str]]
    text: str

    @property
    def page(self) -> Page:
        """The page as it was live."""
        replies = [Page(url, text, 200) for url, text in self.replies]
        return Page(self.url, self.text, 200, self.request, replies, self.step)


class Keeper:
    """Writes a run's pages into a folder of that run's own."""

    def __init__(self, folder: Path, scraper: Scraper, run: Run, limit: int | None) -> None:
        origin = hashlib.sha256(f"{run.store.path.resolve()} {scraper.identity()}".encode(errors="replace"))
        self._folder = folder / f"{run.day}-run{run.id}-{origin.hexdigest()[:6]}"
        given = {field.name: getattr(scraper, field.name) for field in dataclasses.fields(scraper) if field.init}  # type: ignore[arg-type]
        arguments = msgspec.json.decode(shown(msgspec.json.encode(given, enc_hook=str).decode()))
        source = PRACTICE_MARK if "practice" in run.table.names else "live"
        self._run = (scraper.table, source, run.day, run.since, limit, arguments)
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot keep pages in {folder}: {error.strerror}.") from error

    def keep(self, number: int, page: Page) -> None:
        """Write a step. A page that is read again starts its file again."""
        if not page.text:
            return
        request = page.request and msgspec.structs.replace(page.request, url=shown(page.request.url), headers={})
        replies = [(reply.url, reply.text) for reply in page.replies]
        line = msgspec.json.encode(KeptStep(*self._run, request, page.url, page.step, replies, page.text))
        try:
            with (self._folder / f"{number:06}{SUFFIX}").open("ab" if page.step else "wb") as file:
                file.write(line + b"\n")
        except OSError as error:
            raise IncompleteError(
                f"Cannot keep pages in {self._folder}: {error.strerror}. Make room, then run the same command."
            ) from error


def kept_steps(path: Path) -> list[KeptStep]:
    """The steps in a file that `Keeper` wrote."""
    try:
        return msgspec.json.Decoder(KeptStep).decode_lines(path.read_bytes())
    except msgspec.MsgspecError as error:
        raise InputError(f"{path} is damaged ({error}). Remove it, or save the pages again.") from None
