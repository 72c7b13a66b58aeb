"""A real scheduler and real workers, in folders where the user's files are not."""

import asyncio
import itertools
import threading
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from aiohttp import web

import shisui as package
from benchmarks import servers
from tests.support import get_json

SCRAPER = """
import shisui
from my_units import in_metres

class Tree(shisui.Record):
    name: str
    height: float
    tags: list[str] | None = None

    @classmethod
    def of(cls, item):
        return Tree(item.attr("id"), in_metres(item.text()))

class Trees(shisui.Scraper):
    table, record, key = "trees", Tree, ("name",)

    def start(self):
        return [shisui.Request(f"SITE/?page={page}") for page in range(3)]

    def parse(self, page):
        return shisui.each(page.html.all("li"), Tree.of)
"""


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """The scheduler's address, and a way to add workers to the one that it has."""
    with ExitStack() as running:
        _, address = running.enter_context(servers.dask_scheduler(tmp_path_factory.mktemp("scheduler")))

        def add_worker():
            return running.enter_context(servers.dask_worker(address, tmp_path_factory.mktemp("worker")))

        add_worker()
        yield address, add_worker


def recipe(url, more=""):
    Path("r.toml").write_text(
        f'name="t"\nstart="{url}"\nitem="li"\nkey="id"\n[fields]\nid="::attr(id)"\n{more}', encoding="utf-8"
    )
    return "r.toml"


def test_signed_pages_are_right_and_paced_while_one_worker_joins_and_dies(cluster, shisui, yardstick, yardstick_folder):
    address, add_worker = cluster
    arrivals, killed, delay = [], [], 0.3
    has_died = threading.Event()

    @web.middleware
    async def log(request, handler):
        if request.path == "/signed/list":
            arrivals.append(time.monotonic())
            if len(arrivals) > 15:  # on a busy computer the run would be over before the second worker is up
                await asyncio.to_thread(has_died.wait, 25)
        return await handler(request)

    origin = yardstick(pages=30, middleware=log)
    text = (yardstick_folder / "films.toml").read_text(encoding="utf-8")
    Path("r.toml").write_text(
        text.replace("http://127.0.0.1:8700", origin).replace("1..200", "1..30"), encoding="utf-8"
    )

    def join_and_die():
        while not arrivals:
            time.sleep(0.05)
        worker = add_worker()
        while not any("chrom" in child.name() for child in worker.process.children(recursive=True)):
            time.sleep(0.1)
        time.sleep(1.5)
        worker.kill()
        killed.append(len(arrivals))
        has_died.set()

    threading.Thread(target=join_and_die, daemon=True).start()
    result = shisui("scrape", "r.toml", "--cluster", address, "--delay", delay)
    assert (result.code, result.rows) == (0, get_json(f"{origin}/truth")), result.message
    assert killed and killed[0] < len(arrivals)
    assert min(later - earlier for earlier, later in itertools.pairwise(arrivals)) >= delay


def test_a_users_scraper_goes_with_its_neighbours(cluster, shisui, site):
    site["/"] = lambda request: "".join(f"<li id={request.query['page']}-{n}>{n}50" for n in range(2))
    Path("trees.py").write_text(SCRAPER.replace("SITE", site.origin), encoding="utf-8")
    Path("my_units.py").write_text("def in_metres(text):\n    return int(text) / 100\n", encoding="utf-8")
    result = shisui("scrape", "trees.py", "--cluster", cluster[0])
    assert [(row["name"], row["height"]) for row in result.rows] == [
        (f"{page}-{n}", n + 0.5) for page in range(3) for n in range(2)
    ], result.message


def test_a_pager_goes_step_by_step_and_the_ladder_steps_down(cluster, shisui, site):
    site["/pager"] = """<ul id=list><li id=0>a</ul><button onclick="turn(this)">next</button>
        <script>n = 0; turn = next => { list.innerHTML = `<li id=${++n}>b${n}`; next.disabled = n == 3 }</script>"""
    result = shisui("scrape", recipe(site.url("/pager"), '[paging]\nnext="button"'), "--cluster", cluster[0])
    assert [row["id"] for row in result.rows] == list("0123"), result.message
    site["/list"] = lambda request: (
        f"<li id={request.query['page']}a>a<li id={request.query['page']}b>b<script></script>"
    )
    result = shisui("scrape", recipe(site.url("/list?page={1..12}")), "--cluster", cluster[0])
    assert len(result.rows) == 24 and "11 over plain HTTP" in result.message, result.message


def test_robots_redesigns_and_redirects_are_judged_as_at_home(cluster, shisui, site):
    site["/robots.txt"] = lambda _: web.Response(text="User-agent: *\nDisallow: /private")
    site["/moved"], site["/new"] = lambda _: web.Response(status=302, headers={"Location": "/private"}), "<p>new look"
    codes = [
        shisui("scrape", recipe(site.url(path)), "--mode", "http", "--cluster", cluster[0]).code
        for path in ("/moved", "/new")
    ]
    assert codes == [4, 5] and not site.hits("/private")
    assert "new look" in next(Path("shisui-pages").iterdir()).read_text(encoding="utf-8")


def test_a_built_in_scraper_gives_the_same_rows(cluster, tmp_path):
    here, there = (
        package.scrape("douban.top250", practice=True, db=tmp_path / "s.db", cluster=one) for one in (None, cluster[0])
    )
    assert len(here) == 250 and here.equals(there)


def test_no_scheduler(shisui, site, monkeypatch):
    monkeypatch.setattr("scrapers.engine.cluster.coordinator._CONNECT_SECONDS", 0.3)
    result = shisui("scrape", recipe(site.url()), "--cluster", f"tcp://127.0.0.1:{servers.free_port()}")
    assert result.code == 2 and "dask scheduler" in result.message
