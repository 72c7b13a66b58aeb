"""What Douban's scrapers share: its addresses, its pace and its ways of saying no."""

import re
from collections.abc import Iterable
from urllib.parse import urlsplit

from scrapers.engine.page import Page
from scrapers.engine.scraper import Scraper
from scrapers.values.text import tidy

MOVIES = "https://movie.douban.com"

_SUBJECT = re.compile(r"/subject/(\d+)")


class DoubanScraper(Scraper):
    """Base of the Douban scrapers."""

    delay = 8  # more than about ten requests a minute is reported to get an address banned

    def refusal(self, page: Page) -> str | None:
        return _refusing_address(page.url) or _refusing_body(page) or _refusing_status(page.status)


def _refusing_address(url: str) -> str | None:
    address = urlsplit(url)
    if address.hostname == "sec.douban.com":
        return "a security check"
    if address.hostname == "accounts.douban.com" or address.path.startswith("/accounts/login"):
        return "a login wall"
    return "a robot check" if address.path.startswith("/misc/sorry") else None


def _refusing_body(page: Page) -> str | None:
    if page.json is not None:
        refused = isinstance(page.json, dict) and page.json.get("r") == 1 and "msg" in page.json
        return f"a refusal ({page.json['msg']})" if refused else None
    if page.html.first("form#sec [name=tok], form#sec [name=cha]"):
        return "a challenge"
    if page.html.first("#wrapper #content"):
        return None  # an ordinary page, whose comments may quote the signs below
    visible = page.html.text("body")
    if page.title == "豆瓣 - 登录跳转页" or "有异常请求从你的 IP 发出" in (visible or ""):
        return "a login wall"
    if visible is None and "sec.douban.com" in page.text:
        return "a redirect to a security check"
    return None


def _refusing_status(status: int | None) -> str | None:
    return "a refusal of this user agent (status 418)" if status == 418 else None


def subject(address: str | None) -> dict[str, str | None]:
    """The `subject_id` and the plain `url` of the film that an address points to."""
    found = _SUBJECT.search(address or "")
    return {"subject_id": found and found[1], "url": found and f"{MOVIES}/subject/{found[1]}/"}


def names(texts: Iterable[str] | None) -> list[str] | None:
    """The tidied texts that are not blank, or None if there are none."""
    if isinstance(texts, str):
        raise TypeError(f"expected a list of names, not {texts!r}")
    return [name for text in texts or () if (name := tidy(text))] or None
