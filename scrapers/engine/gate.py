"""Every address that Shisui asks for passes here, over HTTP or in the browser, redirects included."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from time import monotonic

from w3lib.encoding import html_to_unicode
from yarl import URL

from browser.snapshot import REDIRECTS
from scrapers.engine import robots
from scrapers.engine.addresses import host_of, is_loopback, parse_url, shown
from scrapers.engine.bodies import Undecoded
from scrapers.engine.fence import Fence
from scrapers.engine.options import Options
from scrapers.engine.origins import Origins
from scrapers.engine.pacing import Pace
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.retries import (
    ATTEMPTS,
    BlockError,
    ForbiddenError,
    OutOfScopeError,
    PassingError,
    PermanentError,
    backoff,
    raise_for_status,
    retry_after_seconds,
)
from scrapers.engine.scraper import Scraper
from scrapers.engine.transport import Response, Transport

MOST_REDIRECTS = 20
_CONTENT_HEADERS = ("content-type", "etag", "last-modified", "x-robots-tag")
_HARMLESS_HEADERS = ("accept", "accept-language", "content-type")


class HostError(Exception):
    """Nothing can be asked of this host for now. The cause says why."""


class Gate:
    """Checks robots.txt and the signs of a block, and keeps each host's pace."""

    def __init__(
        self, scraper: Scraper, options: Options, origins: Origins, transport: Transport, fence: Fence
    ) -> None:
        self.origins, self._fence = origins, fence
        self._scraper, self._options, self._transport = scraper, options, transport
        self._paces: dict[str, Pace] = {}
        self._rules: dict[tuple[str, str], tuple[float, robots.Rules | HostError]] = {}
        self._asking: dict[tuple[str, str], asyncio.Lock] = defaultdict(asyncio.Lock)

    def pace(self, url: URL) -> Pace:
        """The pace of an address's host."""
        host = host_of(url)
        if host not in self._paces:
            is_local = self._options.practice or is_loopback(url.host or "")
            usual = 0 if is_local else max(1, self._scraper.delay)
            self._paces[host] = Pace(usual if self._options.delay is None else self._options.delay)
        return self._paces[host]

    async def permit(self, url: URL) -> None:
        """Raise unless the address may be asked for."""
        await self._check_address(url)
        if not self._options.ignore_robots and not (await self.rules(url)).allows(str(url)):
            raise ForbiddenError(f"robots.txt of {host_of(url)} forbids this address")

    async def admit(self, url: URL, *, is_redirect: bool = False) -> None:
        """Raise unless the address may be asked for, and wait for its turn."""
        if is_redirect and not self._scraper.is_in_scope(str(url)):
            raise OutOfScopeError(f"it redirects to {shown(str(url))}, which is out of scope")
        await self.permit(url)
        await self.pace(url).turn()

    def receive(self, url: URL, response: Response, request: Request | None = None, *, decode: bool = True) -> Page:
        """A reply as a page, unless it is a block or an error."""
        headers = {name: response.headers[name] for name in _CONTENT_HEADERS if name in response.headers}
        page = Page(shown(str(url)), "", response.status, request, headers=headers)
        undecoded = Undecoded.of(page, response.body, self.origins)
        page = replace(page, text=undecoded.text) if decode else undecoded
        self.check_refusal(page)
        try:
            raise_for_status(response.status)
        except PassingError:
            self.pace(url).stumbled(retry_after_seconds(response.headers.get("retry-after")))
            raise
        except (PermanentError, BlockError):
            # One closed page among a site's many is no ban. A start page that is closed or absent is a failure.
            if not (request and request.is_followed):
                raise
        self.pace(url).answered()
        return page

    async def fetch(self, request: Request, *, decode: bool = True) -> Page:
        """A page over plain HTTP."""
        return self.receive(*await self._follow(request, self.admit), request, decode=decode)

    async def rules(self, url: URL) -> robots.Rules:
        """The robots.txt that governs an address."""
        origin = (url.scheme, host_of(url))
        async with self._asking[origin]:
            if origin not in self._rules or monotonic() - self._rules[origin][0] > robots.REFRESH_SECONDS:
                self._rules[origin] = (monotonic(), await self._read_rules(url.origin()))
        rules = self._rules[origin][1]
        if isinstance(rules, HostError):
            raise rules
        return rules

    async def _read_rules(self, origin: URL) -> robots.Rules | HostError:
        async def admit(url: URL, **_: object) -> None:
            await self._check_address(url)
            await self.pace(url).turn()

        for attempt in range(1, ATTEMPTS + 1):
            response = None
            try:
                url, response = await self._follow(Request(str(origin / "robots.txt")), admit)
                if 400 <= response.status < 500 and response.status not in (408, 418, 429):
                    self.check_refusal(Page(str(url), html_to_unicode(None, response.body)[1], response.status))
                    self.pace(url).answered()
                    return robots.Rules()
                self.receive(url, response)
                rules, pace = robots.Rules(response.body), self.pace(origin)
                pace.delay = max(pace.delay, rules.delay)
                return rules
            except PermanentError as error:
                return HostError(error)
            except BlockError as error:
                return HostError(BlockError(f"{error}, in place of robots.txt"))
            except PassingError as error:
                failure = BlockError(f"{error} for robots.txt, which forbids everything") if response else error
                await asyncio.sleep(backoff(attempt) if attempt < ATTEMPTS else 0)
        return HostError(failure)

    async def _follow(self, request: Request, admit: Callable[..., Awaitable[None]]) -> tuple[URL, Response]:
        url, method, body, headers = parse_url(request.url), request.method, request.body, request.headers
        for hop in range(MOST_REDIRECTS + 1):
            await admit(url, is_redirect=hop > 0)
            try:
                response = await self._transport.send(self.origins.outward(url), method, body, headers)
            except PassingError:
                self.pace(url).stumbled()
                raise
            if response.status not in REDIRECTS or "location" not in response.headers:
                return url, response
            self.pace(url).answered()
            target = parse_url(_joined(url, self.origins.inward(response.headers["location"])))
            if target.origin() != url.origin():
                headers = {name: value for name, value in headers.items() if name.lower() in _HARMLESS_HEADERS}
            if response.status not in (307, 308):
                method, body = "GET", None
            url = target
        raise PermanentError(f"more than {MOST_REDIRECTS} redirects")

    async def _check_address(self, url: URL) -> None:
        self.check_refusal(Page(str(url), ""))
        if not self._options.practice:
            await self._fence.check(url.host or "")

    def check_refusal(self, page: Page) -> None:
        """Raise if a page, or its address alone, shows a sign of a block."""
        if sign := self._scraper.refusal(page):
            raise BlockError(sign)


def _joined(base: URL, location: str) -> str:
    try:
        return str(base.join(URL(location)))
    except ValueError:
        return location
