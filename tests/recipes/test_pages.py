import re
from pathlib import Path

import pytest
from aiohttp import web

from tests.support import get_json

HEAD = 'name = "films"\nstart = "SITE/list/"\nitem = "li"\nkey = "id"\n'
FILM = """<base href="/films/"><ul><li data-id="007"><h2><a href="a?x=1&amp;y=2"> 少年
    时代 </a></h2><i>剧情</i><i>家庭</i><b>1.2万人评价</b><p>上映：2014年7月11日<br>片长 165 分钟<script>x</script>
    <li data-id="008"><h2>Plain</h2><b>暂无</b></ul>"""


def test_every_kind_of_field(cook, site):
    site["/list/"] = FILM
    result = cook(
        HEAD
        + r"""[fields]
        id = "::attr(data-id)"
        "片名" = "h2"
        url = { select = ".//h2/a/@href", type = "url" }
        tags = { select = "i", many = true }
        last_tag = "./i[last()]"
        votes = { select = "b", type = "int" }
        minutes = { select = "p", regex = '片长 (\d+)', type = "int" }
        shown = { select = "p", regex = '\d+年\d+月\d+日', type = "date" }
        note = "p::text"
        typo = ".nothing"
        """
    )
    first = {"id": "007", "片名": "少年 时代", "url": site.url("/films/a?x=1&y=2"), "tags": ["剧情", "家庭"]}
    first |= {"last_tag": "家庭", "votes": 12000, "minutes": 165, "shown": "2014-07-11", "typo": None}
    first["note"] = "上映：2014年7月11日 片长 165 分钟"
    assert result.rows == [first, dict.fromkeys(first) | {"id": "008", "片名": "Plain"}]
    assert result.code == 0 and "every row lacks typo" in result.message


@pytest.mark.parametrize(
    ("field", "code", "words"),
    [
        ('{ select = "b", type = "int" }', 3, "value will not convert to int"),
        ('{ select = "i", required = true }', 3, "value is missing"),
        ('{ select = "u", required = true }', 5, "value is missing"),
    ],
)
def test_a_bad_value_is_reported(cook, site, field, code, words):
    site["/list/"] = "<li id=1><b>12</b><i>x</i><li id=2><b>many</b>"
    result = cook(f'{HEAD}[fields]\nid = "::attr(id)"\nvalue = {field}', "--mode", "http")
    assert (result.code, len(result.rows)) == (code, code == 3)
    assert words in result.message


def test_without_a_key_equal_rows_of_a_page_are_kept(cook, site):
    site["/list/"] = "<table><tr><th>name<tr><td>a<tr><td>b<tr><td>a</table>"
    recipe = 'name = "a \\"b\\"; --"\nstart = "SITE/list/"\nitem = "//tr"\n[fields]\n"x\\"y" = "td"'
    for _ in range(2):
        assert cook(recipe, "--mode", "http").rows == [{'x"y': name} for name in "aba"]


@pytest.mark.parametrize("mode", ["auto", "browser", "http"])
def test_next_links_and_detail_pages(cook, site, mode):
    def listing(request):
        page = int(request.query.get("page", 1))
        films = "".join(f'<li id={page}{n}><a href="/film/{n and page}">x</a></li>' for n in range(2))
        return f'{films}<a class="next {"disabled" * (page == 3)}" href="?page={page + 1}">next</a>'

    site["/list/"] = listing
    site["*"] = lambda request: None if request.path == "/film/2" else f"<h1>by {request.path[-1]}</h1>"
    recipe = """[fields]\nid = "::attr(id)"\nlink = "a::attr(href)"\n[paging]\nnext = "a.next"
        [detail]\nurl = "link"\n[detail.fields]\ndirector = "h1" """
    result = cook(HEAD + recipe, "--mode", mode)
    directors = {"10": "by 0", "11": "by 1", "20": "by 0", "21": None, "30": "by 0", "31": "by 3"}
    assert [(row["id"], row["director"]) for row in result.rows] == list(directors.items())
    assert result.code == 3 and "/film/2: status 404" in result.message
    assert [row["director"] for row in cook(HEAD + recipe, "--mode", mode, "--limit", 3).rows] == [
        "by 0",
        "by 1",
        "by 0",
    ]


