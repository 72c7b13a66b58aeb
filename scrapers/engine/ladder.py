"""`--mode auto`: a drawn page, a lean page, or plain HTTP, whichever is the cheapest that is proven to be right.

A drawn page is the truth. A cheaper way is used for a kind of page once it has given the same rows; a page unlike the
proven ones is drawn; now and then one is read both ways, and a mismatch redoes all since the last good check.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing, suppress

import msgspec

from scrapers.engine.addresses import host_of, parse_url
from scrapers.engine.browsing import needs_browser
from scrapers.engine.fetcher import Fetcher
from scrapers.engine.gate import HostError
from scrapers.engine.harvest import ChangedError, Harvest
from scrapers.engine.kinds import PageKind, kind_of
from scrapers.engine.ledger import Ledger
from scrapers.engine.links import ButtonError
from scrapers.engine.options import Options
from scrapers.engine.request import Request
from scrapers.engine.retries import ATTEMPTS, BlockError, ForbiddenError, PassingError, PermanentError, backoff

_WORTH_PROVING = 3  # pages of a kind; fewer would not repay the extra requests
_MOST_TRIALS = 7
_SURPRISES = 10  # after which a kind whose pages keep differing is simply drawn


class Ladder:
    """Reads each page in the cheapest way that can be trusted."""

    def __init__(self, fetcher: Fetcher, ledger: Ledger, options: Options) -> None:
        self._fetcher, self._ledger, self._options = fetcher, ledger, options
        self._kinds: dict[str, PageKind] = defaultdict(PageKind)

    async def read(self, page: int, request: Request) -> AsyncGenerator[Harvest]:
        """The harvest of a page, step by step."""
        if not needs_browser(request, self._options):
            yield await self._fetcher.over_http(request)
            return
        plain, is_auto = None, self._options.mode == "auto" and not self._options.show
        if request.render and request.render.only_if_scripted and is_auto:
            plain = await self._fetcher.over_http(request)  # it may be no page at all, but a download
            if not plain.is_scripted or plain.page.status != 200:
                yield plain
                return
            request = msgspec.structs.replace(request, headers={})
        name = kind_of(request)
        kind = self._kinds[name]
        kind.pages += 1
        if kind.way is None and self._ways(request, kind):
            async with AsyncExitStack() as reading:
                async with kind.deciding:  # the others wait, because they may need no browser
                    steps = await reading.enter_async_context(aclosing(self._fetcher.in_browser(request, "drawn")))
                    first = await self._decide(request, name, steps) if kind.way is None else None
                if first:
                    yield first
                    async for harvest in steps:
                        yield harvest
                    return
        way = kind.way if kind.way in self._ways(request, kind) else None
        cheap = plain if way == "http" and plain else await self._cheaply(request, way) if way else None
        is_check = kind.is_due(self._ledger.hosts[host_of(parse_url(request.url))])
        if cheap and kind.way == way and not is_check and kind.is_familiar(cheap):
            cheap.unchecked = name
            yield cheap
            return
        async with aclosing(self._fetcher.in_browser(request, "drawn")) as steps:
            async for drawn in steps:
                if way and (drawn.rows or (cheap and cheap.rows)):
                    self._compare(name, way, cheap, drawn, checks=page if is_check else None)
                way = None
                yield drawn

    async def last_checks(self) -> bool:
        """Check each kind's last cheaply read page, and say whether that has left pages to redo."""
        is_settled = True
        for name, way, encoded, page in self._ledger.frontier.unchecked():
            request = msgspec.json.decode(encoded, type=Request)
            for attempt in range(1, ATTEMPTS + 1):
                try:
                    cheap = await self._cheaply(request, way)
                    is_settled &= self._compare(name, way, cheap, await self._first_step(request, "drawn"), checks=page)
                except PassingError:
                    await asyncio.sleep(backoff(attempt))
                    continue
                except ChangedError:  # scripts took the items away
                    is_settled &= self._compare(name, way, None, None, checks=page)
                except (PermanentError, BlockError, ForbiddenError, HostError):
                    pass  # errors are no verdict
                break
        return not is_settled

    async def _decide(self, request: Request, name: str, steps: AsyncGenerator[Harvest]) -> Harvest:
        """Draw a page's first step, and try the cheaper ways on it."""
        kind = self._kinds[name]
        kind.trials += 1
        if kind.trials > _MOST_TRIALS:
            kind.way = "drawn"
        drawn = await anext(steps)
        if not drawn.is_last or drawn.details:  # a wrong row could not be taken back from its detail page
            kind.way = "drawn"
        elif drawn.rows and kind.pages >= _WORTH_PROVING:
            await steps.aclose()  # frees the tab
            with suppress(PassingError, PermanentError):  # errors are no verdict
                await self._prove(request, name, drawn)
        return drawn

    async def _prove(self, request: Request, name: str, drawn: Harvest) -> None:
        kind = self._kinds[name]
        for way in self._ways(request, kind):
            if way == "lean" or self._fetcher.served_as_drawn(drawn):
                cheap = await self._cheaply(request, way)
                if cheap and cheap.is_like(drawn):
                    kind.way, kind.traits, kind.fewest_rows = way, set(), 0
                    kind.widen(cheap)
                    return
            self._disprove(name, way)
        kind.way = "drawn"

    def _compare(self, name: str, way: str, cheap: Harvest | None, drawn: Harvest | None, checks: int | None) -> bool:
        """Judge a way by a page that was read both ways, and say whether it held. A check vouches up to its page."""
        kind = self._kinds[name]
        if not (cheap and drawn and cheap.is_like(drawn)):
            self._disprove(name, way)
            return False
        if checks:
            self._ledger.frontier.checked(name, way, checks)
        else:
            kind.surprises += 1
        if kind.way == way:
            kind.widen(cheap)
        if kind.surprises > max(_SURPRISES, kind.pages // 2):
            kind.way = "drawn"
        return True

    def _disprove(self, name: str, way: str) -> None:
        kind = self._kinds[name]
        kind.disproven.add(way)
        if kind.way == way:
            kind.way, kind.trials = None, 0
        self._ledger.redo(name, way)

    async def _cheaply(self, request: Request, way: str) -> Harvest | None:
        """A page's harvest in a cheap way, or None where that way cannot read it."""
        try:
            harvest = await (self._fetcher.over_http(request) if way == "http" else self._first_step(request, way))
        except (ChangedError, ButtonError):
            return None
        except BlockError:
            if way == "http":  # the site may want a cookie that only its scripts set
                return None
            raise
        return harvest if harvest.is_last else None

    async def _first_step(self, request: Request, way: str) -> Harvest:
        async with aclosing(self._fetcher.in_browser(request, way)) as steps:
            return await anext(steps)

    def _ways(self, request: Request, kind: PageKind) -> list[str]:
        """The cheap ways that could serve a request, the cheapest first."""
        render = request.render
        if self._options.show or (render and (render.scroll or render.frame or render.form)):
            return []
        is_plain = self._options.mode == "auto" and "#" not in request.url and not (render and render.replies)
        return [way for way in (["http", "lean"] if is_plain else ["lean"]) if way not in kind.disproven]
