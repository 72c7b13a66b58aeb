"""Replays the request behind a list over plain HTTP, and makes a JSON recipe of it if it gives what was on screen."""

import math
import re
from typing import Any

import msgspec

from scrapers.engine import Page
from scrapers.engine.gate import HostError
from scrapers.engine.retries import BlockError, ForbiddenError, PassingError, PermanentError
from scrapers.errors import LayoutError
from scrapers.recipe import scraper_for
from scrapers.recipe.discovery.batches import Batch, count_shown, find_batches, screen
from scrapers.recipe.discovery.calls import Call, Secrets
from scrapers.recipe.discovery.columns import key_of
from scrapers.recipe.discovery.explorer import Explorer
from scrapers.recipe.discovery.json_fields import column, json_fields
from scrapers.recipe.discovery.json_paging import Scheme, schemes, totals
from scrapers.recipe.discovery.page_fields import values_of
from scrapers.recipe.discovery.survey import Survey
from scrapers.recipe.discovery.trial import Finding, first_pages, tried
from scrapers.recipe.format import Field, Paging, Recipe
from scrapers.recipe.selectors import searcher
from scrapers.values.mistakes import MistakeError

_MOST_SCHEMES, _MOST_PAGES = 4, 8
_FAILURES = (PermanentError, PassingError, LayoutError, MistakeError)


class NoReplayError(Exception):
    """Why the list cannot be had over plain HTTP."""


async def json_recipe(explorer: Explorer, seen: Survey, name: str) -> Finding:
    """Raises `NoReplayError`."""
    secrets, batches = Secrets(seen.url, explorer.secrets), find_batches(seen)
    if not batches:
        raise NoReplayError(_why_unreadable(seen, secrets))
    call = batches[-1].call
    if secrets.in_path(call):
        raise NoReplayError("The address of the data holds a token, which a recipe must not keep.")
    failure = "does not show how to get the rest of the list"
    try:
        for scheme in list(schemes(batches))[:_MOST_SCHEMES]:
            try:
                return await _Replay(explorer, seen, batches, name, scheme, secrets).finding()
            except _FAILURES as error:
                failure = f"fails outside the browser ({str(error).partition(', which starts')[0].split(':')[0]})"
    except ForbiddenError:
        raise NoReplayError(f"robots.txt forbids asking for {call.endpoint}, where the data comes from.") from None
    except (BlockError, HostError) as error:
        failure = f"is answered with {error} outside the browser"
    if names := secrets.among(call):
        cause = f" It is signed or bound to a token ({', '.join(names)}), which a recipe must not keep."
    else:
        cause = " It may be signed, or bound to the page's cookies." if "outside" in failure else ""
    raise NoReplayError(f"The request for {call.endpoint} {failure}.{cause}")


def _why_unreadable(seen: Survey, secrets: Secrets) -> str:
    for reply in (reply for view in seen.views for reply in view.replies):
        call, text = Call.of(reply), reply.body.decode()
        if re.search(r"[\w+/=]{200}|\ufffd{2}", text[:2000], re.A) and "script" not in reply.headers.get(
            "content-type", ""
        ):
            signed = f", and its request is signed ({', '.join(names)})" if (names := secrets.among(call)) else ""
            source = "the data request" if secrets.in_path(call) else call.endpoint
            return f"The reply from {source} is scrambled{signed}, so only the page's scripts can read it."
    return "No JSON reply holds the rows that are on screen: they come as HTML, or inside a script."


