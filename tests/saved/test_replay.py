"""`--save-pages`, then `--from`."""

import json
from pathlib import Path

import pytest
from aiohttp import web

NEXT = '[paging]\nnext = "a.next"\n'


@pytest.mark.parametrize(
    "command",
    [
        "stock commentary --bodies --limit 7",
        "stock commentary --since 2d",
        "douban chart --genre 喜剧 --limit 30",
    ],
)
def test_a_replay_keeps_the_runs_arguments(shisui, command):
    words = command.split()
    live = shisui(*words, "--practice", "--save-pages", "kept")
    again = shisui(*words[:2], "--from", "kept", "--db", "again.db")
    assert (live.code, again.code) == (0, 0), again.message
    assert live.rows and again.rows == live.rows and "lacks" not in again.message


def test_practice_pages_never_enter_a_real_table(shisui):
    shisui("douban", "film", "--practice", "--save-pages", "kept")
    result = shisui("douban", "film", "--from", "kept")
    assert result.rows[0]["practice"] and "practice_douban_film" in result.message
    assert "`shisui douban film`" in shisui("douban", "top250", "--from", "kept").message


def test_a_continued_run_and_a_second_run_share_a_folder(shisui, site, recipe, listing):
    site["/1"], site["/2"] = (
        listing(1, 2, tail='<a class="next" href="/2">下一页</a>'),
        lambda _: web.Response(status=403),
    )
    command = (*recipe(site.url("/1"), NEXT), "--mode", "http")

    def replay():
        return shisui("scrape", "films.toml", "--from", "kept", "--db", "again.db")

    assert shisui(*command, "--save-pages", "kept").code == 4
    assert "lacks 1 page" in replay().message
    assert "--fresh" in shisui(*command, "--save-pages", "elsewhere").message
    (file,) = Path("kept").iterdir()
    file.write_bytes(file.read_bytes() + b'{"type":"step","pa')
    assert replay().code == 2
    site["/2"] = listing(3, 4)
    live = shisui(*command, "--save-pages", "kept")
    assert len(live.rows) == 4 and replay().rows == live.rows
    site["/2"] = listing(3, 4, title="新")
    live = shisui(*command, "--save-pages", "kept")
    assert len(list(Path("kept").iterdir())) == 2 and replay().rows == live.rows


def test_pages_that_were_read_twice_give_their_last_rows(shisui, site, recipe, listing):
    site["*"] = lambda request: listing(f"a{request.path}", f"b{request.path}", tail="<script src='/s.js'></script>")
    site["/s.js"] = lambda _: web.Response(
        text="if (location.pathname.slice(1) > 8) document.querySelector('.film').dataset.id += ' drawn'",
        content_type="text/javascript",
    )
    live = shisui(*recipe(site.url("/{1..14}")), "--save-pages", "kept", "--concurrency", 2)
    (file,) = Path("kept").iterdir()
    assert "withdrawal" in [json.loads(line)["type"] for line in file.read_bytes().splitlines()]
    assert shisui("scrape", "films.toml", "--from", "kept", "--db", "again.db").rows == live.rows
    assert sum("drawn" in row["id"] for row in live.rows) == 6


def test_no_secret_is_kept(shisui, site, save):
    async def reply(request):
        page = (await request.json())["page"]
        response = web.json_response({"rows": [{"id": page}] * (page < 3)})
        response.set_cookie("session", "hunter2")
        return response

    site["/api"] = reply
    lines = [
        f'name = "rows"\nformat = "json"\nstart = ["{site.url("/api")}"]\nitem = "rows"\nkey = ["id"]\nmethod = "POST"',
        'body = { page = 1, password = "hunter2" }\nheaders = { X-Own = "hunter2" }',
        '[fields]\nid = "id"\n[paging]\nparameter = "page"',
    ]
    live = shisui("scrape", save("rows.toml", "\n".join(lines)), "--save-pages", "kept")
    again = shisui("scrape", "rows.toml", "--from", "kept", "--db", "again.db")
    assert len(live.rows) == 2 and (again.code, again.rows) == (0, live.rows)
    assert not any(b"hunter2" in file.read_bytes() for file in Path("kept").iterdir())
