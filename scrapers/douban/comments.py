"""A film's short comments: static pages of twenty, the most useful first. Their authors are never read."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar
from urllib.parse import parse_qsl, urlsplit

from scrapers.douban.site import MOVIES, DoubanScraper
from scrapers.douban.subjects import id_of, part_of, require_id
from scrapers.engine.dated import Dated
from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import End, Found, Record, Total, each, option
from scrapers.errors import InputError, LayoutError
from scrapers.values.dates import to_datetime
from scrapers.values.numbers import to_int

_LIST = ":is(#comments, #comments-section, #hot-comments)"  # the last two are on the film's own page
_NO_COMMENTS = re.compile(r"还没有人写过短评|暂无短评")
_STARS = re.compile(r"allstar([1-5])0")
_PAGE_SIZE = 20
_LOWEST_CAP = 200  # the cap is reported only as a few hundred, so a list that ends sooner owes its total


class Comment(Record):
    comment_id: str
    subject_id: str
    stars: int | None
    useful_votes: int
    time: str
    """Beijing time, as the site writes it: 2006-03-22 12:38:09."""
    text: str


class Comments(DoubanScraper, Dated):
    """The short comments on one film or series."""

    table = "douban_comments"
    record = Comment
    key = ("comment_id",)
    dated = "time"
    example: ClassVar[dict[str, object]] = {"id": "1292052"}

    id: str | None = option(None, help="An id such as 1292052, or the film's address.", positional=True)

    def __post_init__(self) -> None:
        if self.id is not None:
            self.id = require_id(self.id)

    def scope(self) -> dict[str, object]:
        if self.id is None:
            raise InputError("--since last needs the film's id, as in: shisui douban comments 1292052 --since last")
        return {"subject_id": self.id}

    def start(self) -> list[Request]:
        if self.id is None:
            raise InputError("Name a film by its id or address, as in: shisui douban comments 1292052")
        return [Request(f"{MOVIES}/subject/{self.id}/comments?start=0&limit={_PAGE_SIZE}&sort=new_score&status=P")]

    def recognises(self, page: Page) -> bool:
        return part_of(page) in ("comments", "main")

    def parse(self, page: Page) -> Iterator[Found]:
        items = [item for item in page.html.all(f"{_LIST} .comment-item") if not _is_notice(item)]
        if not items and not any(map(_is_notice, page.html.all(_LIST))):
            raise LayoutError("the page lists no comments, and does not say that there are none")
        subject = {"subject_id": id_of(page) or self.id}
        # An odd item is set aside with its source, so its markup, which names the author, is left behind first.
        yield from each(map(_texts, items), lambda texts: subject | _comment(texts))
        if page.request:
            yield from _onward(page, len(items))
        elif not items:
            yield End("there are no more comments")


def _is_notice(node: Node) -> bool:
    """Whether this says that there are no comments, and is not a comment with the same words."""
    is_comment = node.attr("data-cid") or node.first("[data-cid], .comment, a[href*='/people/']")
    return not is_comment and bool(_NO_COMMENTS.search(node.text() or ""))


def _texts(item: Node) -> dict[str, str | None]:
    return {
        "comment_id": item.attr("data-cid"),
        "stars": item.attr("class", "[class*=allstar]"),
        "useful_votes": item.text(".votes"),
        "time": item.attr("title", ".comment-time") or item.text(".comment-time"),
        # A film's own page cuts a long comment short, and hides the whole of it alongside.
        "text": item.text("p .full") or item.text(".short") or item.text(".comment > p"),
    }


def _comment(texts: dict[str, str | None]) -> dict[str, Any]:
    stars, time = _STARS.search(texts["stars"] or ""), to_datetime(texts["time"])
    return texts | {
        "stars": int(stars[1]) if stars else None,
        "useful_votes": to_int(texts["useful_votes"]),
        "time": time and f"{time:%Y-%m-%d %H:%M:%S}",
    }


def _onward(page: Page, count: int) -> Iterator[Found]:
    """The next page, or why there is none. The order is not by time, so old comments are no reason to stop."""
    links = (link for link in page.html.all("#paginator a[href]") if "后页" in (link.text() or ""))
    following = page.html.first("#paginator a.next[href]") or next(links, None)
    if count and following and (url := page.link(following.attr("href"))):
        yield Request(url)
        return
    start = int(dict(parse_qsl(urlsplit(page.url).query)).get("start", 0))
    total = to_int(page.html.text(".CommentTabs .is-active"))
    is_whole = total is not None and start + count >= total
    if count >= _PAGE_SIZE and not is_whole and not page.html.first("#paginator"):
        raise LayoutError("the link to the next page is missing: nothing matches '#paginator'")
    if not is_whole and start + (_PAGE_SIZE if count else 0) >= _LOWEST_CAP:
        listed = f" of {total:,}" if total else ""
        yield End(f"Douban serves only the first {start + count:,}{listed} comments")
        return
    if total:
        yield Total(total)
    yield End("there are no more comments")
