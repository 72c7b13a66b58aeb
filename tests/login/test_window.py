"""A real, visible browser. A page that submits its own form plays the person."""

import json
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager

import psutil
import pytest
from aiohttp import web
from aiohttp.test_utils import unused_port
from playwright.sync_api import sync_playwright

from scrapers.engine.identity import USER_AGENT
from shisui.api import scrape
from shisui.practice.server import serve
from tests.login.test_saved_state import WAYS, Lines
from tests.support import serving

pytestmark = pytest.mark.usefixtures("screen")

PRIVATE = (
    "<p>private</p><script>document.body.appendChild(document.createElement('p')).append(localStorage.token)</script>"
)


@contextmanager
def logging_in(*words):
    command = [sys.executable, "-m", "shisui", "login", *words]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(site, path, process):
    while not site.hits(path):
        assert process.poll() is None, process.stderr.read()
        time.sleep(0.05)


def welcome(_):
    script = "localStorage.token = 't0ken'; fetch('/done').then(() => location.search && window.close())"
    response = web.Response(text=f"<script>{script}</script>", content_type="text/html")
    response.set_cookie("session", "s3cret", httponly=True)
    return response


@pytest.fixture
def members(site):
    site["/login"] = (
        "<form method=post action=/welcome><input type=password></form><script>document.forms[0].submit()</script>"
    )
    site["/welcome"] = welcome
    site["/private"] = lambda request: (
        PRIVATE if request.cookies.get("session") == "s3cret" else web.Response(status=401)
    )
    return site


def test_enter_saves_a_login_that_every_way_reuses(members, tmp_path):
    with logging_in(members.url("/login")) as process:
        wait_for(members, "/done", process)
        message = process.communicate("\n")[1]
    assert process.returncode == 0, message
    assert "s3cret" not in message
    rows = [list(scrape(Lines(url=members.url("/private")), db=tmp_path / "a.db", **way).text) for way in WAYS]
    assert rows == [["private"], ["private", "t0ken"], ["private", "t0ken"]]
    assert {hit.headers["User-Agent"] for hit in members.log} == {USER_AGENT}


def test_closing_the_window_saves_that_site_alone(members, home, monkeypatch):
    monkeypatch.setenv("SHISUI_BROWSER_FLAGS", "--blink-settings=allowScriptsToCloseWindows=true", prepend=" ")
    script = "document.cookie = 'x=foreign'; localStorage.x = 'foreign'"
    with serving() as other:
        other["/"] = f"<script>{script}; location.replace('{members.url('/welcome?close')}')</script>"
        members["/start"] = f"<script>location.replace('{other.url().replace('127.0.0.1', 'localhost')}')</script>"
        with logging_in(members.url("/start")) as process:
            assert process.wait(60) == 0, process.stderr.read()
    (saved,) = [path.read_text(encoding="utf-8") for path in (home / "logins").iterdir()]
    assert ("s3cret" in saved, "t0ken" in saved, "foreign" in saved) == (True, True, False)


def test_quitting_the_browser_keeps_what_it_held(members, home):
    with logging_in(members.url("/login")) as process:
        wait_for(members, "/done", process)
        time.sleep(2)
        next(child for child in psutil.Process(process.pid).children(recursive=True) if "chrom" in child.name()).kill()
        assert process.wait(60) == 0, process.stderr.read()
    saved = json.loads((home / "logins/127.0.0.1.json").read_bytes())
    assert (saved["cookies"][0]["value"], saved["local_storage"]) == ("s3cret", {members.origin: {"token": "t0ken"}})


def test_no_login_saves_nothing_and_no_script_is_added(site, home):
    site["/"] = "<script>fetch('/done?' + typeof __shisui)</script>"
    with logging_in(site.url()) as process:
        wait_for(site, "/done", process)
        assert "nothing was saved" in process.communicate("\n")[1]
    assert (process.returncode, site.hits("/done")[0].path, list(home.iterdir())) == (2, "/done?undefined", [])


def test_a_login_on_a_practice_site_opens_practice_runs(site, shisui, monkeypatch):
    monkeypatch.setenv("SHISUI_PRACTICE_TROUBLE", "login:1")
    assert shisui("douban", "top250", "--practice").code == 4
    with serve() as world:
        action = world.origins["accounts.douban.com"] + "/practice-login"
        site["/"] = (
            f"<iframe name=f></iframe><form method=post target=f action={action}></form><script>"
            "document.querySelector('iframe').onload = () => fetch('/done'); document.forms[0].submit()</script>"
        )
        with logging_in(site.url()) as process:
            wait_for(site, "/done", process)
            assert "Saved the login for the practice sites" in process.communicate("\n")[1]
    result = shisui("douban", "top250", "--practice")
    assert (result.code, len(result.rows)) == (0, 250)


def test_a_page_that_does_not_open_is_exit_2(site):
    site["/"] = lambda request: request.transport.close()
    with logging_in(site.url()) as process:
        assert process.wait(60) == 2
        assert "The page did not open" in process.stderr.read()


def test_login_with_practice_serves_the_form_itself(shisui, monkeypatch):
    port = unused_port()
    monkeypatch.setenv("SHISUI_BROWSER_FLAGS", f"--remote-debugging-port={port}", prepend=" ")
    with logging_in("--practice", "https://bj.lianjia.com/ershoufang/") as process, sync_playwright() as playwright:
        while "登录" not in tab_titles(port):
            assert process.poll() is None, process.stderr.read()
            time.sleep(0.1)
        contexts = playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port}").contexts
        page = next(page for context in contexts for page in context.pages if "/login" in page.url)
        page.click("button")
        page.wait_for_selector(".sellListContent")
        page.close()
        assert process.wait(60) == 0
    monkeypatch.setenv("SHISUI_PRACTICE_TROUBLE", "login")
    assert shisui("housing", "sale", "--practice").code == 0


def tab_titles(port):
    try:
        with urllib.request.urlopen(f"http://127.0.0.1:{port}/json") as reply:
            return [tab["title"] for tab in json.load(reply)]
    except OSError:
        return []
