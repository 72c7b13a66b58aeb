"""Runs a scraper's `parse` on one page, and checks what comes out. Pure, like `parse` itself."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import Any

import msgspec

from scrapers.engine.dated import Dated
from scrapers.engine.links import following, next_link
from scrapers.engine.menus import Menus
from scrapers.engine.page import Page
from scrapers.engine.records import RowMaker
from scrapers.engine.request import Request
from scrapers.engine.retries import BlockError
from scrapers.engine.scraper import End, Found, Record, Scraper, SetAside, Total
from scrapers.engine.walls import wall
from scrapers.errors import LayoutError
from scrapers.storage.schema import Row, Table

_SCRIPT = re.compile(r"<script(?![^>]*json)", re.I)


@dataclass
class Harvest:
    """What one page, or one step of it, gave."""

    page: Page
    way: str
    rows: list[Row] = field(default_factory=list)
    simhashes: list[int | None] = field(default_factory=list)
    """Of each row's text, for a scraper that marks copies."""
    requests: list[Request] = field(default_factory=list)
    details: list[tuple[int, Request]] = field(default_factory=list)
    """Requests that complete a row, with that row's index."""
    set_aside: list[SetAside] = field(default_factory=list)
    too_old: int = 0
    total: Total | None = None
    end: str | None = None
    is_last: bool = True
    """No further step of this page follows."""
    served: Page | None = None
    """For a page from the browser, the document as the server sent it."""
    drew: bool = False
    """The page did something that needs layout or images."""
    width: int | None = None
    """How many of a row's columns are the page's own; the store's private ones come after them."""
    is_scripted: bool = False
    traits: set[object] | None = None
    """What the page is like, where a worker has worked that out already."""
    unchecked: str | None = None
    """The kind of page, where a cheap way was trusted. A later mismatch on that kind redoes this page."""

    def is_like(self, other: "Harvest") -> bool:
        """Whether two readings of a page gave the same."""

        width = self.width

        def essence(one: Harvest) -> object:
            onward = [request.url for request in one.requests]
            return [row[:width] for row in one.rows], onward, one.total, len(one.set_aside), one.is_last

        return essence(self) == essence(other)


class ChangedError(LayoutError):
    """A changed layout, with the page that shows it."""

    def __init__(self, reason: str, page: Page) -> None:
        super().__init__(reason)
        self.page = page

    def __reduce__(self) -> tuple[object, ...]:
        return ChangedError, (str(self), self.page)


class Harvester:
    """Reads the pages of one run."""

    def __init__(self, scraper: Scraper, table: Table, day: date) -> None:
        self._scraper, self._arguments = scraper, (scraper, table, day)
        self._make_row = RowMaker(table, scraper.defaults() | {"day": day, "practice": True})
        self.key_positions = [table.names.index(name) for name in table.key]
        self._width = next((at for at, name in enumerate(table.names) if name[0] == "_"), None)
        self._has_lists = False
        self._menus = Menus() if scraper.reads_only_items() else None

    def __call__(self, page: Page, way: str, *, may_be_empty: bool = False) -> Harvest:
        """Raises `BlockError` or `ChangedError` for a page that is not what the scraper expects."""
        harvest = Harvest(page, way, width=self._width)
        try:
            for found in self._scraper.parse(page) or ():
                self._add(harvest, found)
            if not harvest.rows and not harvest.too_old:
                self._explain_emptiness(harvest, may_be_empty)
        except (LayoutError, ValueError, LookupError, TypeError, AttributeError) as error:
            if sign := wall(page):
                raise BlockError(sign) from error
            raise ChangedError(_reason(error), page) from error
        self._has_lists |= len(harvest.rows) > 1
        return harvest

    def served(self, page: Page) -> Harvest:
        """The harvest of a page whose scripts have not run. Raises `ButtonError` if its pager needs them."""
        request = page.request
        is_scripted = bool(request and request.render and request.render.only_if_scripted and _SCRIPT.search(page.text))
        harvest = self._without_menus(page) or self(page, "http")
        harvest.is_scripted = is_scripted
        if request and request.render and request.render.next and not harvest.end:
            if link := next_link(page, request.render.next):
                harvest.requests.append(following(request, link))
            else:
                harvest.end = "the next control is absent, hidden or disabled"
        return harvest

    def __reduce__(self) -> tuple[object, ...]:
        return Harvester, self._arguments

    def _without_menus(self, page: Page) -> Harvest | None:
        """Any trouble is left to the whole page, where the signs of a wall or an empty list may be."""
        request = page.request
        if not (self._menus and request and request.render) or request.detail:
            return None
        if tree := self._menus.tree_without(page, request.render):
            page.html = tree
            with suppress(ChangedError, BlockError):
                if (harvest := self(page, "http")).rows:
                    return harvest
            del page.html
        return None

    def _add(self, harvest: Harvest, found: Found) -> None:
        if isinstance(found, (dict, Mapping)):
            self._add_row(harvest, found)
        elif isinstance(found, Record):
            self._add_row(harvest, msgspec.structs.asdict(found))
        elif isinstance(found, Request):
            if not found.detail:
                harvest.requests.append(found)
            elif self._last_row is not None and self._last_row < len(harvest.rows):
                harvest.details.append((self._last_row, found))
        elif isinstance(found, SetAside):
            harvest.set_aside.append(found)
            self._last_row = None
        elif isinstance(found, Total):
            harvest.total = found
        elif isinstance(found, End):
            harvest.end = found.reason
        else:
            raise TypeError(f"parse must yield dicts, records or requests, not {type(found).__name__}")

    _last_row: int | None = None

    def _add_row(self, harvest: Harvest, record: Mapping[str, Any]) -> None:
        self._last_row = None
        try:
            row = self._make_row(record)
        except ValueError as error:
            harvest.set_aside.append(SetAside(str(error), str(record)))
            return
        if isinstance(self._scraper, Dated) and self._scraper.is_old(record.get(self._scraper.dated)):
            harvest.too_old += 1
        else:
            self._last_row = len(harvest.rows)
            harvest.rows.append(row)
            if self._scraper.copies:
                from scrapers.values.simhash import simhash  # only then is NumPy worth its import

                harvest.simhashes.append(simhash(" ".join(record.get(name) or "" for name in self._scraper.copies)))

    def _explain_emptiness(self, harvest: Harvest, may_be_empty: bool) -> None:
        if any(one.key is None or not may_be_empty for one in harvest.set_aside):
            # The lone item of a list's last page is an odd record, not a redesign.
            if len(harvest.set_aside) > 1 or not (self._has_lists or may_be_empty):
                raise LayoutError(f"no item can be read: {harvest.set_aside[0].reason}")
        elif not (harvest.requests or harvest.end is not None or may_be_empty):
            raise LayoutError("the page has no items, and does not say that it is empty")


def _reason(error: Exception) -> str:
    if isinstance(error, LayoutError):
        return str(error)
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    place = f" ({trace.tb_frame.f_code.co_name}, line {trace.tb_lineno})" if trace else ""
    return f"the scraper cannot read it: {type(error).__name__}: {error}{place}"
