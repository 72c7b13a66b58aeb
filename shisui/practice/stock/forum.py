"""Invented forum posts, and a board for any six-digit code."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache
from random import Random
from typing import Any

from aiohttp import web

from scrapers.stock.columns import COLUMNS
from scrapers.stock.forum import CAIFUHAO_ARTICLE, DEFAULT_PAGES, HOST, PAGE_SIZE
from scrapers.values.days import BEIJING
from shisui.practice.stock.stories import mood, phrases
from shisui.practice.world import World

__all__ = ["HOST", "expected_rows", "routes"]

DAYS_LISTED = 30
_PINNED_AGE = 200


def expected_rows(day: date, code: str = "600519", pages: int = DEFAULT_PAGES) -> list[dict[str, Any]]:
    """What `stock forum` should give on that day: an old pinned post, then the newest."""
    return [post | {"day": day} for post in _board(day, code)[: pages * PAGE_SIZE]]


def routes(world: World) -> list[web.RouteDef]:
    """A board's pages, by latest reply or, with ",f", by posting time."""

    async def board(request: web.Request) -> web.Response:
        code, order = request.match_info["code"], request.match_info["order"]
        number, posts = int(request.match_info["page"].lstrip("_") or 1), _board(world.day, code)
        if not order:
            posts.sort(key=lambda post: (post["pinned"], post["last_activity_at"]), reverse=True)
        shown = posts[(number - 1) * PAGE_SIZE : number * PAGE_SIZE]
        listing = {"re": list(map(_item, shown)), "count": len(posts), "bar_code": code, "bar_name": "练习", "rc": 1}
        following = f"/list,{code}{order}_{number + 1}.html" if number * PAGE_SIZE < len(posts) else None
        values = {"code": code, "posts": shown, "listing": listing, "following": following}
        return world.html("stock/templates/board.html", status=200, columns=COLUMNS, day=world.day, **values)

    return [web.get(r"/list,{code:[0-9]{6}}{order:(,f)?}{page:(_[1-9][0-9]{0,5})?}.html", board)]


def _board(day: date, code: str) -> list[dict[str, Any]]:
    pinned = _posted(day - timedelta(_PINNED_AGE), code)[0] | {"pinned": True, "title": "本吧发言须知"}
    return [pinned, *(post for age in range(DAYS_LISTED) for post in _posted(day - timedelta(age), code))]


@lru_cache(maxsize=256)
def _posted(day: date, code: str) -> tuple[dict[str, Any], ...]:
    random = Random(f"forum {code} {day}")
    size = random.randint(35, 55) if day.weekday() < 5 else random.randint(8, 16)
    seconds = sorted(random.sample(range(6 * 3600, 23 * 3600), size), reverse=True)
    return tuple(_post(random, code, datetime.combine(day, time(), BEIJING) + timedelta(seconds=at)) for at in seconds)


def _post(random: Random, code: str, moment: datetime) -> dict[str, Any]:
    words, post_id = phrases(), f"{int(moment.timestamp())}{code}"
    feeling = mood(moment.date()) + random.gauss(0, 0.6)
    title = random.choice(words["forum"]["up" if feeling > 0.2 else "down" if feeling < -0.2 else "flat"])
    reads, is_article = int(random.lognormvariate(5, 1.2)), random.random() < 0.1
    comments = int(reads * random.uniform(0, 0.02))
    article_url = f"https://caifuhao.eastmoney.com/news/{post_id}"
    return {
        "post_id": post_id,
        "list_board_code": code,
        "post_board_code": "cfhpl" if is_article else code,
        "stock_code": None if is_article else code,
        "title": title.format(percent=random.randint(2, 9), sector=random.choice(list(words["sectors"]))),
        "published_at": moment,
        "last_activity_at": moment + timedelta(seconds=random.randint(60, 3500) if comments else 0),
        "read_count": reads,
        "comment_count": comments,
        "forward_count": comments // 5,
        "post_type": CAIFUHAO_ARTICLE if is_article else 0,
        "pinned": False,
        "url": article_url if is_article else f"https://{HOST}/news,{code},{post_id}.html",
    }


def _item(post: dict[str, Any]) -> dict[str, Any]:
    return {
        "post_id": int(post["post_id"]),
        "post_title": post["title"],
        "stockbar_code": post["post_board_code"],
        "post_publish_time": f"{post['published_at']:%Y-%m-%d %H:%M:%S}",
        "post_last_time": f"{post['last_activity_at']:%Y-%m-%d %H:%M:%S}",
        "post_click_count": post["read_count"],
        "post_comment_count": post["comment_count"],
        "post_forward_count": post["forward_count"],
        "post_type": post["post_type"],
        "post_top_status": int(post["pinned"]),
        "post_source_id": post["post_id"] if post["post_type"] == CAIFUHAO_ARTICLE else "",
        "user_nickname": f"练习股友{post['read_count'] % 97}",
    }
