"""The pages of the National Bureau of Statistics: a list of releases on all subjects, and the releases."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from aiohttp import web

from scrapers.values.dates import add_months
from shisui.practice.housing.trends import months, release
from shisui.practice.world import World

PAGE_SIZE = 15

_INDEX = "70个大中城市商品住宅销售价格变动情况"
_SUBJECTS = ["社会消费品零售总额数据", "能源生产情况", _INDEX, "居民消费价格变动情况", "采购经理指数运行情况"]


class Entry(NamedTuple):
    path: str
    title: str
    published: str
    month: str


@dataclass
class Bureau:
    world: World

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self.front),
            web.get("/sj/zxfb/", self.releases),
            web.get("/sj/zxfb/index.html", self.releases),
            web.get("/sj/zxfb/index_{number:[0-9]{1,4}}.html", self.releases),
            web.get("/sj/zxfb/{path:[0-9]+/.+}", self.release),
        ]

    async def front(self, request: web.Request) -> web.Response:
        raise web.HTTPFound("/sj/zxfb/")

    async def releases(self, request: web.Request) -> web.Response:
        number, entries = int(request.match_info.get("number", 0)), self._entries()
        shown = entries[number * PAGE_SIZE : (number + 1) * PAGE_SIZE]
        if not shown:
            raise web.HTTPNotFound
        pages = math.ceil(len(entries) / PAGE_SIZE)
        return self.world.html("housing/templates/releases.html", entries=shown, number=number, pages=pages)

    async def release(self, request: web.Request) -> web.Response:
        for entry in self._entries():
            if entry.path == request.match_info["path"]:
                rows = release(entry.month) if entry.title.endswith(_INDEX) else []
                return self.world.html("housing/templates/release.html", entry=entry, rows=rows)
        raise web.HTTPNotFound

    def _entries(self) -> list[Entry]:
        entries = []
        for month in months(self.world.day):
            published = add_months(month, 1)
            folder = published.replace("-", "")
            for serial, subject in enumerate(_SUBJECTS):
                title = f"{month[:4]}年{int(month[5:])}月份{subject}"
                entries.append(Entry(f"{folder}/t{folder}15_{serial}.html", title, f"{published}-15", month))
        return entries
