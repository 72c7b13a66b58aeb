"""Homes to let (租房)."""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.scraper import End, Found, Record, Total, each
from scrapers.errors import LayoutError
from scrapers.housing.site import MOST_LISTINGS, Listings, city_of, later_pages, own_address, without_links
from scrapers.values.cities import NAMES
from scrapers.values.housing import facts
from scrapers.values.numbers import to_float, to_int

_TITLE = ".content__list--item--title"
_PAGER = ".content__pg[data-totalpage]"
_COMMUNITY_LINK = re.compile(r"/c[0-9]+/?$")
_RENT_TYPE = re.compile("整租|合租|独栋")
_RANGE = re.compile(r"[0-9] ?[-~] ?[0-9]")
_FACTS = ("rooms", "halls", "area_m2", "facing", "floor_level", "total_floors")


class Rental(Record):
    listing_id: str
    city: str | None
    title: str
    district: str | None
    area_name: str | None
    community: str | None
    rent_type: str | None
    rooms: int | None
    halls: int | None
    area_m2: float | None
    facing: str | None
    floor_level: str | None
    total_floors: int | None
    rent_yuan_month: float | None
    tags: list[str]
    url: str | None


class Rent(Listings):
    """Homes to let on Lianjia or Beike."""

    table = "housing_rent"
    record = Rental
    key = ("listing_id", "day")
    section = "zufang"
    cards = "div.content__list--item"
    title_word = "租房"

    @property
    def domain(self) -> str:
        return "zu.ke.com" if self.brand == "beike" else super().domain

    def parse(self, page: Page) -> Iterator[Found]:
        total = to_int(page.html.text(".content__title--hl"))
        if total == 0:
            yield End("the site found no listings")  # any cards below are unrelated recommendations
            return
        cards = [card for card in page.html.all(self.cards) if card.attr("data-ad_code") in (None, "0")]
        if not cards:
            raise LayoutError(f"the page has no listings ({self.cards}) and does not say so")
        base = own_address(page) or page.html.attr("href", ".content__title a[href^=http]") or ""
        city = self.city_on(page, city_of(base) or _city_in_ids(cards))
        yield from each(cards, lambda card: _rental(card, base, city))
        if page.request and page.request.url == self.address:
            yield from _rest_of_list(page, total)


def _city_in_ids(cards: list[Node]) -> str | None:
    """An id opens with its city's code, as in SZ2414."""
    codes = ((card.attr("data-house_code") or "").rstrip("0123456789").lower() for card in cards)
    return next((NAMES[code] for code in codes if code in NAMES), None)


def _rental(card: Node, base: str, city: str | None) -> dict[str, Any]:
    description, rent = card.first(".content__list--item--des"), card.text(".content__list--item-price em")
    if rent is None:
        raise ValueError("rent_yuan_month is missing")
    if description is None:
        raise ValueError("the description, with area_m2 and rooms, is missing")
    link = card.attr("href", f"{_TITLE} a")
    url = urljoin(base, link) if link else ""
    title = card.text(_TITLE)
    rent_type = _RENT_TYPE.match(title or "")
    found = facts(without_links(description))
    return {
        "listing_id": card.attr("data-house_code"),
        "city": city_of(url) or city,
        "title": title,
        **_places(description),
        "rent_type": rent_type[0] if rent_type else None,
        **{name: found[name] for name in _FACTS},
        "rent_yuan_month": None if _RANGE.search(rent) else to_float(rent),
        "tags": card.texts(".content__list--item--bottom i"),
        "url": url if url.startswith("http") else None,
    }


def _places(description: Node) -> dict[str, str | None]:
    links = description.all("a")
    community = next((link for link in links if _COMMUNITY_LINK.search(link.attr("href") or "")), None)
    names = [link.text() for link in links if link is not community] + [None] * 3
    return {"district": names[0], "area_name": names[1], "community": community.text() if community else names[2]}


def _rest_of_list(page: Page, total: int | None) -> Iterator[Found]:
    last = to_int(page.html.attr("data-totalpage", _PAGER))
    if total is not None:
        yield Total(total, cap=MOST_LISTINGS)
    elif last is None:
        raise LayoutError("the pager (.content__pg) does not give the number of pages")
    yield from later_pages(page.link(page.html.attr("data-url", _PAGER)), last or 1)
