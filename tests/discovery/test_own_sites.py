import json
from pathlib import Path

import pytest
from aiohttp import web

BOOKS = [
    {
        "bookId": 9000 - 7 * n,
        "shelf_id": n % 3,
        "title": f"第{n}本书的故事",
        "stars": 7.5 if n == 46 else 7,
        "by": {"name": f"作者{n}"},
    }
    for n in range(47)
]
TITLES = sorted(book["title"] for book in BOOKS)
MENU = "".join(f"<li><a href='/c/{n}'>分类{n}</a> <span>({n})</span></li>" for n in range(400))
TOKEN = "f3a9c1d27b6e48059a1c"


def cards(books):
    return "".join(f"<li><a href='/b/{b['bookId']}'>{b['title']}</a><i>{b['by']['name']}</i></li>" for b in books)


def shell(body):
    return f"<!doctype html><meta charset=utf-8><div class=kinds><ul>{MENU}</ul></div>{body}"


def app(load, served=()):
    """A page with a "load more" button. `load` gives the books of batch n, and may keep a cursor in `state`."""
    return shell(f"""<ul id=books>{cards(served)}</ul><button>加载更多</button><script>
    let n = {int(bool(served))}, state = null;
    const get = (url, options) => fetch(url, options).then(reply => reply.json());
    const post = (body, headers) => get('/api', {{method: 'POST', body, headers}});
    const postJson = body => post(JSON.stringify(body), {{'content-type': 'application/json'}});
    const jsonp = url => new Promise(done => {{
      const name = 'jQuery' + Date.now() + '_' + (n + 1); // ends as the page number does
      window[name] = done;
      document.head.append(Object.assign(document.createElement('script'), {{src: url + '&cb=' + name}}));
    }});
    async function more() {{
      const reply = await ({load}); n++; state = reply.after;
      books.insertAdjacentHTML('beforeend', reply.list.map(
        b => `<li><a href="/b/${{b.bookId}}">${{b.title}}</a><i>${{b.by.name}}</i></li>`).join(''));
      document.querySelector('button').hidden = reply.list.length < 10;
    }}
    document.querySelector('button').onclick = more; if (!n) more();</script>""")


async def api(request):
    given = dict(request.query)
    if request.method == "POST":
        given |= await request.json() if request.content_type == "application/json" else await request.post()
    given |= given.get("query", {})
    start = int(given.get("skip", 0)) + 10 * int(given.get("pageIndex", 0)) + 10 * (int(given.get("pageNo", 1)) - 1)
    start = int((given.get("pageToken") or "c0")[1:]) or start
    reply = {"total": 5, "list": BOOKS[start : start + 10], "after": f"c{start + 10}" if start < 40 else None}
    if "cb" in given:
        return web.Response(text=f"{given['cb']}({json.dumps(reply)});", content_type="text/javascript")
    return reply


LISTS = {
    "offset with a cache-buster": (app("get(`/api?skip=${n * 10}&_=${Date.now()}`)"), "skip"),
    "form": (app("post(new URLSearchParams({kind: '小说', pageNo: n + 1}))"), "pageNo"),
    "nested JSON from page 0": (app("postJson({query: {pageIndex: n}, tag: null})"), "query.pageIndex"),
    "JSONP": (app("jsonp(`/api?pageNo=${n + 1}`)"), "pageNo"),
    "cursor": (app("get('/api' + (state ? `?pageToken=${state}` : ''))"), "pageToken"),
    "cursor in JSON": (app("postJson({query: {pageToken: state}})"), "query.pageToken"),
    "first batch in HTML": (app("get(`/api?pageIndex=${n}`)", BOOKS[:10]), "pageIndex"),
    "needless token": (
        app(f"post(new URLSearchParams({{skip: n * 10, k: '{TOKEN}'}}), {{'x-csrf': '{TOKEN}'}})"),
        "skip",
    ),
}


