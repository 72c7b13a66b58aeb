"""The pages of one city's site."""

import math
import re
from dataclasses import dataclass
from typing import Any

from aiohttp import web

from scrapers.housing.site import DOMAINS
from scrapers.values.cities import NAMES
from shisui.practice.housing.data import CITIES, Home, homes
from shisui.practice.housing.rentals import rentals
from shisui.practice.world import World

PAGE_SIZE = 30

_LIST_PATH = re.compile(r"(?:(?!pg[0-9]|c[0-9])(?P<place>\w+)/?)?(?:pg(?P<page>[0-9]{1,4}))?(?P<community>c[0-9]+)?/?")


@dataclass
class CitySite:
    world: World
    city: str
    brand: str

    @property
    def host(self) -> str:
        return f"{self.city}.{DOMAINS[self.brand]}"

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self.front),
            web.get("/robots.txt", self.robots),
            web.get("/xiaoqu/{id:[0-9]+}/", self.community),
            web.get("/ershoufang/{id:[0-9]+}.html", self.detail),
            web.get("/ershoufang/{path:.*}", self.listings),
            web.get("/zufang/{id:[A-Z]+[0-9]+}.html", self.rental),
            web.get("/zufang/{path:.*}", self.rentals),
        ]

    async def front(self, request: web.Request) -> web.Response:
        return self._page("front", total=len(homes(self.city)))

    async def robots(self, request: web.Request) -> web.Response:
        return web.Response(text="User-agent: *\nAllow: /\n")

    async def community(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"/ershoufang/c{request.match_info['id']}/")

    async def detail(self, request: web.Request) -> web.Response:
        for home in homes(self.city):
            if home.id == request.match_info["id"]:
                return self._page("detail", home=home)
        raise web.HTTPNotFound

    async def listings(self, request: web.Request) -> web.Response:
        place, community, number = _wanted(request)
        found = [home for home in homes(self.city) if all(home.is_in(word) for word in (place, community) if word)]
        pages = _paged(found)
        return self._page(
            "list",
            place=place,
            total=len(found),
            cards=pages[number - 1] if number <= len(pages) else [],
            recommended=homes(self.city)[:5],
            page_url=_page_url("ershoufang", place, community),
            page_data={"totalPage": len(pages), "curPage": number},
        )

    async def rental(self, request: web.Request) -> web.Response:
        for rental in rentals(self.city):
            if rental.id == request.match_info["id"]:
                return self._page("rental", rental=rental)
        raise web.HTTPNotFound

    async def rentals(self, request: web.Request) -> web.Response:
        place, community, number = _wanted(request)
        found = [one for one in rentals(self.city) if all(one.home.is_in(word) for word in (place, community) if word)]
        return self._page(
            "rentals",
            place=place,
            total=len(found),
            cards=found[(number - 1) * PAGE_SIZE : number * PAGE_SIZE],
            recommended=rentals(self.city)[:5],
            page_url=_page_url("zufang", place, community),
            number=number,
            last=math.ceil(len(found) / PAGE_SIZE),
        )

    def _page(self, name: str, **values: Any) -> web.Response:
        communities = sorted({home.community for home in homes(self.city)}, key=lambda community: -community.yuan_m2)
        return self.world.html(
            f"housing/templates/{name}.html",
            origin=self.world.origins[self.host],
            day=self.world.day,
            brand=self.brand,
            city=NAMES[self.city],
            cities={NAMES[city]: self.world.origins[f"{city}.{DOMAINS[self.brand]}"] for city in CITIES},
            districts=list(dict.fromkeys(community.district for community in communities)),
            **values,
        )


def _wanted(request: web.Request) -> tuple[str | None, str | None, int]:
    """The place, the community and the page number in a list's address."""
    path = _LIST_PATH.fullmatch(request.match_info["path"])
    if path is None:
        raise web.HTTPNotFound
    return path["place"], path["community"], max(int(path["page"] or 1), 1)


def _page_url(section: str, place: str | None, community: str | None) -> str:
    return f"/{section}/{place + '/' if place else ''}pg{{page}}{community or ''}/"


def _paged(listings: list[Home]) -> list[list[Home]]:
    """A live list shifts while it is read, so every fourth page opens with the last card of the page before."""
    pages: list[list[Home]] = []
    start = 0
    while start < len(listings):
        if len(pages) % 4 == 1:
            start -= 1
        pages.append(listings[start : start + PAGE_SIZE])
        start += PAGE_SIZE
    return pages
