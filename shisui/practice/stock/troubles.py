"""How Eastmoney goes wrong. It is not known to redirect, so its walls stand in the page's own place."""

from aiohttp import web

from scrapers.stock.site import BUSY
from shisui.practice.listings import Json
from shisui.practice.stock import scores
from shisui.practice.troubles import Habits, login_page
from shisui.practice.world import World


def _refuse(world: World, kind: str, host: str, request: web.Request) -> web.Response:
    if kind == "login":
        return login_page(world, request)
    if kind == "json" and host == scores.HOST:
        return web.json_response({"result": None, "success": False, "message": "服务器繁忙", "code": int(BUSY)})
    return world.notice("身份核实", "请先证明你不是程序。")


HABITS = Habits(
    [
        Json("/comm/web/getNewsByColumns", '"list":', required="title", optional="summary"),
        Json("/api/data/v1/get", '"data":', required="SECURITY_NAME_ABBR", optional="FOCUS"),
        Json(r"/list,.*\.html", '"re":', required="post_publish_time", optional="post_click_count"),
    ],
    _refuse,
    {},
)
