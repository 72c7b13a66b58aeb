"""The page of a film or a series: one static page a row."""

import re
from collections.abc import Iterator
from typing import Any, ClassVar

from scrapers.douban.site import MOVIES, DoubanScraper, names
from scrapers.douban.subjects import id_of, part_of, require_id
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import Found, Record, option
from scrapers.errors import InputError, LayoutError
from scrapers.values.numbers import to_float, to_int
from scrapers.values.text import tidy

_BASIC_LABELS = {"导演", "类型", "制片国家/地区"}
_SERIES_LABELS = {"首播", "集数", "单集片长"}
_MORE = re.compile(r"更多(?:\.\.\.|…)$")  # a link that the page's script adds to a long cast
_HOURS = re.compile(r"\D*(\d+(?:\.\d+)?) ?(?:小时|h) ?(\d*)")
_IMDB_ID = re.compile(r"tt\d+")
# The JSON-LD is searched, not decoded, because raw control characters can break it.
_SAYS_SERIES = re.compile(r'"@type":\s*"TVSeries"')
_SAYS_RATED = re.compile(r'"ratingValue":\s*"?[1-9]')


class FilmDetails(Record):
    subject_id: str
    title: str
    original_title: str | None
    year: int | None
    is_series: bool
    directors: list[str] | None
    writers: list[str] | None
    actors: list[str] | None
    genres: list[str] | None
    countries: list[str] | None
    languages: list[str] | None
    release_dates: list[str] | None
    runtime_minutes: int | None
    season: int | None
    episodes: int | None
    episode_minutes: int | None
    other_titles: list[str] | None
    rating: float | None
    votes: int | None
    imdb_id: str | None
    url: str


class Film(DoubanScraper):
    """Credits, runtime and rating of the films or series that you name."""

    table = "douban_film"
    record = FilmDetails
    key = ("subject_id", "day")
    kept = ("season", "episodes", "episode_minutes")  # so that a run without a series raises no warning
    example: ClassVar[dict[str, object]] = {"ids": ["1292052"]}

    ids: list[str] = option((), help="Ids such as 1292052, or the films' addresses.", positional=True)

    def __post_init__(self) -> None:
        self.ids = list(dict.fromkeys(map(require_id, self.ids)))

    def start(self) -> list[Request]:
        if not self.ids:
            raise InputError("Name at least one film by its id or address, as in: shisui douban film 1292052")
        return [Request(f"{MOVIES}/subject/{subject_id}/") for subject_id in self.ids]

    def recognises(self, page: Page) -> bool:
        return part_of(page) == "main"

    def parse(self, page: Page) -> Iterator[Found]:
        facts = _facts(page)
        subject_id = id_of(page)
        imdb_id = _IMDB_ID.search(facts.get("IMDb") or facts.get("IMDb链接", ""))
        is_series = bool(facts.keys() & _SERIES_LABELS or _SAYS_SERIES.search(page.text))

        def listed(label: str, separator: str = " / ") -> list[str] | None:
            return names(facts.get(label, "").split(separator))

        yield {
            "subject_id": subject_id,
            **_titles(page),
            "year": to_int(page.html.text("h1 .year")),
            "is_series": is_series,
            "directors": listed("导演"),
            "writers": listed("编剧"),
            "actors": listed("主演"),
            "genres": listed("类型", "/"),
            "countries": listed("制片国家/地区", "/"),
            "languages": listed("语言", "/"),
            "release_dates": listed("上映日期") or listed("首播"),
            "runtime_minutes": None if is_series else _runtime(page, facts),
            "season": _season(page, facts),
            "episodes": to_int(facts.get("集数")) if facts.get("集数", "")[:1].isdecimal() else None,
            "episode_minutes": _minutes(facts.get("单集片长", "")),
            "other_titles": listed("又名"),
            **_rating(page),
            "imdb_id": imdb_id and imdb_id[0],
            "url": f"{MOVIES}/subject/{subject_id}/",
        }


def _facts(page: Page) -> dict[str, str]:
    """The lines of the credits by label. The labels have outlasted every change to the markup around them."""
    info = page.html.first("#info")
    lines = (line.partition(":") for line in (info.raw_text(line_break="\0") if info else "").split("\0"))
    facts = {label.strip(): _MORE.sub("", tidy(value) or "") for label, _, value in lines}
    if not facts.keys() & _BASIC_LABELS or any("制片国家/地区:" in value for value in facts.values()):
        raise LayoutError("directors, genres and countries are missing: '#info' has no labelled lines")
    return facts


def _titles(page: Page) -> dict[str, str | None]:
    """The heading joins both titles with a space, which either may contain. The document's title is the Chinese one."""
    title = tidy((page.title or "").removesuffix("(豆瓣)"))
    both = page.html.text('h1 [property="v:itemreviewed"]') or ""
    return {"title": title, "original_title": tidy(both[len(title) :]) if title and both.startswith(title) else None}


def _rating(page: Page) -> dict[str, Any]:
    rating = to_float(page.html.text('[property="v:average"]')) or None
    votes = to_int(page.html.text('[property="v:votes"]'))
    if not (rating and votes) and (rating or _SAYS_RATED.search(page.text)):
        raise LayoutError(f"{'votes' if rating else 'rating'} is missing, although the film is rated")
    return {"rating": rating, "votes": votes}


def _runtime(page: Page, facts: dict[str, str]) -> int | None:
    return _minutes(page.html.attr("content", '#info [property="v:runtime"]') or "") or _minutes(facts.get("片长", ""))


def _minutes(text: str) -> int | None:
    """The first length in free text: 约60min, 1小时30分, 45分钟 / 50分钟(导演剪辑版)."""
    if hours := _HOURS.match(text):
        return round(float(hours[1]) * 60) + int(hours[2] or 0)
    minutes = re.match(r"\D*(\d++)(?! ?秒)", text)
    return int(minutes[1]) if minutes else None


def _season(page: Page, facts: dict[str, str]) -> int | None:
    # The text of a drop-down runs all its seasons together.
    text = page.html.text("#info option[selected]") if page.html.first("#info select") else facts.get("季数")
    return int(text) if text and text.isdecimal() else None
