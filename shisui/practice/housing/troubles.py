"""How Lianjia and Beike go wrong. The statistics bureau is not known to refuse, and borrows their captcha."""

from aiohttp import web

from scrapers.housing.site import DOMAINS
from shisui.practice.listings import Markup
from shisui.practice.troubles import Habits, login_page, redirect
from shisui.practice.world import World

_REDIRECTS = {"redirect": ("hip", "/captcha"), "ban": ("hip", "/forbidden"), "login": ("clogin", "/login")}


def _refuse(world: World, kind: str, host: str, request: web.Request) -> web.Response:
    domain = host.partition(".")[2]
    if kind in _REDIRECTS and domain in DOMAINS.values():
        name, path = _REDIRECTS[kind]
        return redirect(world, f"{name}.{domain}", path, request)
    return login_page(world, request) if kind == "login" else _check(world, request)


def _check(world: World, request: web.Request) -> web.Response:
    if request.path == "/forbidden":
        return world.notice("访问已被拦截", "这个地址暂时不能访问本站。")
    return world.notice("CAPTCHA", "请先证明你不是程序。")


HABITS = Habits(
    [
        Markup(r"/ershoufang/[^.]*", ".sellListContent > li.clear", required=".totalPrice", optional=".followInfo"),
        Markup(r"/zufang/[^.]*", "[data-ad_code='0']", required=".content__list--item-price", optional=".hide"),
        Markup(r"/sj/zxfb/\d+/.+", "tr", required="td:first-child", optional="td:last-child"),
    ],
    _refuse,
    {
        f"{name}.{domain}": page
        for domain in DOMAINS.values()
        for name, page in (("hip", _check), ("clogin", login_page))
    },
)
