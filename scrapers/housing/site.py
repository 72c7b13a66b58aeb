"""What Lianjia and Beike share: addresses, options, paging and ways of saying no."""

import re
from collections.abc import Iterator
from typing import ClassVar

from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import Scraper, option
from scrapers.errors import InputError, LayoutError
from scrapers.values.cities import NAMES, city_code, city_name

DOMAINS = {"lianjia": "lianjia.com", "beike": "ke.com"}
MOST_PAGES = 100
MOST_LISTINGS = 30 * MOST_PAGES

_CITY_HOST = re.compile(r"(?:https?:)?//([a-z]+)\.(?:zu\.)?(?:lianjia|ke)\.com/")
_DETAIL_PARTS = ".introContent, .houseRecord, .content__aside--title, .content__article__info"
_TITLE_KINDS = re.compile("二手房|租房|成交|小区|新房|楼盘")
_PLACE = re.compile(r"[a-z0-9]+(?:/[a-z0-9]+)?")
_WALL_ADDRESSES = {
    "a ban": re.compile(r"https?://hip\.(?:lianjia|ke)\.com/forbidden"),
    "a captcha": re.compile(r"https?://(?:hip|captcha)\.(?:lianjia|ke)\.com\b"),
    "a login wall": re.compile(r"https?://clogin\.(?:lianjia|ke)\.com\b"),
}


def city_of(url: str) -> str | None:
    """The name of the city that an address belongs to, or its code if the name is not known."""
    host = _CITY_HOST.match(url)
    return NAMES.get(host[1], host[1]) if host and host[1] not in ("www", "m") else None


def own_address(page: Page) -> str:
    """Where a page came from, as far as it is known."""
    return page.url or page.html.attr("href", "link[rel=canonical]") or ""


def without_links(line: Node) -> str:
    """Links hold names, and a name such as 2008年家园 or 塔楼小区 would pass for a fact."""
    return "".join(" | " if node.tag == "a" else node.text() for node in line.raw.iter(include_text=True))


def later_pages(template: str | None, last: int) -> Iterator[Request]:
    """Every page after the first. Script draws the pager's links from such a template."""
    for number in range(2, min(last, MOST_PAGES) + 1):
        if template is None or "{page}" not in template:
            raise LayoutError("the pager does not give the address of the next page")
        yield Request(template.replace("{page}", str(number)))


class Listings(Scraper):
    """A city's list of homes on either brand."""

    section: ClassVar[str]
    """The first part of the list's path."""
    cards: ClassVar[str]
    """Selector of the listings."""
    title_word: ClassVar[str]
    """What the list's title calls it."""

    city: str | None = option(None, help="The city, as hz or 杭州 (default: bj, or the one that a saved page names).")
    brand: str = option("lianjia", help="lianjia or beike.")
    place: str | None = option(None, help="A district or business area as its address spells it, such as chaoyang.")

    def __post_init__(self) -> None:
        if self.city is not None:
            self.city = city_code(self.city)
        if self.brand not in DOMAINS:
            raise InputError(f"Unknown brand {self.brand!r}. Choose {' or '.join(DOMAINS)}.")
        if self.place is not None:
            self.place = self.place.strip("/ ").lower()
            if not _PLACE.fullmatch(self.place):
                raise InputError(
                    f"{self.place!r} is not a place as the site spells it. Open the place in a browser and copy the "
                    f"word after /{self.section}/ in its address, such as chaoyang."
                )

    @property
    def address(self) -> str:
        """The list's first page."""
        place = f"{self.place}/" if self.place else ""
        return f"https://{self.city or 'bj'}.{self.domain}/{self.section}/{place}"

    @property
    def domain(self) -> str:
        """What follows the city in the list's host."""
        return DOMAINS[self.brand]

    def start(self) -> Iterator[Request]:
        yield Request(self.address)

    def city_on(self, page: Page, hint: str | None = None) -> str | None:
        """The city by the page's own signs, then by `hint`, then by --city. The default city is no evidence."""
        location = re.search("city=([^;]+?)市?(?:;|$)", page.html.attr("content", "meta[name=location]") or "")
        named = city_of(own_address(page)) or (location[1] if location else hint)
        return named or (city_name(self.city) if self.city else None)

    def recognises(self, page: Page) -> bool:
        address = own_address(page)
        if _CITY_HOST.match(address):
            return bool(re.search(rf"\.com/{self.section}(?:$|[?#]|/(?!\w+\.html))", address))
        if page.html.first(self.cards):
            return True
        if page.html.first(_DETAIL_PARTS) or not re.search("链家|贝壳", page.text):
            return False
        # A front page's title names several kinds, and a sold list's says 二手房成交.
        return set(_TITLE_KINDS.findall(page.title or "")) == {self.title_word}

    def refusal(self, page: Page) -> str | None:
        for wall, address in _WALL_ADDRESSES.items():
            if address.match(page.url):
                return wall
        if page.status == 418:
            return "a block (HTTP 418)"
        if page.html.first(self.cards):  # healthy pages mention logins and captchas too
            return None
        if page.title == "CAPTCHA" or page.html.first("img[alt=CAPTCHA]"):
            return "a captcha"
        if page.title == "登录" or page.html.first("meta[name=ke-passport][content=LOGIN]"):
            return "a login wall"
        if page.title == "访问已被拦截":
            return "a ban"
        return "a block for unusual traffic" if "流量异常" in (page.html.text() or "") else None

    def advice(self, url: str) -> str:
        wanted = url if url.startswith(self.address) else self.address
        command = f"shisui {self.table.replace('_', ' ')}"
        return (
            f"Lianjia and Beike reportedly forbid crawling. Open {wanted} in your own browser, save each page that "
            f"you want into a folder (Ctrl+S), and run `{command} --from FOLDER`. For a source that permits crawling, "
            "`shisui housing index` reads the official 70-city index (price changes, not prices)."
        )
