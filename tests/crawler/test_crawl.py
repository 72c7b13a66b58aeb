import gzip
import random

import pytest
from aiohttp import web

from shisui.cli import main
from tests.support import serving

TREE = {"A": "BC", "B": "DE", "E": "I", "C": "FGH"}


def page(title, *links, text=""):
    return f"<title>{title}</title><p>{text}</p>" + "".join(f'<a href="{link}">{link}</a>' for link in links)


def graph(site, links):
    site["*"] = lambda request: page(name := request.path[1:], *(f"/{one}" for one in links.get(name, "")), "/A")


def asked(site):
    return "".join(hit.path[1:] for hit in site.log if hit.path != "/robots.txt")


def by_path(result, site):
    return {row["url"].removeprefix(site.origin): row for row in result.rows}


@pytest.mark.parametrize(
    ("order", "links", "visits"),
    [
        ("bfs", TREE, "ABCDEFGHI"),
        ("dfs", TREE, "ABDEICFGH"),
        ("backlinks", {"A": "BCDE", "B": "E", "E": "D"}, "ABEDC"),
        ("pagerank", {"A": "BC", "B": "DEFG", "C": "H"}, "ABCHDEFG"),
    ],
)
def test_orders(shisui, site, order, links, visits):
    graph(site, links)
    result = shisui("crawl", site.url("/A"), "--order", order, "--concurrency", 1)
    assert (result.code, asked(site)) == (0, visits), result.message


def test_the_large_site_goes_first(shisui, site):
    with serving() as large:
        graph(site, {"A": "BC"})
        graph(large, {"A": "BCDEFG"})
        shisui("crawl", large.url("/A"), site.url("/A"), "--order", "large-site", "--concurrency", 1)
    assert large.hits("/E")[0].time < site.hits("/A")[0].time


def test_a_row_holds_the_page(shisui, site):
    site["/"] = """<title> 首页 </title><nav><a href="/gone#top">菜单</a></nav><div class=has-sidebar><h1>标题</h1>
        <p>第一段 <b>粗</b>体<p>第二段，写得长一些
        <div class=sidebar>广告</div></div><footer>版权</footer><a href="mailto:a@b"></a>"""
    result = shisui("crawl", site.url())
    home, gone = result.rows
    assert result.code == 0
    assert (home["title"], home["text"]) == ("首页", "标题 第一段 粗体 第二段，写得长一些")
    assert (home["status"], home["depth"], home["links"]) == (200, 0, [site.url("/gone")])
    assert (gone["status"], gone["depth"], gone["text"]) == (404, 1, None)


@pytest.mark.parametrize(
    ("options", "visits"),
    [("--depth 1", "ABC"), ("--limit 4", "ABCD"), ("--exclude /C", "ABDEI"), ("--include /[BE]", "ABE")],
)
def test_limits_and_patterns(shisui, site, options, visits):
    graph(site, TREE)
    result = shisui("crawl", site.url("/A"), "--concurrency", 1, *options.split())
    assert (result.code, asked(site), len(result.rows)) == (0, visits, len(visits))


def test_what_is_left_alone(shisui, site):
    with serving() as other:
        site["/robots.txt"] = lambda _: web.Response(text="User-agent: *\nDisallow: /x")
        site["/"] = f"""<style>.trap {{ display: none }} @media print {{ .fine {{ display: none }} }}</style>
            <a href=/x1>robots</a> <a href=/t1 rel=nofollow>no</a> <a href=/t2 style="display:none">t</a>
            <div hidden><a href=/t3>t</a></div> <p class=trap><a href=/t4>t</a></p> <a href=/t5.zip>zip</a>
            <a href="{other.url()}">other</a> <a href=/out>out</a> <a href=/toX>x</a> <a class=fine href=/meta>m</a>"""
        site["/meta"] = "<meta name=robots content='noindex, nofollow'><a href=/t6>t</a>"
        site["/out"] = lambda _: web.Response(status=302, headers={"Location": other.url()})
        site["/toX"] = lambda _: web.Response(status=302, headers={"Location": "/x2"})
        result = shisui("crawl", site.url())
    assert (result.code, list(by_path(result, site))) == (0, ["/", "/meta"])
    assert other.log == site.hits("/x") == [] and [hit.path for hit in site.hits("/t")] == ["/toX"]
    assert "Passed over 3 links" in result.message


def test_addresses_are_compared_exactly(shisui, site):
    site["/"] = page("", "/a?x=1&y=2", "/a?y=2&x=1#top", "/A", "/#/route", "/old", "/new")
    site["/old"] = lambda _: web.Response(status=301, headers={"Location": "/new"})
    site["*"] = page("")
    result = shisui("crawl", site.url(), "--concurrency", 1)
    assert list(by_path(result, site)) == ["/", "/a?x=1&y=2", "/A", "/#/route", "/new"]
    assert len(site.hits("/new")) == 1


