"""A site of hard pages that all show the same 300 rows."""

import asyncio
import json
from pathlib import Path

import pytest
from aiohttp import web

HERE = Path(__file__).parent
ROWS = [{"id": n, "title": f"影片{n}镕𠮷€", "score": n * 7 % 100} for n in range(1, 301)]
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
FIELDS = """
[fields]
id = { select = ".id", type = "int" }
title = ".title"
score = { select = ".score", type = "int" }
"""


class HardSite:
    def __init__(self, site, shisui, driver):
        self.site, self._shisui, self._driver = site, shisui, driver
        self.troubles = {}
        """By a batch's first row, what happens to each request for it: a status, seconds, "reset" or "cut"."""
        site["*"], site["/rows"], site["/picture"], site["/hang"] = self._file, self._rows, self._picture, self._hang

    def scrape(self, start, paging="", item=".row", extra='key = "id"'):
        addresses = [self.site.url(f"/{one}") for one in ([start] if isinstance(start, str) else start)]
        recipe = f'name = "rows"\nstart = {json.dumps(addresses)}\nitem = "{item}"\n{extra}\n{FIELDS}'
        Path("recipe.toml").write_text(recipe + (paging and f"[paging]\n{paging}"), encoding="utf-8")
        return self._shisui("scrape", "recipe.toml", "--driver", self._driver)

    def check(self, start, paging="", end="", **recipe):
        """Every row comes out right, once and in order, and the summary says why the list ended."""
        result = self.scrape(start, paging, **recipe)
        rows = sorted(result.rows, key=lambda row: row["id"]) if isinstance(start, list) else result.rows
        assert (result.code, len(rows)) == (0, len(ROWS)), result.message
        assert rows == ROWS
        assert end in result.message

    @staticmethod
    def _file(request):
        path = HERE / ("" if request.path.startswith("/node_modules/") else "pages") / request.path[1:]
        if not path.is_file():
            return None
        kind = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}[path.suffix]
        if "gb2312" in path.name:
            text = path.read_text(encoding="utf-8").replace("ROWS", json.dumps(ROWS, ensure_ascii=False))
            return web.Response(body=text.encode("gb18030"), content_type=kind)
        return web.Response(body=path.read_bytes(), content_type=kind, charset="utf-8")

    async def _rows(self, request):
        query = request.query
        size = int(query["size"])
        start = int(query["start"]) if "start" in query else (int(query["page"]) - 1) * size
        body = json.dumps({"data": ROWS[start : start + size], "last_page": len(ROWS) // size})
        body, kind = (f"{query['callback']}({body})", "text/javascript") if "callback" in query else (body, "text/json")
        trouble = self.troubles[start].pop(0) if self.troubles.get(start) else 0.02
        if isinstance(trouble, int):
            return web.Response(status=trouble, headers={"Retry-After": "1"} if trouble == 429 else {})
        if isinstance(trouble, float):
            await asyncio.sleep(trouble)
            return web.Response(text=body, content_type=kind)
        reply = web.StreamResponse(headers={"Content-Type": kind, "Content-Length": str(len(body))})
        if trouble == "cut":
            await reply.prepare(request)
            await reply.write(body[:50].encode())
            await asyncio.sleep(0.05)
        request.transport.abort()
        return reply

    @staticmethod
    async def _picture(_):
        await asyncio.sleep(0.1)
        return web.Response(text=PICTURE, content_type="image/svg+xml")

    @staticmethod
    async def _hang(_):
        await asyncio.sleep(60)
        return {}


@pytest.fixture
def hard(site, shisui, driver):
    return HardSite(site, shisui, driver)


@pytest.fixture
def rows():
    return ROWS
