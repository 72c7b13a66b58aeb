"""Second-hand homes for sale (二手房)."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.scraper import End, Found, Record, Total, each
from scrapers.errors import LayoutError
from scrapers.housing.site import MOST_LISTINGS, Listings, city_of, later_pages, without_links
from scrapers.values.housing import FOLLOWERS, facts
from scrapers.values.numbers import to_float, to_int

_LISTING_ID = re.compile(r"/ershoufang/([0-9]+)\.html")
_FOLLOWERS = re.compile(FOLLOWERS)
_COMMUNITY = "[href*='/xiaoqu/'], [data-el=region], .no_resblock_a"
_NO_RESULTS = "div.m-noresult"
_PAGER = ".house-lst-page-box[page-data]"


class Listing(Record):
    listing_id: str
    city: str | None
    title: str
    community: str | None
    area_name: str | None
    rooms: int | None
    halls: int | None
    area_m2: float
    facing: str | None
    decoration: str | None
    floor_level: str | None
    total_floors: int | None
    year_built: int | None
    building_type: str | None
    villa_type: str | None
    has_lift: bool | None
    is_parking: bool
    total_price_wan: float
    unit_price_yuan_m2: float | None
    followers: int | None
    tags: list[str]
    url: str


class Sale(Listings):
    """Second-hand homes for sale on Lianjia or Beike."""

    table = "housing_sale"
    record = Listing
    key = ("listing_id", "day")
    kept = ("area_name", "decoration", "building_type")  # Beike's cards leave them out
    section = "ershoufang"
    cards = "ul.sellListContent > li.clear:not([class*=daoliu])"  # daoliu marks an advert
    title_word = "二手房"

    def parse(self, page: Page) -> Iterator[Found]:
        if page.html.first(_NO_RESULTS) or page.html.text("h2.total span") == "0":
            yield End("the site found no listings")  # any cards below are unrelated recommendations
            return
        cards = page.html.all(self.cards)
        if not cards:
            raise LayoutError("the page has no listings (ul.sellListContent > li.clear) and does not say so")
        city = self.city_on(page)
        yield from each(cards, lambda card: _listing(card, page, city))
        if page.request and page.request.url == self.address:
            yield from _rest_of_list(page)


def _listing(card: Node, page: Page, city: str | None) -> dict[str, Any]:
    url = page.link(card.attr("href", ".title > a")) or ""
    listing_id = _LISTING_ID.search(url)
    if listing_id is None:
        raise ValueError("listing_id is missing: the title does not link to a listing")
    followers = _FOLLOWERS.search(card.text(".followInfo") or "")
    return {
        "listing_id": listing_id[1],
        "city": city_of(url) or city,
        "title": card.text(".title > a"),
        "community": card.text(f":is(.houseInfo, .positionInfo) a:is({_COMMUNITY})"),
        "area_name": card.text(f".positionInfo a:not({_COMMUNITY})"),
        **facts(" | ".join(map(without_links, card.all(".houseInfo, .positionInfo")))),
        "total_price_wan": to_float(card.text(".totalPrice span")),
        "unit_price_yuan_m2": to_float(card.text(".unitPrice span")),
        "followers": to_int(followers[1]) if followers else None,
        "tags": card.texts(".tag > span"),
        "url": url,
    }


def _rest_of_list(page: Page) -> Iterator[Found]:
    # Where the heading is absent, a hidden box holds the city, the total and the page's ids.
    hidden = page.html.texts("div[style^='display:'][style*=none] > p:nth-child(2):nth-last-child(2)")
    total = to_int(page.html.text("h2.total span") or next(filter(str.isdecimal, hidden), None))
    if total is not None:
        yield Total(total, cap=MOST_LISTINGS)
        if not page.html.first(_PAGER):
            return
    try:
        last = int(json.loads(page.html.attr("page-data", _PAGER) or "")["totalPage"])
    except (ValueError, LookupError, TypeError):
        raise LayoutError("the pager (.house-lst-page-box) does not give the number of pages") from None
    yield from later_pages(page.link(page.html.attr("page-url", _PAGER)), last)
