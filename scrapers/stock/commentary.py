"""Articles of an Eastmoney commentary column, from the list API's reply or from the list that it draws."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import msgspec

from scrapers.engine import End, Found, Node, Page, Record, Render, Request, Total, each, option
from scrapers.errors import LayoutError
from scrapers.stock.body import body_of
from scrapers.stock.columns import CHOICES, COLUMNS, find_column
from scrapers.stock.site import Eastmoney
from scrapers.values.dates import to_datetime
from scrapers.values.numbers import to_int
from scrapers.values.text import tidy

ROWS = "#newsListContent > li"
LAST_PAGE = 50

_ARTICLE_ID = re.compile(r"[/,](\d{15,})\.html")
_LIST_ADDRESS = re.compile(r"eastmoney\.com/a/c[a-z]+(?:_\d+)?\.html|/getNewsByColumns")
_COLUMN_IN_ADDRESS = re.compile(r"[?&]column=([0-9]+)")
_COLUMN_IN_SCRIPT = re.compile(r"""__ColumnId\s*=\s*["']?([0-9]+)""")
_INSECURE = re.compile(r"^(?:http:)?//(?=[\w.]+\.eastmoney\.com/)")


class Article(Record):
    """One entry of a column."""

    article_id: str
    title: str
    summary: str | None
    source: str | None
    published_at: datetime
    url: str
    column_id: str | None = None
    body: str | None = None
    duplicate_of: str | None = None
    """The id of a stored article that says nearly the same, as syndicated ones do."""


class Commentary(Eastmoney):
    """Headlines and summaries from an Eastmoney commentary column."""

    table = "stock_commentary"
    record = Article
    key = ("article_id",)
    kept = ("source", "column_id", "body")
    copies = ("title", "summary")
    dated = "published_at"

    column: str = option("股市评论", help=f"the column's name or id: {CHOICES}")
    bodies: bool = option(False, help="also fetch each article's text, which takes one request an article")

    def __post_init__(self) -> None:
        self._column = find_column(self.column)

    def scope(self) -> dict[str, object]:
        return {"column_id": str(self._column.id)}

    def start(self) -> Iterator[Request]:
        yield self._request(f"https://{self._column.host}{self._column.path}", number=1, total=None)

    def recognises(self, page: Page) -> bool:
        if _LIST_ADDRESS.search(page.url) or (page.request is not None and page.request.detail):
            return True
        if page.json is not None:
            return '"totle_hits"' in page.text or '"showTime"' in page.text
        marks = "#newsListContent, #pagerNoDiv, script[src*=newslistbefore]"
        return "__PageIndex" in page.text or page.html.first(marks) is not None

    def parse(self, page: Page) -> Iterator[Found]:
        if page.request is not None and page.request.detail:
            yield page.request.context["row"] | {"body": body_of(page)}
            return
        listing = _listing(page)
        total = None if listing is None else to_int(str(listing.get("totle_hits", "")))
        if listing is not None and not listing["list"]:
            if total != 0:
                raise LayoutError("the list API sent no articles for a page that should have some")
            yield End("the list has no articles here")
            return
        articles = list(_drawn_articles(page) if listing is None else each(listing["list"], _from_item))
        yield from self._completed(articles, page)
        if self.has_passed_cutoff(articles):
            yield End(f"the rest is from before {self.cutoff}")
        elif page.request is not None and page.json is None:
            yield from self._turn_page(page, page.request.context, total)

    def _completed(self, articles: list[Found], page: Page) -> Iterator[Found]:
        """Each article with its column, and then the request for its body."""
        column_id = str(self._column.id) if page.request else _named_column(page)
        for article in articles:
            if not isinstance(article, dict):
                yield article
                continue
            yield (row := article | {"column_id": column_id})
            if self.bodies:
                yield Request(article["url"], context={"row": msgspec.to_builtins(row)}, detail=True)

    def _turn_page(self, page: Page, context: dict[str, Any], total: int | None) -> Iterator[Found]:
        # New articles push the list down while it is read. They raise the stated total but are never seen,
        # and old ones repeat, so the first total is the one to reach, and 50 pages hold no fixed number.
        number, total = context.get("number", 1), context.get("total") or total
        if following := page.link(page.html.attr("href", "#pagerNoDiv a.next:not(.unclick)")):
            yield self._request(following, number + 1, total)
        elif number >= LAST_PAGE:
            yield End(f"the site shows only the newest {LAST_PAGE} pages of a column")
        elif total is not None:
            yield Total(total)
        elif page.html.first("#pagerNoDiv .unclick") is None:
            raise LayoutError("the pager (#pagerNoDiv) neither leads to a next page nor says that this is the last")

    def _request(self, url: str, number: int, total: int | None) -> Request:
        # Naming the column keeps out any other list that the page loads from the same API.
        replies = rf"/getNewsByColumns\?(?:.*&)?column={self._column.id}(?:&|$)"
        return Request(url, Render(items=ROWS, replies=replies), context={"number": number, "total": total})


def _listing(page: Page) -> dict[str, Any] | None:
    """The `data` of the list API's reply, which the page either is or loaded."""
    for reply in (page, *page.replies):
        match reply.json:
            case {"code": "1" | 1, "data": {"list": list()}}:
                return dict(reply.json["data"])
    return None


def _named_column(page: Page) -> str | None:
    """The id of the column that a saved page belongs to, if it says so."""
    if named := _COLUMN_IN_ADDRESS.search(page.url) or _COLUMN_IN_SCRIPT.search(page.text):
        return named[1]
    return next((str(column.id) for column in COLUMNS if f"/a/{column.slug}" in page.url), None)


def _from_item(item: dict[str, Any]) -> Found:
    return {
        "article_id": tidy(str(item["code"] or "")),
        "title": tidy(item["title"]),
        "summary": tidy(item.get("summary")),
        "source": tidy(item.get("mediaName")),
        "published_at": to_datetime(item["showTime"]),
        "url": _secure(item.get("uniqueUrl") or f"https://finance.eastmoney.com/a/{item['code']}.html"),
    }


def _drawn_articles(page: Page) -> Iterator[Found]:
    if page.json is not None:
        raise LayoutError(f"the list API's reply holds no list of articles: {page.text[:200]!r}")
    if not (rows := page.html.all(ROWS)):
        hint = "" if page.request else "; scripts draw them, so save it only once they show"
        raise LayoutError(f"the page has no articles ({ROWS}){hint}")
    return each(rows, lambda row: _from_row(row, page))


def _from_row(row: Node, page: Page) -> Found:
    url = page.link(row.attr("href", ".title a")) or ""
    if (found := _ARTICLE_ID.search(url)) is None:
        raise ValueError(f"article_id is missing: {url!r} is not an article's address")
    return {
        "article_id": found[1],
        "title": row.text(".title a"),
        "summary": tidy(row.attr("title", ".info")) or row.text(".info"),  # the visible text is cut short
        "source": None,
        "published_at": _shown_at(row.text(".time"), found[1]),
        "url": _secure(url),
    }


def _shown_at(text: str | None, article_id: str) -> datetime | None:
    """A time with no year takes it from the id, which starts with that day or one shortly before."""
    if text and text[2:3] == "月":
        past_new_year = (article_id[4:6], text[:2]) == ("12", "01")
        text = f"{int(article_id[:4]) + past_new_year}年{text}"
    return to_datetime(text)


def _secure(url: str) -> str:
    """The API links with http and the page with https; an article has one address."""
    return _INSECURE.sub("https://", url)
