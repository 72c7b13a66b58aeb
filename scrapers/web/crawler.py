"""`shisui crawl`: a scraper whose row is a page, and whose requests are its links."""

import hashlib
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import unquote

from scrapers.engine import End, Found, Page, Record, Render, Request, Scraper, option
from scrapers.engine.addresses import canonical_and_host, host_of, is_route, parse_url, shown
from scrapers.engine.guide import Guide
from scrapers.engine.retries import PermanentError
from scrapers.engine.walls import challenge
from scrapers.errors import InputError
from scrapers.web import content
from scrapers.web.revisits import Revisit
from scrapers.web.topic import Topic

if TYPE_CHECKING:
    from scrapers.storage.run import Run

_NOT_A_PAGE = re.compile(
    r"\.(jpe?g|png|gif|webp|svg|ico|css|js|mp[34]|avi|mov|pdf|docx?|xlsx?|pptx?|zip|rar|7z|exe|dmg|apk|iso)$", re.I
)
_RENDER = Render("body", only_if_scripted=True)


class WebPage(Record):
    url: str
    status: int
    depth: int
    title: str | None
    text: str | None
    links: list[str] | None
    duplicate_of: str | None
    relevance: float | None
    change: str | None
    """With --incremental: new, changed, unchanged, gone, or resting."""
    _etag: str | None
    _modified: str | None
    _digest: str | None
    _follow: list[str] | None
    """The links that were followed, where those are not all of them."""
    _checks: int = 1
    _changes: int = 0
    _rested: int = 0


