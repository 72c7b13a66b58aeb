"""股吧: the posts of a board. They come from the page's JSON, because its table has no year and a 12-hour clock."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any, ClassVar

from scrapers.engine import End, Found, Page, Record, Request, each, option
from scrapers.errors import InputError, LayoutError
from scrapers.stock.site import Eastmoney
from scrapers.values.dates import to_datetime
from scrapers.values.numbers import to_int

HOST = "guba.eastmoney.com"
PAGE_SIZE = 80
DEFAULT_PAGES = 10
CAIFUHAO_ARTICLE = 20

_EMBEDDED = re.compile(r"\barticle_list\s*=\s*(?=\{)")
_BOARD_IN_ADDRESS = re.compile(r"guba\.eastmoney\.com/list,([a-z0-9]+)", re.I)
_BOARD = re.compile(r"[0-9]{6}|[a-z][a-z0-9]{1,29}")
_SHARE_WITH_MARKET = re.compile(r"(?:sh(?=6)|sz(?=00|30))?([0-9]{6})(?:\.(?:sh|sz|bj))?")
_POST_FIELD = re.compile(r'"(?:post_publish_time|post_click_count|bar_code)"')


class Post(Record):
    """A post as one board listed it on one day. Its author is left out."""

    post_id: str
    list_board_code: str
    post_board_code: str | None
    stock_code: str | None
    title: str | None
    published_at: datetime
    last_activity_at: datetime | None
    read_count: int | None
    comment_count: int | None
    forward_count: int | None
    post_type: int | None
    pinned: bool
    url: str


class Forum(Eastmoney):
    """The newest posts of a stock's board on 股吧."""

    table = "stock_forum"
    record = Post
    key = ("list_board_code", "post_id", "day")
    dated = "published_at"
    example: ClassVar[dict[str, object]] = {"code": "600519"}

    code: str = option("", help="the stock's code, such as 600519, or the code in a board's address", positional=True)
    pages: int | None = option(
        None, help=f"most pages of {PAGE_SIZE} posts; default: {DEFAULT_PAGES}, or as many as --since needs"
    )

    def __post_init__(self) -> None:
        code = str(self.code).strip().lower()
        self.code = share[1] if (share := _SHARE_WITH_MARKET.fullmatch(code)) else code
        if self.code and not _BOARD.fullmatch(self.code):
            raise InputError(f"{code!r} is not a board. Give a six-digit stock code such as 600519, or zssh000001.")
        if self.pages is not None and self.pages < 1:
            raise InputError(f"--pages must be 1 or more, not {self.pages}.")

    def scope(self) -> dict[str, object]:
        return {"list_board_code": self.code} if self.code else {}

    def start(self) -> Iterator[Request]:
        if not self.code:
            raise InputError("Give a stock's code, as in `shisui stock forum 600519`, or saved pages with --from.")
        yield self._request(1)

    def refusal(self, page: Page) -> str | None:
        asked, sent = self._asked_board(page), str(_listing(page).get("bar_code") or "").lower()
        if asked and not asked.endswith(sent):  # a board's own code may lack its market's prefix
            return f"another board ({sent}) in place of {asked}"
        return super().refusal(page)

    def recognises(self, page: Page) -> bool:
        if _BOARD_IN_ADDRESS.search(page.url) or _POST_FIELD.search(page.text):
            return True
        return page.json is None and bool(
            re.search("股吧_.*东方财富", page.title or "") or page.html.first("script[src*=fd_guba_web], div.articleh")
        )

    def parse(self, page: Page) -> Iterator[Found]:
        listing = _listing(page)
        if not isinstance(posts := listing.get("re"), list):
            raise LayoutError("the page has no list of posts (article_list.re)")
        count = to_int(str(listing.get("count")))
        if not posts:
            if count != 0 or str(listing.get("rc", 1)) != "1":
                raise LayoutError("the list has no posts, and does not say that the board is empty")
            yield End("the board has no posts")
            return
        if not (board := self._asked_board(page) or str(listing.get("bar_code") or "").lower()):
            raise LayoutError("the list does not name its board (bar_code); give its code as an argument")
        rows = list(each(posts, lambda post: _post(post, board)))
        yield from rows
        if page.request is not None:
            yield self._after(page.request.context["number"], count, rows)

    def _after(self, number: int, count: int | None, rows: list[Found]) -> Request | End:
        if self.has_passed_cutoff(rows):
            return End(f"the rest is from before {self.cutoff}")
        if count is not None and number * PAGE_SIZE >= count:
            return End("the board has no older posts")
        if number == (self.pages or (None if self.cutoff else DEFAULT_PAGES)):
            return End(f"page {number} is the last that was asked for; --pages reads further back")
        return self._request(number + 1)

    def _request(self, number: int) -> Request:
        # "f" orders by posting time. In the usual order, by latest reply, posts jump between pages.
        suffix = f"_{number}" if number > 1 else ""
        return Request(f"https://{HOST}/list,{self.code},f{suffix}.html", context={"number": number})

    def _asked_board(self, page: Page) -> str:
        return self.code or (named[1].lower() if (named := _BOARD_IN_ADDRESS.search(page.url)) else "")


def _listing(page: Page) -> dict[str, Any]:
    """The object `article_list`, which the page either is or embeds. Empty if there is none."""
    if page.json is not None:
        return page.json if isinstance(page.json, dict) else {}
    for start in _EMBEDDED.finditer(page.text):
        try:
            _, end = json.JSONDecoder(strict=False).raw_decode(page.text, start.end())
        except ValueError:
            continue
        # Read as a page of its own, which mends the half emoji of a title that was cut short.
        if listing := Page("", page.text[start.end() : end]).json:
            return dict(listing)
    return {}


def _post(post: dict[str, Any], list_board: str) -> Found:
    for author_field in [name for name in post if "user" in name]:
        del post[author_field]  # a post that is set aside is stored as it stands
    home = post.get("post_guba") or {}  # promoted posts have this shape
    board = post.get("stockbar_code") or home.get("stockbar_code") or home.get("stockbar_inner_code") or None
    post_id, kind = str(post["post_id"] or ""), to_int(str(post.get("post_type")))
    if kind == CAIFUHAO_ARTICLE and post.get("post_source_id"):
        url = f"https://caifuhao.eastmoney.com/news/{post['post_source_id']}"
    else:
        url = f"https://{HOST}/news,{board or list_board},{post_id}.html"
    return {
        "post_id": post_id,
        "list_board_code": list_board,
        "post_board_code": board,
        "stock_code": board if re.fullmatch("[0-9]{6}", board or "") else None,
        "title": (post["post_title"] or "").strip() or None,
        "published_at": to_datetime(post["post_publish_time"]),
        "last_activity_at": to_datetime(post.get("post_last_time")),
        "read_count": to_int(str(post.get("post_click_count"))),
        "comment_count": to_int(str(post.get("post_comment_count"))),
        "forward_count": to_int(str(post.get("post_forward_count"))),
        "post_type": kind,
        "pinned": bool(to_int(str(post.get("post_top_status")))),
        "url": url,
    }