@pytest.mark.parametrize("kind", LISTS)
def test_each_kind_of_paging_gives_the_whole_list(site, discover, scraped, kind):
    (site["/"], parameter), site["/api"] = LISTS[kind], api
    found = discover(site.url())
    assert found.recipe.get("format") == "json", found.message
    assert found.recipe["paging"]["parameter"] == parameter
    assert "total" not in found.recipe["paging"]  # this one counts pages
    assert found.recipe["key"] == ["bookId"]
    assert not any(passing in found.text for passing in (TOKEN, "_=", "jQuery"))
    rows = scraped()
    assert sorted(row["title"] for row in rows) == TITLES
    assert {"bookId": "8678", "stars": 7.5, "by_name": "作者46"}.items() <= max(
        rows, key=lambda row: row["stars"]
    ).items()


@pytest.mark.parametrize("bond", ["token", "cookie"])
def test_a_bound_request_gets_a_page_recipe_without_the_secret(site, discover, scraped, bond):
    page = app(f"get(`/api?skip=${{n * 10}}{f'&token={TOKEN}' * (bond == 'token')}`)")
    site["/"] = lambda _: web.Response(text=page, content_type="text/html", headers={"Set-Cookie": f"cookie={TOKEN}"})
    site["/api"] = lambda request: (
        api(request) if {**request.query, **request.cookies}.get(bond) == TOKEN else web.Response(status=403)
    )
    found = discover(site.url(f"/?access_token={TOKEN}"))
    assert "format" not in found.recipe
    assert bond in found.message
    assert TOKEN not in found.text + found.message
    assert sorted(row["title"] for row in scraped()) == TITLES


@pytest.mark.parametrize("past_the_end", ["absent", "last", "first"])
def test_the_last_numbered_page_is_found_without_a_pager(site, discover, scraped, past_the_end):
    def page(request):
        number = max(1, int(request.query["p"]))
        number = number if number <= 6 else {"absent": None, "last": 6, "first": 1}[past_the_end]
        return number and shell(f"<ul id=books>{cards(BOOKS[number * 8 - 8 : number * 8])}</ul>")

    site["/"] = page
    assert discover(site.url("/?p=4")).recipe["start"] == [site.url("/?p={1..6}")]
    assert sorted(row["title"] for row in scraped()) == TITLES


def test_a_table_in_a_frame_is_named_by_its_headings_and_examples(site, discover, scraped):
    rows = "".join(f"<tr><td>{n:06}<td>公司{n}<td>{n}.5<td>北京 / {1990 + n}年 / 制造" for n in range(9))
    site["/"], site["/table"] = (
        shell("<iframe src=/table></iframe>"),
        f"<table><tr><th>代码<th>名称<th>价格<th>概况{rows}</table>",
    )
    assert discover(site.url(), "--example", "year=1993").recipe["key"] == ["代码"]
    assert {"代码": "000003", "名称": "公司3", "价格": 3.5, "year": 1993}.items() <= scraped()[3].items()


def test_an_earlier_recipe_is_kept(site, discover):
    site["/"] = shell(f"<ul id=books>{cards(BOOKS)}</ul>")
    Path("found.toml").write_text("mine", encoding="utf-8")
    found = discover(site.url())
    assert found.recipe["item"] == "#books > li"
    assert "第0本书的故事" in found.preview
    assert "found.old1.toml" in found.message
    assert Path("found.old1.toml").read_text(encoding="utf-8") == "mine"


@pytest.mark.parametrize(
    ("path", "words", "code", "advice"),
    [
        ("/private", [], 4, "--ignore-robots"),
        ("/moved", [], 4, "--ignore-robots"),
        ("/login", [], 4, "shisui login"),
        ("/prose", [], 5, "--example"),
        ("/gone", [], 3, "404"),
        ("/", ["--example", "title=红楼梦"], 2, "红楼梦"),
        ("/", ["--example", "title"], 2, "a name and a value"),
    ],
)
def test_failures_say_what_to_do_and_write_nothing(site, discover, path, words, code, advice):
    site["/robots.txt"] = "User-agent: *\nDisallow: /private"
    site["/"], site["/prose"] = shell(f"<ul>{cards(BOOKS)}</ul>"), shell("<h1>关于</h1><p>一家书店。")
    site["/login"] = "<title>登录</title><input type=password>"
    site["/moved"] = lambda _: web.Response(status=302, headers={"Location": "/private"})
    found = discover(site.url(path), *words)
    assert (found.code, found.text) == (code, "")
    assert advice in found.message
    assert not site.hits("/private")
