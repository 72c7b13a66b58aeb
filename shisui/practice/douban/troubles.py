"""How Douban goes wrong."""

from aiohttp import web

from shisui.practice.listings import Json, Markup
from shisui.practice.troubles import Habits, login_page, redirect
from shisui.practice.world import World

_CHECK, _ACCOUNTS = "sec.douban.com", "accounts.douban.com"


def _refuse(world: World, kind: str, host: str, request: web.Request) -> web.Response:
    if kind == "redirect":
        return redirect(world, _CHECK, "/b", request)
    if kind == "login":
        return redirect(world, _ACCOUNTS, "/passport/login", request)
    if kind == "ban":
        return world.notice("豆瓣 - 登录跳转页", "有异常请求从你的 IP 发出。", status=403)
    if kind == "json" and request.path.startswith("/j/"):
        return web.json_response({"msg": "请求太频繁", "r": 1})
    return world.html("douban/templates/challenge.html", submits_itself=kind == "challenge")


HABITS = Habits(
    [
        Markup("/top250", ".grid_view > li", required=".rating_num", optional=".quote"),
        Json("/j/chart/top_list", "^", required="score", optional="actors"),
        Markup(r"/subject/\d+/", "html", required="title, h1", optional="h1 .year"),
        Markup(r"/subject/\d+/comments", ".comment-item", required=".comment-time", optional=".rating"),
    ],
    _refuse,
    {_CHECK: lambda world, _: world.notice("禁止访问", "这次访问没有通过检查。", status=403), _ACCOUNTS: login_page},
)
