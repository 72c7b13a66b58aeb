"""What both drivers promise, in real Chromium."""

import asyncio
import json
import time

import psutil
import pytest
from aiohttp import web

from browser import Launch, Pool, Wanted, Watcher
from browser.errors import CrashError, ElementError, LoadError
from tests.support import browser_processes

LIST = """<ul></ul><button onclick="load()">more</button><script>
let page = 0;
async function load() {
  const names = await (await fetch('/api?page=' + page++)).json();
  const rows = names.map(name => `<li style="height:500px">${name}</li>`);
  document.querySelector('ul').insertAdjacentHTML('beforeend', rows.join(''));
  document.querySelector('button').disabled = !names.length;
}
onscroll = () => innerHeight + scrollY >= document.body.scrollHeight - 20 && page < 3 && load();
load();
</script>"""


@pytest.fixture
def browse(driver):
    def run(work, **options):
        async def main():
            async with Pool(Launch(driver, user_agent="tester/1"), **options) as pool:
                return await work(pool)

        result = asyncio.run(main())
        assert browser_processes() == []
        return result

    return run


@pytest.fixture
def listing(site):
    async def api(request):
        await asyncio.sleep(0.1)
        page = int(request.query["page"])
        return [f"影片{page}{at}" for at in range(3)] if page < 2 else []

    site["/"], site["/api"] = LIST, api
    return site


def test_reports_status_final_address_and_user_agent(browse, site):
    site["/old"] = lambda _: web.Response(status=302, headers={"Location": "/new"})
    site["/new"] = "<p>new</p>"
    site["/bare"] = lambda _: web.Response(status=503)

    async def work(pool):
        async with pool.tab() as tab:
            return [await tab.open(site.url(path)) for path in ("/old", "/missing", "/bare")]

    moved, missing, bare = browse(work)
    assert (moved.status, moved.url, "<p>new</p>" in moved.html) == (200, site.url("/new"), True)
    assert (missing.status, bare.status) == (404, 503)
    assert site.log[0].headers["User-Agent"] == "tester/1"


@pytest.mark.parametrize("action", ["scroll", "click"])
def test_each_step_gives_only_its_new_items_and_replies(browse, listing, action):
    async def work(pool):
        async with pool.tab() as tab:
            steps = [await tab.open(listing.url(), Wanted("li", replies="/api"))]
            while not steps[-1].end:
                steps.append(await (tab.scroll() if action == "scroll" else tab.click("button")))
            return steps

    first, second, *_ = browse(work)
    assert (first.items, second.items) == (3, 6)
    assert "影片02" in first.html and "影片12" in second.html and "影片02" not in second.html
    assert [json.loads(reply.body) for reply in second.replies] == [["影片10", "影片11", "影片12"]]


def test_fills_and_submits_a_form(browse, site):
    site["/"] = """<form action="/found" method="post"><label>片名 <input name="q"></label>
        <select name="g"><option value="1">剧情<option value="2">喜剧</select><button>Go</button></form>"""

    async def found(request):
        return "<li>{q} {g}</li>".format_map(await request.post())

    site["/found"] = found

    async def work(pool):
        async with pool.tab() as tab:
            await tab.open(site.url(), Wanted("li"))
            with pytest.raises(ElementError, match="no form field called 年份; it has 片名"):
                await tab.fill({"年份": "1994"})
            return await tab.fill({"片名": "moon", "g": "喜剧"})

    assert "<li>moon 2</li>" in browse(work).html


def test_tabs_are_reused_and_the_cache_is_kept(browse, site):
    site["/"] = "<script src='/app.js'></script>"
    site["/app.js"] = lambda _: web.Response(text="document.write('<li>')", headers={"Cache-Control": "max-age=99"})

    async def work(pool):
        tabs = set()
        for number in range(5):
            async with pool.tab() as tab:
                assert (await tab.open(site.url(f"/?{number}"), Wanted("li"))).items == 1
                tabs.add(tab)
        return tabs

    assert len(browse(work)) == 1
    assert len(site.hits("/app.js")) == 1


def test_a_watcher_stops_a_document_before_its_scripts_run(browse, site):
    site["/"] = "<script>fetch('/solved')</script>challenge"

    class Wary(Watcher):
        def document(self, reply):
            raise PermissionError(reply.body.decode())

    async def work(pool):
        async with pool.tab() as tab:
            with pytest.raises(PermissionError, match="challenge"):
                await tab.open(site.url(), watcher=Wary())

    browse(work)
    assert site.hits("/solved") == []


def test_a_cut_document_and_a_file_address_are_errors(browse, site):
    async def cut(request):
        reply = web.StreamResponse(headers={"Content-Type": "text/html", "Content-Length": "9000"})
        await reply.prepare(request)
        await reply.write(b"<li>1</li>")
        request.transport.abort()
        return reply

    site["/"] = cut

    async def work(pool):
        for url in (site.url(), "file:///"):
            with pytest.raises(LoadError):
                async with pool.tab() as tab:
                    await tab.open(url, Wanted("li"))

    browse(work)


@pytest.mark.parametrize("mishap", ["busy page", "killed browser", "frozen browser"])
def test_the_pool_recovers(browse, listing, mishap):
    listing["/busy"] = "<script>for (;;);</script>"

    async def work(pool):
        started = time.monotonic()
        with pytest.raises(CrashError):
            async with pool.tab() as tab:
                await tab.open(listing.url(), Wanted("li"))
                for process in browser_processes() if mishap != "busy page" else ():
                    (psutil.Process.kill if mishap == "killed browser" else psutil.Process.suspend)(process)
                await tab.open(listing.url("/busy"))
        assert time.monotonic() - started < 30
        async with pool.tab() as tab:
            return await tab.open(listing.url(), Wanted("li"))

    assert browse(work, deadline=4).items == 3


@pytest.mark.parametrize(("user", "sandbox"), [(0, False), (1000, True)])
def test_the_sandbox_is_on_except_as_root(monkeypatch, user, sandbox):
    monkeypatch.setattr("os.geteuid", lambda: user, raising=False)
    monkeypatch.delenv("SHISUI_NO_SANDBOX", raising=False)
    assert Launch().sandbox is sandbox
