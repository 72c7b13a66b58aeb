import json
from pathlib import Path

import pytest
from aiohttp import web

from tests.support import serving

FILMS = [{"id": n, "名": f" 片 {n}", "info": {"score": n / 2, "tags": ["a", "b"]}, "at": 1767283200} for n in range(23)]
ROWS = [
    {"id": str(n), "title": f"片 {n}", "score": n / 2, "tags": ["a", "b"], "at": "2026-01-02T00:00:00+08:00"}
    for n in range(23)
]
FIELDS = """name = "films"\nformat = "json"\nitem = "data.list"\nkey = ["id"]
[fields]\nid = "id"\ntitle = "名"\nscore = { select = "info.score", type = "float" }
tags = { select = "info.tags", many = true }\nat = { select = "at", type = "datetime" }\n[paging]\n"""


def reply(start, **more):
    return {"code": 0, "data": {"list": FILMS[start : start + 5], "total": len(FILMS), **more}}


async def by_form(request):
    return reply((int((await request.post())["p"]) - 1) * 5)


async def by_body(request):
    return reply((await request.json())["query"]["from"])


def by_cursor(request):
    start = int(request.query.get("after", "c0")[1:])
    return reply(start, cursor=f"c{start + 5}" if start < 20 else None, url=f"?after=c{start + 5}" * (start < 20))


def page(request):
    return (int(request.query["p"]) - 1) * 5


WAYS = {
    "until empty": ("?p=1", "", 'parameter = "p"', lambda r: reply(page(r)), 6),
    "stated total": ("?p=1", "", 'parameter = "p"\ntotal = "data.total"', lambda r: reply(page(r)), 5),
    "more flag": ("?p=1", "", 'parameter = "p"\nmore = "data.more"', lambda r: reply(page(r), more=page(r) < 20), 5),
    "an empty page between": (
        "?p=1",
        "",
        'parameter = "p"\nmore = "data.more"',
        lambda r: reply(99 if page(r) == 10 else page(r) - 5 * (page(r) > 10), more=page(r) < 25),
        6,
    ),
    "until 404": ("?p=1", "", 'parameter = "p"', lambda r: reply(page(r)) if page(r) < 23 else None, 6),
    "until null": ("?p=1", "", 'parameter = "p"', lambda r: reply(page(r)) if page(r) < 23 else {"code": 9}, 6),
    "last page again": ("?p=1", "", 'parameter = "p"', lambda r: reply(min(page(r), 20)), 6),
    "jsonp": ("?p=1", "", 'parameter = "p"', lambda r: f"/**/cb_1({json.dumps(reply(page(r)))});", 6),
    "form body": ("", 'method = "post"\nbody = "q=%E4%B8%AD&p=1"', 'parameter = "p"', by_form, 6),
    "json body": ("", 'method = "POST"\nbody.query.from = 0', 'parameter = "query.from"\nstep = 5', by_body, 6),
    "cursor": ("", "", 'parameter = "after"\ncursor = "data.cursor"', by_cursor, 5),
    "next address": ("", "", 'next = "data.url"', by_cursor, 5),
}


@pytest.mark.parametrize("way", WAYS)
def test_paging_goes_to_the_end_of_the_data(cook, site, way):
    query, top, paging, site["/api"], requests = WAYS[way]
    result = cook(f'start = "SITE/api{query}"\n{top}\n{FIELDS}{paging}')
    assert (result.code, result.rows) == (0, ROWS), result.message
    assert len(site.hits("/api")) == requests and "The list ended" in result.message


@pytest.mark.parametrize(
    ("paging", "api", "words"),
    [
        ("", lambda r: reply(0), "same rows"),
        ("", lambda r: reply(page(r)) if page(r) < 10 else {"code": 500, "data": None}, "error in place of data"),
        ("", lambda r: reply(page(r)) if page(r) < 10 else {"code": 0, "msg": "too often"}, "error in place of data"),
        ('total = "data.total"', lambda r: reply(page(r) if page(r) < 10 else 99), "has 23 rows, but gave 10"),
    ],
)
def test_a_list_that_breaks_off_is_not_complete(cook, site, monkeypatch, paging, api, words):
    monkeypatch.setattr("scrapers.engine.retries.FIRST_WAIT", 0.01)
    site["/api"] = api
    result = cook(f'start = "SITE/api?p=1"\n{FIELDS}parameter = "p"\n{paging}')
    assert result.code == 3 and words in result.message


@pytest.mark.parametrize("how", ["redirect", "next address"])
def test_headers_stay_with_their_origin(cook, site, how):
    with serving() as other:
        other["/"] = reply(5)
        moved = web.Response(status=302, headers={"Location": other.url()})
        site["/api"] = (lambda _: moved) if how == "redirect" else reply(0, url=other.url())
        cook(f'start = "SITE/api"\nheaders.Authorization = "secret"\n{FIELDS}next = "data.url"')
    assert site.hits("/api")[0].headers["Authorization"] == "secret"
    assert other.hits("/")[-1].path == "/" and "secret" not in str(other.log)
    assert b"secret" not in Path("shisui.db").read_bytes()
