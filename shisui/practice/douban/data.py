"""The rankings of a day, and the rows that a correct scraper gets from them."""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache
from typing import Any

from scrapers.douban.site import MOVIES
from shisui.practice.douban.films import MAINSTREAM, Film, ranking_size, tenth

ACTORS_LISTED = 10
_CREW_WIDTH = 60


@lru_cache(maxsize=8)
def top250(day: date) -> list[Film]:
    """The Top 250, best first."""
    return _ranked(tenth(0)[:MAINSTREAM], day)[:250]


@lru_cache(maxsize=64)
def chart(day: date, genre: str, high: int = 100, low: int = 90) -> list[Film]:
    """A genre's films between two percentiles, best first."""
    size = ranking_size(genre)
    films: list[Film] = []
    for number in range(10):
        first, last = (max((100 - percentile - 10 * number) * size // 10, 0) for percentile in (high, low))
        if first < min(last, size):
            films += _ranked((film for film in tenth(number) if genre in film.genres), day)[:size][first:last]
    return films


def crew_line(film: Film) -> str:
    """Directors and actors, cut as the real site cuts them: anywhere, even inside an entity."""
    line = "导演: " + " / ".join(f"{name} {latin}" for name, latin in film.directors)
    if film.actors:
        line += "&nbsp;&nbsp;&nbsp;主演: " + " / ".join(film.actors)
    if len(line) > _CREW_WIDTH:
        line = line[:_CREW_WIDTH] + "..."
    return line.replace("&nbsp;", "\xa0")


def top250_rows(day: date) -> list[dict[str, Any]]:
    """What `douban top250` should give."""
    return [
        _row(film, rank, day)
        | {
            "original_title": film.original_title,
            "year": film.year,
            "directors": [name for name, _ in film.directors if f"{name} " in crew_line(film)],
            "quote": film.quote,
        }
        for rank, film in enumerate(top250(day), 1)
    ]


def chart_rows(day: date, genre: str = "剧情", high: int = 100, low: int = 90) -> list[dict[str, Any]]:
    """What `douban chart` should give."""
    return [
        _row(film, rank, day)
        | {
            "genre": genre,
            "band": f"{high}:{low}",
            "release_date": film.release_date,
            "actors": film.actors[:ACTORS_LISTED] or None,
        }
        for rank, film in enumerate(chart(day, genre, high, low), 1)
    ]


def _ranked(films: Iterable[Film], day: date) -> list[Film]:
    return sorted(films, key=lambda film: film.merit(day), reverse=True)


def _row(film: Film, rank: int, day: date) -> dict[str, Any]:
    return {
        "rank": rank,
        "subject_id": film.id,
        "title": film.title,
        "countries": film.countries,
        "genres": film.genres,
        "rating": film.rating(day),
        "votes": film.votes(day),
        "url": f"{MOVIES}/subject/{film.id}/",
    }
