"""What a film's own page adds to the rankings, and the rows that a correct scraper gets from it."""

from dataclasses import replace
from datetime import date
from random import Random
from typing import Any

from scrapers.douban.site import MOVIES
from shisui.practice.douban import films, words
from shisui.practice.douban.films import Film

EXAMPLE = "1292052"  # the scrapers' example; here it is as invented as the rest
SERIES = "899999901"
UNRATED = "899999902"  # also without writers, cast, language and comments

_UNRANKED = {
    EXAMPLE: ("第七座灯塔", "The Seventh Lighthouse"),
    SERIES: ("雾港夜话 第二季", "Fogport Nights Season 2"),
    UNRATED: ("无名的胶片", None),
}
_LANGUAGES = {
    "中国大陆": "汉语普通话", "中国台湾": "汉语普通话", "中国香港": "粤语", "日本": "日语", "韩国": "韩语",
    "法国": "法语", "德国": "德语", "意大利": "意大利语", "西班牙": "西班牙语", "瑞典": "瑞典语",
}  # fmt: skip


def find(subject_id: str) -> Film | None:
    """The film or series with this id, ranked or not."""
    if subject_id not in _UNRANKED:
        return films.find(int(subject_id))
    title, original_title = _UNRANKED[subject_id]
    model = next(film for film in films.tenth(0) if film.actors and film.original_title)
    actors = [] if subject_id == UNRATED else model.actors
    return replace(model, id=subject_id, title=title, original_title=original_title, actors=actors)


def film_rows(day: date, *ids: str) -> list[dict[str, Any]]:
    """What `douban film` should give."""
    return [details(film, day) for film in map(find, ids or [EXAMPLE]) if film]


def details(film: Film, day: date) -> dict[str, Any]:
    """Everything that the film's page states."""
    random = Random(f"details {film.id}")
    is_series, is_known = film.id == SERIES, film.id != UNRATED
    writers = [name for name, _ in random.sample(words.people_of(film.countries[0]), random.randint(1, 2))]
    languages = list(dict.fromkeys(_LANGUAGES.get(country, "英语") for country in film.countries))
    return {
        "subject_id": film.id,
        "title": film.title,
        "original_title": film.original_title,
        "year": film.year,
        "is_series": is_series,
        "directors": [name for name, _ in film.directors],
        "writers": writers if is_known else None,
        "actors": film.actors or None,
        "genres": film.genres,
        "countries": film.countries,
        "languages": languages if is_known else None,
        "release_dates": [f"{film.release_date}({film.countries[0]})"],
        "runtime_minutes": None if is_series else random.randint(*(8, 35) if "短片" in film.genres else (82, 170)),
        "season": 2 if is_series else None,
        "episodes": 12 if is_series else None,
        "episode_minutes": 45 if is_series else None,
        "other_titles": [f"{film.title}物语(台)"] if is_known else None,
        "rating": film.rating(day) if is_known else None,
        "votes": film.votes(day) if is_known else None,
        "imdb_id": f"tt{film.id:0>10}" if is_known else None,
        "url": f"{MOVIES}/subject/{film.id}/",
    }