class _Replay:
    """One scheme put to the test."""

    def __init__(
        self, explorer: Explorer, seen: Survey, batches: list[Batch], name: str, scheme: Scheme, secrets: Secrets
    ) -> None:
        self._explorer, self._seen, self._batches, self._name = explorer, seen, batches, name
        self._paging, self._counts_pages = scheme.paging or Paging(), scheme.counts_pages
        self._first = secrets.removed_from(_with_plain_callback(scheme.first, batches), self._paging.parameter)

    async def finding(self) -> Finding:
        pages = await self._opening_pages()
        records = [record for page in pages for record in page]
        self._check_against_screen(records + await self._pages_seen_further_on(len(pages)))
        if self._paging.parameter and not self._paging.cursor:
            total, last = await self._proven_total(len(pages[0]))
        else:
            total, last = self._stated_total(len(pages[0])), []
        records = list({msgspec.json.encode(record): record for record in records + last}.values())
        recipe = self._recipe(self._first)
        recipe.fields = self._fields(records)
        recipe.key = key_of({name: column(field.select, records) for name, field in recipe.fields.items()})
        notes = [
            f"The rows come from {self._first.endpoint}, which gives over plain HTTP what the page shows.",
            self._coverage(total, len(records)),
        ]
        return await tried(self._explorer, recipe, self._seen.url, notes)

    async def _opening_pages(self) -> list[list[Any]]:
        """As many as were on screen, and at least two."""
        shown = sum(len(self._seen.items(view)) for view in self._seen.views)
        count = min(max(2, math.ceil(shown / len(self._batches[0].records)) + 1), _MOST_PAGES)
        if self._counts_pages and (zero := await self._records_at(0)):
            one = await self._records_at(1)
            if not any(record in one for record in zero):
                self._first = self._first.setting(self._paging.parameter or "", 0)
        harvests = await first_pages(self._explorer, self._recipe(self._first), count)
        pages = [records for harvest in harvests if (records := self._records(harvest.page))]
        if not pages or (len(pages) > 1 and all(record in pages[0] for record in pages[1])):
            raise LayoutError("its pages are empty or all alike")
        return pages

    async def _pages_seen_further_on(self, fetched: int) -> list[Any]:
        """The page that was given may lie deep in the list."""
        name, records = self._paging.parameter, []
        for batch in self._batches if name and not self._paging.cursor else ():
            number = str(batch.call.parameters.get(name or ""))
            if number.isdecimal() and int(number) >= self._number(fetched):
                records += await self._records_at(int(number))
        return records

    def _check_against_screen(self, records: list[Any]) -> None:
        for items in (screen(self._seen.items(view)) for view in self._seen.views):
            if count_shown(records, items) < 0.75 * len(items) - 1 / 2:
                raise LayoutError("it gives other rows than the page shows")

    async def _proven_total(self, size: int) -> tuple[int | None, list[Any]]:
        """A total with its last page. One that counts something else would cut the list short, so the end is tried."""
        for path, total in totals(self._batches[0]):
            before = (total - 1) // size
            last = await self._records_at(self._number(before))
            if len(last) == total - before * size:
                beyond = await self._records_at(self._number(before + 1)) if len(last) == size else []
                if beyond in ([], last) or (before and beyond == await self._records_at(self._number(0))):
                    self._paging.total = path
                    return total, last
        return None, []

    def _stated_total(self, size: int) -> int | None:
        path, total = next((one for one in totals(self._batches[0]) if one[1] > size), (None, None))
        if total and not (self._paging.parameter or self._paging.next):
            raise LayoutError(f"it gives {size} of {total:,} records, and no way on was found")
        if path and "total" in path.lower():
            self._paging.total = path
        return total if self._paging.total else None

    def _fields(self, records: list[Any]) -> dict[str, Field]:
        items = [item for view in self._seen.views for item in self._seen.items(view)]
        known = [record for batch in self._batches for record in batch.records] + records
        try:
            return json_fields(known, {name: values_of(field, items) for name, field in self._seen.named.items()})
        except KeyError as error:
            raise NoReplayError(f"The JSON behind the list lacks the example {error.args[0]}.") from None

    def _coverage(self, total: int | None, count: int) -> str:
        if way := self._paging.cursor or self._paging.next:
            return f"It covers the whole list, following {way} from each reply to the next."
        if not self._paging.parameter:
            return f"One reply holds the whole list, of {count:,} records."
        end = f"to the stated total, now {total:,} records" if total else "until the replies end"
        return f"It covers the whole list, stepping {self._paging.parameter} by {self._paging.step} {end}."

    def _number(self, pages_before: int) -> int:
        return int(self._first.parameters[self._paging.parameter or ""]) + pages_before * self._paging.step

    async def _records_at(self, number: int) -> list[Any]:
        """The records of a page that may not exist."""
        recipe = self._recipe(self._first.setting(self._paging.parameter or "", number))
        try:
            return self._records(await self._explorer.fetch(next(iter(scraper_for(recipe)().start()))))
        except (PermanentError, PassingError):
            return []

    def _records(self, page: Page) -> list[Any]:
        found = searcher(self._batches[0].path)(page.json)
        return found if isinstance(found, list) else []

    def _recipe(self, call: Call) -> Recipe:
        """With each record as its only field."""
        paging = self._paging if self._paging.parameter or self._paging.next else None
        request = {"method": call.method, "headers": call.headers, "body": call.body, "paging": paging}
        recipe = Recipe(self._name, [call.url], self._batches[0].path, {"record": Field("@")}, format="json")
        return msgspec.structs.replace(recipe, **request)


def _with_plain_callback(call: Call, batches: list[Batch]) -> Call:
    """JSONP libraries invent a function's name for each request."""
    called = re.match(r"[^{\[]*?([\w$.]+)\s*\(", batches[0].reply.text[:300])
    for name, value in batches[0].call.parameters.items():
        if called and value == called[1] and re.search(r"\d", value):
            return call.setting(name, "callback")
    return call
