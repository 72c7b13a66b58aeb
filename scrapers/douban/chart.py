"""A genre's ranking: drawn by script, twenty more films at each scroll.

robots.txt allows the page but not the `/j/` addresses of its data, so the replies are read as the page loads them.
"""

import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from scrapers.douban.genres import GENRES, find_genre, require_genre
from scrapers.douban.site import MOVIES, DoubanScraper, names, subject
from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Render, Request
from scrapers.engine.scraper import End, Found, Record, Total, each, option
from scrapers.errors import InputError, LayoutError
from scrapers.values.numbers import to_float, to_int
from scrapers.values.text import tidy

_ITEMS = ".movie-list-panel.pictext .movie-list-item"
_RENDER = Render(items=_ITEMS, replies=r"/j/chart/top_list(?:_count)?\?", scroll=True)
_HEADING = "分类排行榜"
_BAND = re.compile(r"([0-9]{1,3}):([0-9]{1,2})")
# Films also carry these labels, which have no ranking of their own.
_LABELS = {*GENRES, "戏曲", "舞台艺术", "真人秀", "脱口秀", "鬼怪", "荒诞", "惊栗", "悬念"}


class ChartFilm(Record):
    genre: str
    band: str | None
    rank: int
    subject_id: str
    title: str
    rating: float
    votes: int
    release_date: str | None
    """A date or only a year, and often that of a much later release."""
    countries: list[str] | None
    genres: list[str] | None
    actors: list[str] | None
    url: str


class Chart(DoubanScraper):
    """The best films of one genre."""

    table = "douban_chart"
    record = ChartFilm
    key = ("genre", "subject_id", "day")
    kept = ("band",)

    genre: str | None = option(None, help="A genre's name or type number, such as 喜剧 or 24. Default: 剧情.")
    band: str = option("100:90", help="Percentile band within the genre, HIGH:LOW. 100:90 is the best tenth.")

    def __post_init__(self) -> None:
        if self.genre is not None:
            self.genre = require_genre(str(self.genre))
        band = _BAND.fullmatch(str(self.band))
        if not band or not 100 >= int(band[1]) > int(band[2]):
            raise InputError(
                f"{self.band!r} is not a percentile band. Give --band HIGH:LOW, between 100 and 0: "
                "100:90 is the best tenth of the genre and 90:80 the next."
            )

    def start(self) -> Iterator[Request]:
        genre = self.genre or "剧情"
        query = {"type_name": genre, "type": GENRES[genre], "interval_id": self.band, "action": ""}
        yield Request(f"{MOVIES}/typerank?{urlencode(query, safe=':')}", render=_RENDER)

    def recognises(self, page: Page) -> bool:
        if page.json is None:
            is_named = page.url.startswith(f"{MOVIES}/typerank") or _HEADING in (page.title or "")
            return is_named or bool(page.html.first(".movie-list-panel, .movie-list-item"))
        if not isinstance(page.json, list):
            return False
        if page.url:
            return urlsplit(page.url).path == "/j/chart/top_list" or any(map(_is_entry, page.json))
        return not page.json or any(map(_is_entry, page.json))

    def parse(self, page: Page) -> Iterator[Found]:
        if page.json is not None:
            yield from self._reply(page, page)
        elif page.replies:
            for reply in page.replies:
                yield from self._reply(reply, page)
        elif page.step == 0:
            yield from self._drawn(page)

    def _reply(self, reply: Page, page: Page) -> Iterator[Found]:
        if isinstance(reply.json, dict) and isinstance(reply.json.get("total"), int):
            yield Total(reply.json["total"])
        elif not isinstance(reply.json, list):
            raise LayoutError("the ranking's data is neither a list of films nor their count")
        elif reply.json:
            ranking = self._ranking(reply if reply.url else page)
            yield from each(reply.json, lambda entry: ranking | _from_entry(entry))
        elif page.step == 0:
            yield End("the ranking has no more films")

    def _drawn(self, page: Page) -> Iterator[Found]:
        if page.request:
            raise LayoutError("the ranking page loaded no data from /j/chart/top_list")
        # The second panel may repeat the first.
        items = page.html.all(_ITEMS) or page.html.all(".movie-list-item")
        if not items:
            raise LayoutError(
                "the saved ranking lists no films, because a script draws them: scroll to the end, "
                'then save the page as "Webpage, Complete", not "HTML Only"'
            )
        ranking = self._ranking(page)
        yield from each(items, lambda item: ranking | _from_item(item))

    def _ranking(self, page: Page) -> dict[str, Any]:
        """Which list this is. The address counts first, because the heading only repeats its `type_name`."""
        query = dict(parse_qsl(urlsplit(page.url).query))
        genre = find_genre(query.get("type", ""))
        if genre is None and page.json is None:
            heading = page.html.text("#content h1") or page.title or ""
            genre = find_genre(heading.partition(_HEADING)[2].strip(" -"))
        return {"genre": genre or self.genre or "unknown", "band": query.get("interval_id")}


def _is_entry(value: object) -> bool:
    return isinstance(value, dict) and len(value.keys() & {"rank", "vote_count", "regions", "cover_url"}) > 1


def _from_entry(entry: dict[str, Any]) -> dict[str, Any]:
    return {
        "rank": entry.get("rank"),
        **subject(entry.get("url") or f"/subject/{entry.get('id')}"),
        "title": tidy(entry.get("title")),
        "rating": to_float(str(entry["score"])) if entry.get("score") else None,
        "votes": entry.get("vote_count"),
        "release_date": tidy(entry.get("release_date")),
        "countries": names(entry.get("regions")),
        "genres": names(entry.get("types")),
        "actors": names(entry.get("actors")),
    }


def _from_item(item: Node) -> dict[str, Any]:
    # The year, the countries and the genres come as one list without labels.
    facts = names((item.text(".movie-misc") or "").split("/")) or []
    year = facts.pop(0) if facts and facts[0].isdigit() else None
    return {
        "rank": to_int(item.text(".rank-num")),
        **subject(item.attr("href", ".movie-name-text a")),
        "title": item.text(".movie-name-text a"),
        "rating": to_float(item.text(".rating_num")),
        "votes": to_int(item.text(".comment-num")),
        "release_date": year,
        "countries": names(fact for fact in facts if fact not in _LABELS),
        "genres": names(fact for fact in facts if fact in _LABELS),
        "actors": names((item.text(".movie-crew") or "").split(" / ")),
    }
