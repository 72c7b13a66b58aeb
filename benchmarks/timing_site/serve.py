"""A loopback site that lists the same invented films in three ways, with the ballast of a real page."""

import argparse
import asyncio
import base64
import html
import io
import json
import random
from pathlib import Path
from string import Template
from typing import Any

from aiohttp import web
from aiohttp.typedefs import Handler
from matplotlib.image import imsave

PER_PAGE = 25
LATENCY_SECONDS = 0.02
LETTERS = "江湖灯火白鹭青石小镇往事秋水孤舟南北车站清晨渡口雪国来信微尘烟波"
ENDINGS = ("", "", "", "·前传", " <重映>", " A & B")
GENRES = ("剧情", "喜剧", "犯罪", "家庭", "历史", "奇幻", "音乐")
NAME_IN_API = {"id": "id", "title": "name", "year": "year", "genre": "genre", "rating": "score", "votes": "vote_count"}


def source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def invent(count: int) -> list[dict[str, Any]]:
    dice = random.Random(count)
    return [
        {
            "id": f"{number:08}",
            "name": "".join(dice.choices(LETTERS, k=dice.randrange(2, 9))) + dice.choice(ENDINGS),
            "year": dice.randrange(1930, 2027),
            "genre": dice.choice(GENRES),
            "score": round(dice.uniform(2, 9.9), 1),
            "vote_count": round(dice.lognormvariate(9, 2)),
            "blurb": "".join(dice.choices(LETTERS, k=80)),
        }
        for number in dice.sample(range(20_000_000), count)
    ]


def make_assets() -> dict[str, tuple[str, bytes]]:
    """Return the media type and body of each file that a browser may cache."""
    functions = (f"lib.step{n} = (list, by) => list.slice({n % 7}).map((x) => x * by + {n});" for n in range(3000))
    rules = (f".theme{n} li {{ padding: {n % 12}px; color: #{n:03x}; }}" for n in range(1500))
    dice, poster = random.Random(0), io.BytesIO()
    imsave(poster, [list(dice.randbytes(90)) for _ in range(130)], format="png", cmap="gray")
    return {
        "library.js": ("text/javascript", "\n".join(["const lib = {};", *functions]).encode()),
        "list.js": ("text/javascript", source("list.js").encode()),
        "site.css": ("text/css", "\n".join([source("site.css"), *rules]).encode()),
        "poster": ("image/png", poster.getvalue()),
    }


class Site:
    def __init__(self, pages: int) -> None:
        self.pages = pages
        self.films = invent(pages * PER_PAGE)
        self.assets = make_assets()
        self.menu = "".join(f'<li><a href="/tag/{n}" title="专题 {n}">专题{n}</a></li>' for n in range(500))
        self.page, self.film, self.scripted = (Template(source(f"{n}.html")) for n in ("page", "film", "scripted"))

    async def static_list(self, request: web.Request) -> web.Response:
        number = int(request.query.get("page", 1))
        cards = (
            self.film.substitute(film, name=html.escape(film["name"]))
            for film in self.films[(number - 1) * PER_PAGE : number * PER_PAGE]
        )
        link = f'<a class="next" href="?page={number + 1}">下一页</a>' if number < self.pages else ""
        return self._page("".join(cards), link)

    async def scripted_list(self, _: web.Request) -> web.Response:
        card = json.dumps(self.film.template).replace("<", r"\u003c")
        return self._page("正在加载…", self.scripted.substitute(card=card, token=random.randrange(10**6)))

    async def open_films(self, request: web.Request) -> web.Response:
        limit = min(int(request.query.get("limit", PER_PAGE)), PER_PAGE)
        return web.json_response(text=self._json(int(request.query["start"]), limit))

    async def sealed_films(self, request: web.Request) -> web.Response:
        start, token = int(request.query["start"]), int(request.query["token"])
        signature = (token + start) * 7919 % 999983
        if request.query["sig"] != str(signature):
            raise web.HTTPForbidden
        shift = bytes((byte + signature) % 256 for byte in range(256))
        return web.Response(text=base64.b64encode(self._json(start, PER_PAGE).encode().translate(shift)).decode())

    async def asset(self, request: web.Request) -> web.Response:
        media_type, body = self.assets[request.match_info.get("name", "poster")]
        return web.Response(body=body, content_type=media_type, headers={"Cache-Control": "max-age=3600"})

    async def beacon(self, _: web.Request) -> web.Response:
        return web.Response(status=204)

    async def truth(self, _: web.Request) -> web.Response:
        return web.json_response([{field: film[name] for field, name in NAME_IN_API.items()} for film in self.films])

    def _page(self, films: str, ending: str) -> web.Response:
        text = self.page.substitute(menu=self.menu, films=films, ending=ending)
        return web.Response(text=text, content_type="text/html")

    def _json(self, start: int, limit: int) -> str:
        data = {"total": len(self.films), "films": self.films[start : start + limit]}
        return json.dumps({"data": data}, ensure_ascii=False)


@web.middleware
async def latency(request: web.Request, handler: Handler) -> web.StreamResponse:
    await asyncio.sleep(LATENCY_SECONDS)
    return await handler(request)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8700)
    parser.add_argument("--pages", type=int, default=200)
    options = parser.parse_args()
    site, app = Site(options.pages), web.Application(middlewares=[latency])
    app.router.add_get("/static/list", site.static_list)
    app.router.add_get("/{route:xhr|signed}/list", site.scripted_list)
    app.router.add_get("/api/films", site.open_films)
    app.router.add_get("/api/sealed", site.sealed_films)
    app.router.add_get("/assets/{name}", site.asset)
    app.router.add_get("/poster/{film}", site.asset)
    app.router.add_post("/beacon", site.beacon)
    app.router.add_get("/truth", site.truth)
    web.run_app(app, host="127.0.0.1", port=options.port, access_log=None, print=None)


if __name__ == "__main__":
    main()
