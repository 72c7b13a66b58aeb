"""The Top 250: ten static pages of 25 films."""

import re
from collections.abc import Iterator
from typing import Any

from scrapers.douban.site import MOVIES, DoubanScraper, names, subject
from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import Found, Record, Total, each
from scrapers.errors import LayoutError
from scrapers.values.numbers import to_float, to_int
from scrapers.values.text import tidy

_ITEMS = "ol.grid_view div.item"
_YEAR = re.compile(r"\d{4}")
# The directors end at a no-break space, which the site may cut in mid-entity: "&nb...".
_DIRECTORS = re.compile(r"导演:(.*?)(?:\xa0|&\w*\.\.\.|主演|$)")
_CHINESE_NAME = re.compile(r".*[\u4e00-\u9fff]\S*")


class RankedFilm(Record):
    rank: int
    subject_id: str
    title: str
    original_title: str | None
    year: int | None
    countries: list[str] | None
    genres: list[str] | None
    directors: list[str] | None
    rating: float
    votes: int
    quote: str | None
    url: str


class Top250(DoubanScraper):
    """Douban's 250 best-rated films."""

    table = "douban_top250"
    record = RankedFilm
    key = ("subject_id", "day")

    def start(self) -> Iterator[Request]:
        yield Request(f"{MOVIES}/top250?start=0&filter=")

    def recognises(self, page: Page) -> bool:
        is_named = page.url.startswith(f"{MOVIES}/top250") or "豆瓣电影 Top 250" in (page.title or "")
        return is_named or page.html.first(f"{_ITEMS} .rating_num") is not None

    def parse(self, page: Page) -> Iterator[Found]:
        items = page.html.all(_ITEMS)
        if not items:
            raise LayoutError(f"the page lists no films: nothing matches '{_ITEMS}'")
        yield from each(items, _film)
        is_first = page.html.text(".paginator .thispage") == "1"
        if is_first and (total := to_int(page.html.text(".paginator .count"))):
            yield Total(total)
        if page.request and (following := page.link(page.html.attr("href", ".paginator .next a"))):
            yield Request(following)


def _film(item: Node) -> dict[str, Any]:
    title, original_title, *_ = *item.texts(".hd span.title"), None, None
    paragraph = item.first(".bd > p:not(.quote)")
    crew, _break, facts = (paragraph.raw_text(line_break="\0") if paragraph else "").partition("\0")
    # Only the no-break spaces tell these slashes from those between several years.
    years, countries, genres, *_ = *facts.split("\xa0/\xa0"), "", ""
    year = _YEAR.search(years)
    return {
        "rank": to_int(item.text(".pic em")),
        **subject(item.attr("href", ".hd a[href]")),
        "title": title,
        "original_title": original_title and tidy(original_title.removeprefix("/")),
        "year": int(year[0]) if year else None,
        "countries": names(countries.split()),
        "genres": names(genres.split()),
        "directors": names(_directors(crew.strip())),
        "rating": to_float(item.text(".rating_num")),
        "votes": to_int(next((text for text in item.texts(".bd > div span") if text.endswith("人评价")), None)),
        "quote": item.text("p.quote"),
    }


def _directors(crew: str) -> Iterator[str]:
    """Each director's Chinese name, or only name. One that the site cut short is left out."""
    found = _DIRECTORS.match(crew)
    for person in found[1].split("/") if found else ():
        chinese = _CHINESE_NAME.match(person)
        name = chinese[0] if chinese else person
        if not name.endswith("..."):
            yield name
