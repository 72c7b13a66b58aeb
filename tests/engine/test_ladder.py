"""Speed never buys a wrong row."""

import asyncio
import re
from pathlib import Path

import pytest
from aiohttp import web

PAGES = 24
RECIPE = """name = "t"\nstart = "SITE/list?page={1..24}"\nitem = "li"\nkey = "id"
[fields]\nid = "::attr(id)"\nprice = "b" """
RIGHT = [{"id": f"{page}-{n}", "price": f"¥{page}{n}"} for page in range(1, PAGES + 1) for n in range(3)]

FILL = "for (const b of document.querySelectorAll('b')) b.textContent = '¥' + b.parentNode.id.replace('-', '')"
APP = f"""const late = LATE;
if (late && !document.querySelector('li'))
  list.innerHTML = [0, 1, 2].map(n => `<li id=${{PAGE}}-${{n}}><b></b>`).join('');
if (late) setTimeout(() => {{ {FILL} }}, 20);"""


def items(page, price="¥{page}{n}"):
    return "".join(f"<li id={page}-{n}><b>{price.format(page=page, n=n)}</b>" for n in range(3))


@pytest.fixture
def run(shisui, site):
    def run(body, *options, late="false"):
        def listing(request):
            page = int(request.query["page"])
            content = body(page)
            script = f"<script>const PAGE = {page}, TOKEN = 'x{page}'</script><script src=/app.js></script>"
            return f"<ul id=list>{content}</ul>{script}" if isinstance(content, str) else content

        site["/list"] = listing
        site["/app.js"] = lambda _: web.Response(text=APP.replace("LATE", late), content_type="text/javascript")
        Path("r.toml").write_text(RECIPE.replace("SITE", site.origin), encoding="utf-8")
        result = shisui("scrape", "r.toml", *options)
        assert result.code == 0, result.message
        result.ways = {way: int(count) for count, way in re.findall(r"(\d+) (drawn|lean|over)", result.message)}
        return result

    return run


@pytest.mark.parametrize(("mode", "way"), [("auto", "over"), ("browser", "lean")])
def test_a_static_list_steps_down(run, driver, mode, way):
    result = run(items, "--mode", mode, "--driver", driver)
    assert (result.rows, result.ways) == (RIGHT, {way: PAGES - 1, "drawn": 1})


def test_a_scripted_list_goes_lean_and_loads_no_pictures(run, site, driver):
    result = run(lambda page: f"<img src=/picture/{page}.png>", "--driver", driver, late="true")
    assert (result.rows, result.ways) == (RIGHT, {"lean": PAGES - 1, "drawn": 1})
    assert len(site.hits("/picture")) <= 5  # the proof, the last check, and a new tab's first page


def test_a_list_that_needs_layout_stays_drawn(run):
    result = run(lambda page: items(page, "?"), late="document.body.offsetHeight > 0")
    assert (result.rows, result.ways) == (RIGHT, {"drawn": PAGES})


LATE_PAGES = {
    "no items": lambda page: "",
    "an empty field": lambda page: items(page, ""),
    "a dash for a field": lambda page: items(page, "—"),
    "other markup": lambda page: items(page, "{n}").replace("<b>", "<b data-lazy=1>"),
}


@pytest.mark.parametrize("kind", LATE_PAGES)
def test_a_few_late_pages_that_the_same_script_fills(run, kind):
    result = run(lambda page: (LATE_PAGES[kind] if page in (17, 21) else items)(page), late="[17, 21].includes(PAGE)")
    assert result.rows == RIGHT
    assert "over" not in result.ways


def test_a_late_page_with_a_script_of_its_own(run):
    assert (
        run(lambda page: items(page, "{n}") + f"<script>{FILL}</script>" if page == 19 else items(page)).rows == RIGHT
    )


@pytest.mark.parametrize("limit", [None, 60])
def test_what_no_guard_sees_is_redone_after_the_last_check(run, limit):
    result = run(
        lambda page: items(page, "old {n}" if page > 12 else "¥{page}{n}"),
        *(["--limit", limit] if limit else []),
        late="PAGE > 12",
    )
    assert result.rows == RIGHT[:limit]


def test_a_check_vouches_for_no_later_page(run, monkeypatch):
    monkeypatch.setattr("scrapers.engine.kinds._FIRST_CHECK", PAGES - 6)  # the rest is stored while it is drawn
    result = run(lambda page: items(page, "old {n}" if page == PAGES else "¥{page}{n}"), late=f"PAGE == {PAGES}")
    assert result.rows == RIGHT


def test_a_long_unpaced_list_keeps_to_its_concurrency(shisui, site):
    under_way, peaks = [], []

    async def listing(request):
        under_way.append(request.query["page"])
        peaks.append(len(under_way))
        await asyncio.sleep(0.002)
        under_way.pop()
        return f"<ul>{items(request.query['page'])}</ul>"

    site["/list"] = listing
    Path("r.toml").write_text(RECIPE.replace("SITE", site.origin).replace("..24", "..600"), encoding="utf-8")
    result = shisui("scrape", "r.toml", "--delay", "0", "--concurrency", "3")
    assert [row["id"] for row in result.rows] == [f"{page}-{n}" for page in range(1, 601) for n in range(3)]
    assert max(peaks) == 3


def test_an_error_is_no_verdict(run):
    asked = []

    def body(page):
        asked.append(page)
        return web.Response(status=503) if len(asked) == 2 else items(page)

    result = run(body)
    assert result.rows == RIGHT and result.ways["over"] >= PAGES - 2


def test_a_static_scraper_starts_no_browser(shisui, monkeypatch):
    monkeypatch.setenv("SHISUI_BROWSER", "no-such-browser")
    assert "10 over plain HTTP" in shisui("douban", "top250", "--practice").message
