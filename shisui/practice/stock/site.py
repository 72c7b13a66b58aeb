"""The column pages, which arrive empty, the list API that their script draws them from, and the other hosts."""

import json
import re
from pathlib import Path
from typing import Any

from aiohttp import web

from scrapers.stock.columns import COLUMNS
from shisui.practice.stock import forum, scores
from shisui.practice.stock.data import ARTICLE_HOST, Article, articles, find_article
from shisui.practice.world import Routes, World

API_HOST = "np-listapi.eastmoney.com"
PAGE_SIZE = 20

_CALLBACK = re.compile(r"[\w$.]{1,100}", re.ASCII)
_COUNT = re.compile(r"[1-9][0-9]{0,5}")


def routes(world: World) -> Routes:
    """The five hosts. None has a robots.txt, as is reported of finance.eastmoney.com."""
    site = _Site(world)
    shared = [web.get("/", site.front), web.get(r"/emres/{name:newslist\.js|site\.css}", _static)]
    found: Routes = {column.host: list(shared) for column in COLUMNS}
    for column in COLUMNS:
        found[column.host].append(web.get(rf"/a/{{slug:{column.slug}}}{{page:(_[1-9]\d?)?}}.html", site.column))
    found[ARTICLE_HOST] += [
        web.get(r"/a/{id:\d{18}}.html", site.article),
        web.get(r"/news/{section:\d+},{id:\d{18}}.html", site.article),
    ]
    found[API_HOST] = [*shared, web.get("/comm/web/getNewsByColumns", site.list_api)]
    found[scores.HOST] = [*shared, *scores.routes(world)]
    found[forum.HOST] = [*shared, *forum.routes(world)]
    return found


async def _static(request: web.Request) -> web.FileResponse:
    return web.FileResponse(Path(__file__).with_name("static") / request.match_info["name"])


class _Site:
    def __init__(self, world: World) -> None:
        self.world = world

    async def front(self, request: web.Request) -> web.Response:
        return self._page("front")

    async def column(self, request: web.Request) -> web.Response:
        column = next(column for column in COLUMNS if column.slug == request.match_info["slug"])
        number = int(request.match_info["page"].lstrip("_") or 1)
        return self._page("column", column=column, number=number, size=PAGE_SIZE, api=self.world.origins[API_HOST])

    async def article(self, request: web.Request) -> web.Response:
        article = find_article(request.match_info["id"], self.world.day)
        if article is None:
            raise web.HTTPNotFound
        return self._page("article", article=article)

    async def list_api(self, request: web.Request) -> web.Response:
        body = json.dumps(self._reply(dict(request.query)), ensure_ascii=False)
        if _CALLBACK.fullmatch(callback := request.query.get("callback", "")):
            return web.Response(text=f"{callback}({body})", content_type="application/javascript")
        return web.Response(text=body, content_type="application/json")

    def _reply(self, query: dict[str, str]) -> dict[str, Any]:
        counts = ("column", "page_index", "page_size")
        wrong = [name for name in counts if not _COUNT.fullmatch(query.get(name, ""))]
        if "req_trace" not in query:
            wrong.append("req_trace")
        if wrong:
            return {"code": "0", "message": f"Missing or invalid: {', '.join(wrong)}", "data": None}
        column, number, size = (int(query[name]) for name in counts)
        listed = articles(self.world.day, column)
        items = [self._item(article) for article in listed[(number - 1) * size : number * size]]
        data = {"page_index": number, "list": items, "totle_hits": len(listed), "page_size": size}
        return {"req_trace": query["req_trace"], "code": "1", "message": "success", "data": data}

    def _item(self, article: Article) -> dict[str, str]:
        origin = self.world.origins[ARTICLE_HOST]
        return {
            "summary": article.summary or "",
            "image": "",
            "code": article.article_id,
            "np_dst": "CMS",
            "showTime": f"{article.published_at:%Y-%m-%d %H:%M:%S}",
            "uniqueUrl": origin + article.path,
            "title": article.title,
            "mediaName": article.source or "",
            "url": f"{origin}/news/1345,{article.article_id}.html",
        }

    def _page(self, name: str, **values: Any) -> web.Response:
        return self.world.html(f"stock/templates/{name}.html", columns=COLUMNS, day=self.world.day, **values)
