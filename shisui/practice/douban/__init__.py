"""A practice stand-in for Douban Movies, with invented films."""

from pathlib import Path

from aiohttp import web

from shisui.practice.douban.pages import HOST, Pages
from shisui.practice.world import Routes, World

_STATIC = Path(__file__).parent / "static"


def routes(world: World) -> Routes:
    """The site's addresses, which are those of the real one."""
    pages = Pages(world)
    return {
        HOST: [
            web.get("/", pages.front),
            web.get("/chart", pages.front),
            web.get("/top250", pages.top250),
            web.get("/typerank", pages.typerank),
            web.get("/j/chart/top_list", pages.top_list),
            web.get("/j/chart/top_list_count", pages.top_list_count),
            web.get("/subject/{id:[0-9]{1,12}}/", pages.subject),
            web.get("/subject/{id:[0-9]{1,12}}/comments", pages.comments),
            web.get("/view/photo/p{id:[0-9]{1,12}}.svg", pages.poster),
            web.get(r"/{name:robots\.txt|site\.css|typerank\.js}", _static_file),
        ]
    }


async def _static_file(request: web.Request) -> web.FileResponse:
    return web.FileResponse(_STATIC / request.match_info["name"], headers={"Cache-Control": "max-age=3600"})
