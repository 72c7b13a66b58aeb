"""What Lianjia and Beike share: addresses, options and ways of saying no."""

import re
from typing import ClassVar

from scrapers.engine.page import Page
from scrapers.engine.scraper import Scraper, option
from scrapers.errors import InputError
from scrapers.values.cities import NAMES, city_code

DOMAINS = {"lianjia": "lianjia.com", "beike": "ke.com"}

_CITY_HOST = re.compile(r"(?:https?:)?//([a-z]+)\.(?:lianjia|ke)\.com/")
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


class Listings(Scraper):
    """A city's list of homes on either brand."""

    section: ClassVar[str]
    """The first part of the list's path."""
    cards: ClassVar[str]
    """Selector of the listings."""

    city: str = option("bj", help="The city, as hz or 杭州.")
    brand: str = option("lianjia", help="lianjia or beike.")
    place: str | None = option(None, help="A district or business area as its address spells it, such as chaoyang.")

    def __post_init__(self) -> None:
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
        return f"https://{self.city}.{DOMAINS[self.brand]}/{self.section}/{place}"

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