def test_sitemaps(shisui, site):
    def sitemap(kind, *paths):
        return f"<{kind}>" + "".join(f"<url><loc>{site.url(path)}</loc></url>" for path in paths) + f"</{kind}>"

    site["/robots.txt"] = lambda _: web.Response(text=f"Sitemap: {site.url('/index.xml')}")
    site["/index.xml"] = lambda _: web.Response(text=sitemap("sitemapindex", "/one.xml.gz", "/lost.xml"))
    site["/one.xml.gz"] = lambda _: web.Response(body=gzip.compress(sitemap("urlset", "/p?a=1&amp;b=2").encode()))
    site["/"] = site["/p"] = page("")
    result = shisui("crawl", site.url())
    assert (result.code, list(by_path(result, site))) == (0, ["/", "/p?a=1&b=2"]), result.message
    assert len(shisui("crawl", site.url(), "--no-sitemaps").rows) == 1


def test_a_page_that_scripts_draw_is_rendered(shisui, site):
    site["/"] = "<title>app</title><body><script>document.body.innerHTML = '<p>drawn <a href=/plain>on</a>'</script>"
    site["/plain"] = page("plain", text="served")
    result = shisui("crawl", site.url())
    assert [row["text"] for row in result.rows] == ["drawn on", "served"]
    assert "1 drawn" in result.message and "1 over plain HTTP" in result.message


def test_a_focused_crawl_takes_the_best_first_and_drops_the_rest(shisui, site):
    site["/"] = "<a href=/1>体育</a><a href=/2>新能源车销量</a>"
    site["/1"] = "<p>足球</p><a href=/3>篮球</a><a href=/4><img alt=新能源汽车></a>"
    site["/2"] = "<p>新能源汽车的电池</p><a href=/5>更多</a>"
    site["*"] = "<p>完</p>"
    shisui("crawl", site.url(), "--topic", "新能源汽车", "--concurrency", 1)
    assert asked(site) == "2514"


class Versions:
    """Pages that answer If-None-Match."""

    def __init__(self, site, **pages):
        self.pages, site["*"] = pages, self

    def __call__(self, request):
        if (text := self.pages.get(request.path[1:])) is None:
            return None
        tag = {"ETag": f'"{hash(text)}"'}
        if request.headers.get("If-None-Match") == tag["ETag"]:
            return web.Response(status=304, headers=tag)
        return web.Response(text=text, content_type="text/html", headers=tag)


def test_an_incremental_crawl_reports_what_changed(shisui, site):
    pages = Versions(
        site, A=page("a", "/B", "/C"), B=page("b", "/D", "/E"), C=page("c"), D=page("d"), E=page("e")
    ).pages
    assert "5 new" in shisui("crawl", site.url("/A"), "--incremental").message
    pages |= {"B": page("b", "/D", "/F"), "E": None, "F": page("f")}
    site["/C"] = page("c")  # no validator: the content decides
    result = shisui("crawl", site.url("/A"), "--incremental")
    changes = {path: row["change"] for path, row in by_path(result, site).items()}
    assert changes == dict.fromkeys(["/A", "/C", "/D"], "unchanged") | {"/B": "changed", "/E": "gone", "/F": "new"}
    assert "1 new, 1 changed, 1 gone, 3 unchanged" in result.message
    assert "If-None-Match" in site.hits("/D")[1].headers
    assert [by_path(result, site)[path][name] for path in ("/D", "/E") for name in ("title", "depth")] == [
        "d",
        2,
        "e",
        2,
    ]


@pytest.mark.parametrize(("policy", "slow_visits"), [("uniform", 10), ("rate", 4), ("class", 4)])
def test_revisits(shisui, site, policy, slow_visits):
    pages = Versions(site, slow=page("slow")).pages
    for run in range(10):
        pages["fast"] = page(run, "/slow")
        assert len(shisui("crawl", site.url("/fast"), "--incremental", "--revisit", policy).rows) == 2
    assert (len(site.hits("/fast")), len(site.hits("/slow"))) == (10, slow_visits)


def test_near_duplicates_are_marked(shisui, site):
    first, other = (
        "".join(random.Random(seed).choices("沪深两市成交放量板块轮动资金流入科技消费银行", k=800)) for seed in (1, 2)
    )
    site["/"] = page("", "/1", "/2", "/3")
    site["/1"], site["/2"], site["/3"] = (
        page("", text=first),
        page("", text=other),
        page("", text=f"转载：{first}（完）"),
    )
    for _ in range(2):
        rows = shisui("crawl", site.url(), "--concurrency", 1).rows
        assert [row["duplicate_of"] for row in rows] == [None, None, None, site.url("/1")]


def test_syndicated_commentary_is_marked(shisui):
    rows = {row["article_id"]: row for row in shisui("stock", "commentary", "--practice").rows}
    copies = [row for row in rows.values() if row["duplicate_of"]]
    assert 0 < len(copies) < len(rows) / 5
    assert all(rows[row["duplicate_of"]]["duplicate_of"] is None for row in copies)


def test_runs_lists_failures(shisui, site, capsys, monkeypatch):
    monkeypatch.setattr("scrapers.engine.retries.FIRST_WAIT", 0.01)
    site["/"], site["/bad"] = page("", "/bad"), lambda _: web.Response(status=500)
    assert shisui("crawl", site.url()).code == 3
    assert main(["runs"]) == 0
    listing = capsys.readouterr().out
    assert "web_pages: incomplete, can be continued; 1 row from 1 page" in listing
    assert f"{site.url('/bad')}: status 500" in listing