@pytest.mark.parametrize("how", ["get", "post", "script"])
def test_each_combination_of_a_form_is_submitted_once(cook, site, driver, how):
    script = """<script>document.forms[0].onsubmit = async event => { event.preventDefault();
        const query = new URLSearchParams(new FormData(event.target));
        out.innerHTML = await (await fetch('/find?' + query)).text() }</script>"""
    site["/list/"] = f"""<form action=/find method={how}><label for=c>城市：</label>
        <select id=c name=city><option value=bj>北京<option value=sh>上海</select>
        <input name=q placeholder=关键词><input type=submit></form><ul id=out></ul>{script * (how == "script")}"""
    asked = []

    async def find(request):
        form = await request.post() or request.query
        asked.append((form["city"], form["q"]))
        return "<p>nothing" if asked[-1] == ("sh", "2") else "<li id={city}{q}>x</li>".format_map(form)

    site["/find"] = find
    recipe = (
        '[fields]\nid = "::attr(id)"\ncity = { form = "城市" }\n[form]\n"城市" = ["北京", "上海"]\n"关键词" = [1, 2, 1]'
    )
    result = cook(HEAD + recipe, "--driver", driver)
    assert result.code == 0, result.message
    assert [tuple(row.values()) for row in result.rows] == [("bj1", "北京"), ("bj2", "北京"), ("sh1", "上海")]
    assert sorted(asked) == [("bj", "1"), ("bj", "2"), ("sh", "1"), ("sh", "2")]


def test_a_safety_cap_is_not_complete(cook, site, monkeypatch):
    monkeypatch.setattr("scrapers.engine.rendering.MOST_STEPS", 5)
    site["/list/"] = "<li id=1>x</li><button onclick='document.querySelector(`li`).id++'>next</button>"
    result = cook(HEAD + '[fields]\nid = "::attr(id)"\n[paging]\nnext = "button"')
    assert (result.code, len(result.rows)) == (3, 5) and "safety cap" in result.message


def test_gb2312_pages_may_hold_gb18030(cook, site):
    body = "<meta charset=gb2312><li id=1>朱镕基𠮷</li>".encode("gb18030")
    site["/list/"] = lambda _: web.Response(body=body, headers={"Content-Type": "text/html"})
    assert cook(HEAD + '[fields]\nid = "::text"', "--mode", "http").rows == [{"id": "朱镕基𠮷"}]


ROUTES = {
    "static": "",
    "xhr": "",
    "signed": "",
    "scroll": "[paging]\nscroll = true",
    "pager": '[paging]\nnext = "#next"',
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("faults", [0, 0.2])
def test_the_yardstick(cook, yardstick, yardstick_folder, route, faults):
    origin = yardstick(pages=10, faults=faults)
    start = f"{origin}/{route}/list" + "?page={1..10}" * (not ROUTES[route])
    recipe = re.sub(r"http://[^\"]+", start, (yardstick_folder / "films.toml").read_text("utf-8"))
    result = cook(recipe + ROUTES[route], "--driver", "selenium" if faults else "playwright")
    assert result.code == 0, result.message
    assert result.rows == get_json(f"{origin}/truth")
    assert ("faults" in get_json(f"{origin}/stats")) == bool(faults)


def test_the_manuals_own_scraper_runs(shisui, site):
    manual = (Path(__file__).parents[2] / "docs/your-own-scraper.md").read_text("utf-8")
    Path("films.py").write_text(re.search(r"```python\n(.*?)```", manual, re.S)[1], encoding="utf-8")
    site["/"] = "<div class=film data-id=1><h2>A</h2><b class=rating>9.5</b></div>"
    assert shisui("scrape", "films.py", "--url", site.url()).rows == [{"id": "1", "title": "A", "rating": 9.5}]
    Path("films.py").write_text("x = 1\ny = z", encoding="utf-8")
    assert "films.py, line 2: NameError" in shisui("scrape", "films.py").message


@pytest.mark.parametrize(
    ("html", "code"),
    [
        ("<p>暂无数据</p>", 0),
        ('<p style="display:none">暂无数据</p><div class=new-look>片名</div>', 5),
        ("<div class=new-look>片名 0 条评论</div><footer>没有找到想要的？</footer>", 5),
        ("<title>安全验证</title><p>暂无数据</p>", 4),
    ],
)
def test_only_a_visible_notice_makes_a_page_rightly_empty(cook, site, html, code):
    site["/list/"] = html
    assert cook(HEAD + '[fields]\nid = "::text"', "--mode", "http").code == code


def test_searches_that_all_show_nothing_are_no_success(cook, site):
    site["/list/"], site["/find"] = "<form action=/find><input name=q></form>", "<div class=new-look>片名</div>"
    assert cook(HEAD + '[fields]\nid = "::text"\n[form]\nq = ["a", "b"]').code == 5


def test_a_value_that_left_its_detail_page_leaves_the_row(cook, site):
    site["/list/"], site["/film"] = "<li id=1><a href=/film>x</a>", "<h1>on sale</h1>"
    recipe = HEAD + '[fields]\nid = "::attr(id)"\nlink = "a::attr(href)"\n[detail]\nurl = "link"\nfields.offer = "h1"'
    assert cook(recipe, "--mode", "http").rows[0]["offer"] == "on sale"
    site["/film"] = "<p>"
    assert cook(recipe, "--mode", "http").rows[0]["offer"] is None