class WebCrawler(Scraper):
    """Follows links, and stores each page's address, status, depth, title, main text and links."""

    table = "web_pages"
    record = WebPage
    key = ("url",)
    follows_links = True
    copies = ("text",)

    urls: list[str] = option(help="where to start; a sitemap's address will do", positional=True)
    hosts: list[str] | None = option(None, help="also crawl this host and its subdomains; repeatable")
    include: list[str] | None = option(
        None, help="follow only addresses that match this regular expression; repeatable"
    )
    exclude: list[str] | None = option(None, help="never follow addresses that match this one; repeatable")
    depth: int | None = option(None, help="most links from a start page (default: 100)")
    sitemaps: bool = option(True, help="read the sitemaps that robots.txt names (default)")
    order: Literal["bfs", "dfs", "backlinks", "pagerank", "large-site"] = option("bfs", help="default: bfs")
    topic: str | None = option(None, help="words: take the most relevant links first, and drop the irrelevant")
    incremental: bool = option(False, help="ask only for what changed since the last crawl, and report it")
    revisit: Revisit = option("uniform", help="which pages --incremental asks for (default: uniform, all of them)")

    def __post_init__(self) -> None:
        try:
            self._hosts = {host_of(parse_url(url)).removeprefix("www.") for url in self.urls}
            self._include, self._exclude = (
                [re.compile(one) for one in some or ()] for some in (self.include, self.exclude)
            )
        except PermanentError as error:
            raise InputError(f"{error}. Write it in full, from https:// on.") from None
        except re.error as error:
            raise InputError(f"{error.pattern!r} is not a regular expression: {error}.") from None
        self._topic = None if self.topic is None else Topic(self.topic)
        self._deepest = 100 if self.depth is None else self.depth
        if self._topic is not None and (not self._topic or self.order != "bfs"):
            raise InputError("--topic needs some words, and sets the order itself, so it does not go with --order.")
        if self._deepest < 0 or (self.revisit != "uniform" and not self.incremental):
            raise InputError("--depth must be 0 or more." if self._deepest < 0 else "--revisit needs --incremental.")

    def guide(self, run: "Run") -> Guide:
        from scrapers.web.steering import Steering

        return Steering(self, run)

    def start(self) -> Iterator[Request]:
        return (Request(url, _RENDER, context={"depth": 0}, priority=1e9) for url in self.urls)

    def refusal(self, page: Page) -> str | None:
        return challenge(page) if 0 < len(page.text) < 50_000 else None

    def is_in_scope(self, url: str) -> bool:
        with suppress(PermanentError):
            host = canonical_and_host(url)[1]
            is_home = host.removeprefix("www.") in self._hosts
            return (is_home or any(f".{host}".endswith(f".{other}") for other in self.hosts or ())) and not any(
                pattern.search(url) for pattern in self._exclude
            )
        return False

    def parse(self, page: Page) -> Iterator[Found]:
        context = page.request.context if page.request else {}
        depth, known = context.get("depth", 0), context.get("known")
        if (sitemap := content.sitemap_addresses(page)) or context.get("is_sitemap"):
            is_index, addresses = sitemap or (False, [])
            if is_index:
                yield from (self.sitemap(address) for address in addresses if self.is_in_scope(address))
            else:
                yield from self.requests(dict.fromkeys(addresses, ""), depth + 1, None)
            yield End("")
            return
        if known and page.status == 304:
            row, anchors = known | {"depth": depth}, dict.fromkeys(known["_follow"] or known["links"] or (), "")
        else:
            row, anchors = self._read(page, depth)
        yield self._with_history(row, known, is_resting=context.get("is_resting", False))
        yield from self.requests(anchors, depth + 1, row["relevance"] if depth else None)

    def sitemap(self, url: str) -> Request:
        """The request for a sitemap."""
        priority = -0.5 * (self.order in ("bfs", "large-site"))
        return Request(url, context={"is_sitemap": True}, priority=priority, is_followed=True)

    def requests(self, anchors: dict[str, str], depth: int, relevance: float | None) -> Iterator[Request]:
        """Requests for the links worth following. `relevance` is their page's; None gives each link a chance."""
        for url, anchor in anchors.items() if depth <= self._deepest else ():
            if not self.is_in_scope(url) or _NOT_A_PAGE.search(url.partition("?")[0]):
                continue
            if self._include and not any(pattern.search(url) for pattern in self._include):
                continue
            priority: float = {"dfs": depth, "backlinks": 0, "pagerank": 0.15}.get(self.order, -depth)
            if self._topic:
                priority = 2 * self._topic.score(f"{anchor} {unquote(url.split('/', 3)[-1])}") + (relevance or 0)
                if not priority and relevance is not None:
                    continue
            yield Request(url, _RENDER, context={"depth": depth}, priority=priority, is_followed=depth > 0)

    def _read(self, page: Page, depth: int) -> tuple[dict[str, Any], dict[str, str]]:
        status = page.status or 200
        found: dict[str, None] = {}
        anchors: dict[str, str] = {}
        is_html = status < 300 and "html" in page.headers.get("content-type", "html")
        for address, anchor, may_follow in content.links(page) if is_html else ():
            address = without_anchor(address)
            found[shown(address)] = None
            if may_follow:
                anchors[address] = f"{anchors.get(address, '')} {anchor}"
        title = page.title if is_html else None
        text = content.main_text(page) if is_html else page.text.strip() or None if status < 300 else None
        return {
            "url": without_anchor(page.url),
            "status": status,
            "depth": depth,
            "title": title,
            "text": text,
            "links": list(found),
            "relevance": round(self._topic.score(f"{title or ''} {text or ''}"), 4) if self._topic else None,
            "_etag": page.headers.get("etag"),
            "_modified": page.headers.get("last-modified"),
            "_digest": hashlib.blake2b(repr((status, title, text, list(found))).encode(), digest_size=16).hexdigest(),
            "_follow": None if len(anchors) == len(found) else ["", *map(shown, anchors)],
        }, anchors

    def _with_history(self, row: dict[str, Any], known: dict[str, Any] | None, *, is_resting: bool) -> dict[str, Any]:
        if not self.incremental:
            return row
        if known is None:
            return row | {"change": "new" if row["status"] < 400 else None}
        if is_resting:
            return row | {"change": "resting", "_rested": known["_rested"] + 1}
        change = "unchanged" if row["_digest"] == known["_digest"] else "changed"
        if row["status"] >= 400:  # what the page last said is kept
            row = row | {name: known[name] for name in ("title", "text")}
            change = "gone" if known["status"] < 400 else "unchanged"
        elif known["status"] >= 400:
            change = "new"
        counts = {
            "_checks": known["_checks"] + 1,
            "_changes": known["_changes"] + (change != "unchanged"),
            "_rested": 0,
        }
        return row | counts | {"change": change}


def without_anchor(url: str) -> str:
    """An address without its place in the page. A route such as `#/films` stays."""
    address, _, fragment = url.partition("#")
    return url if is_route(fragment) else address
