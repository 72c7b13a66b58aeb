"""Which film an argument or a page stands for. Douban calls a film or a series a subject."""

import re

from scrapers.engine.page import Page
from scrapers.errors import InputError

_ADDRESS = re.compile(
    r"(?:https?://)?(?:movie\.douban\.com|(?:m|www)\.douban\.com/(?:doubanapp/dispatch(?:\?uri=)?/)?movie)"
    r"(?:/subject)?/(?P<id>[0-9]{1,12})(?:/(?P<part>[^?#]*?)/?)?(?:[?#].*)?"
)


def require_id(argument: str) -> str:
    """The subject id in what the user typed: the id itself, or an address."""
    text = str(argument).strip()
    if re.fullmatch(r"[0-9]{1,12}", text):
        return text
    if address := _ADDRESS.fullmatch(text):
        return address["id"]
    raise InputError(
        f"{argument!r} is not a Douban film. Give its id, such as 1292052, "
        "or its address, such as https://movie.douban.com/subject/1292052/."
    )


def id_of(page: Page) -> str | None:
    """The subject that a page is about."""
    address = _ADDRESS.fullmatch(_own_address(page) or "")
    return address and address["id"]


def part_of(page: Page) -> str | None:
    """Which of a subject's pages this is, even after a redesign: "main", "comments", "photos" and so on."""
    if own := _own_address(page):
        address = _ADDRESS.fullmatch(own)
        return address and (address["part"] or "main")
    title = page.title or ""
    if title.endswith("(豆瓣)") and "制片国家" in page.text:
        return "main"
    return "comments" if title.endswith("短评") and "douban.com" in page.text else None


def _own_address(page: Page) -> str | None:
    """A saved file often has no address, but Douban's pages name their own."""
    mobile = (page.html.attr("content", "meta[name=mobile-agent]") or "").partition("url=")[2]
    addresses = (page.url, page.html.attr("content", 'meta[property="og:url"]'), mobile)
    return next((address for address in addresses if address and "douban.com/" in address), None)
