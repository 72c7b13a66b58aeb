"""Answers the practice site's requests."""

import re
from typing import Any

from aiohttp import web

from scrapers.douban.genres import GENRES, find_genre
from shisui.practice.douban import data, subjects
from shisui.practice.douban.comments import comment_rows, comment_total
from shisui.practice.douban.films import Film
from shisui.practice.world import World

HOST = "movie.douban.com"
_PAGE_SIZE = 25
_COMMENTS_A_PAGE = 20
_COMMENTS_ON_FILM_PAGE = 5


class Pages:
    """One handler for each kind of address."""

    def __init__(self, world: World) -> None:
        self._world = world

    async def front(self, request: web.Request) -> web.Response:
        return self._render("front.html", films=data.top250(self._world.day)[:6])

    async def top250(self, request: web.Request) -> web.Response:
        start = _number(request, "start", 0)
        ranking = data.top250(self._world.day)
        shown = ranking[start : start + _PAGE_SIZE]
        return self._render(
            "top250.html", films=shown, start=start, size=_PAGE_SIZE, total=len(ranking), crew_line=data.crew_line
        )

    async def typerank(self, request: web.Request) -> web.Response:
        return self._render("typerank.html", query=request.query)

    async def top_list(self, request: web.Request) -> web.Response:
        start = _number(request, "start", 0)
        shown = self._chart(request)[start : start + _number(request, "limit", 20)]
        return web.json_response([self._entry(film, rank) for rank, film in enumerate(shown, start + 1)])

    async def top_list_count(self, request: web.Request) -> web.Response:
        ranking = self._chart(request)
        playable = sum(film.playable for film in ranking)
        return web.json_response({"playable_count": playable, "total": len(ranking), "unwatched_count": len(ranking)})

    async def subject(self, request: web.Request) -> web.Response:
        film, day = _film(request), self._world.day
        shown = comment_rows(day, film.id)[:_COMMENTS_ON_FILM_PAGE]
        details = subjects.details(film, day)
        return self._render("subject.html", film=details, comments=shown, total=comment_total(film.id))

    async def comments(self, request: web.Request) -> web.Response:
        film, start = _film(request), _number(request, "start", 0)
        served = comment_rows(self._world.day, film.id)
        return self._render(
            "comments.html",
            film=film,
            comments=served[start : start + _COMMENTS_A_PAGE],
            start=start,
            size=_COMMENTS_A_PAGE,
            served=len(served),
            total=comment_total(film.id),
        )

    async def poster(self, request: web.Request) -> web.Response:
        response = self._render("poster.svg", film=_film(request))
        response.content_type = "image/svg+xml"
        response.headers["Cache-Control"] = "max-age=3600"
        return response

    def _render(self, template: str, **values: Any) -> web.Response:
        shared: dict[str, Any] = {"origin": self._world.origins[HOST], "day": self._world.day, "genres": GENRES}
        return self._world.html(f"douban/templates/{template}", **values, **shared)

    def _chart(self, request: web.Request) -> list[Film]:
        genre = find_genre(request.query.get("type", ""))
        band = re.fullmatch(r"(100|[0-9]{1,2}):([0-9]{1,2})", request.query.get("interval_id", ""))
        return data.chart(self._world.day, genre, int(band[1]), int(band[2])) if genre and band else []

    def _entry(self, film: Film, rank: int) -> dict[str, Any]:
        origin, rating = self._world.origins[HOST], film.rating(self._world.day)
        actors = film.actors[: data.ACTORS_LISTED]
        if actors and rank % 9 == 0:
            actors[0] += " "  # as some real names do
        return {
            "rating": [str(rating), str(round(rating) * 5)],
            "rank": rank,
            "cover_url": f"{origin}/view/photo/p{film.id}.svg",
            "is_playable": film.playable,
            "id": film.id,
            "types": film.genres,
            "regions": film.countries,
            "title": film.title,
            "url": f"{origin}/subject/{film.id}/",
            "release_date": film.release_date,
            "actor_count": len(film.actors),
            "vote_count": film.votes(self._world.day),
            "score": str(rating),
            "actors": actors,
            "is_watched": False,
        }


def _number(request: web.Request, name: str, default: int) -> int:
    text = request.query.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,6}", text) else default


def _film(request: web.Request) -> Film:
    if film := subjects.find(request.match_info["id"]):
        return film
    raise web.HTTPNotFound(text="条目不存在")
