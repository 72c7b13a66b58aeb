"""A real server that each test fills with its own pages, and the command line as a function."""

import inspect
import json
import runpy
import shlex
import time
import urllib.request
from argparse import Namespace
from contextlib import ExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path

import psutil
import pytest
from aiohttp import web

from scrapers.engine.background import BackgroundLoop
from shisui.cli import main

DRIVERS = ["playwright", "selenium"]


@dataclass
class Hit:
    time: float
    path: str
    headers: dict


class Site:
    """`site["/path"] = page`, where a page is HTML, a JSON value, or a function of the request that gives a reply."""

    def __init__(self):
        self.pages, self.log, self.origin = {}, [], ""

    def __setitem__(self, path, page):
        self.pages[path] = page

    def url(self, path="/"):
        return self.origin + path

    def hits(self, prefix=""):
        return [hit for hit in self.log if hit.path.startswith(prefix)]

    async def _handle(self, request):
        self.log.append(Hit(time.monotonic(), request.path_qs, dict(request.headers)))
        page = self.pages.get(request.path, self.pages.get("*") if request.path != "/robots.txt" else None)
        if callable(page):
            page = page(request)
            page = await page if inspect.isawaitable(page) else page
        if isinstance(page, str):
            return web.Response(text=page, content_type="text/html")
        if isinstance(page, list | dict):
            return web.json_response(page)
        return web.Response(status=404, text="not found") if page is None else page


@asynccontextmanager
async def _listening(runner, tls=None):
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0, ssl_context=tls).start()
    yield f"{'https' if tls else 'http'}://127.0.0.1:{runner.addresses[0][1]}"
    await runner.cleanup()


@contextmanager
def serving(tls=None):
    site = Site()

    async def runner():
        return web.ServerRunner(web.Server(site._handle, access_log=None), shutdown_timeout=0.1)

    with BackgroundLoop() as loop, loop.enter(_listening(loop.run(runner()), tls)) as site.origin:
        yield site


@pytest.fixture
def site():
    with serving() as site:
        yield site


@pytest.fixture(params=DRIVERS)
def driver(request):
    return request.param


@dataclass
class Result:
    code: int
    message: str
    rows: list


@pytest.fixture
def shisui(tmp_path, monkeypatch, capsys):
    """Runs a scraping command in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*words):
        target = Path("rows.jsonl")
        target.unlink(missing_ok=True)
        code = main([*map(str, words), "--to", str(target)])
        return Result(code, capsys.readouterr().err, read_lines(target) if target.exists() else [])

    return run


def read_lines(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def printed_export(message):
    """The words of the command that a message says will finish the job."""
    return ["export", *shlex.split(message.rpartition("shisui export")[2])]


def as_json(rows):
    """Rows as a JSON target holds them."""
    return json.loads(json.dumps(rows, default=lambda value: value.isoformat()))


def only(rows, like):
    """Rows cut down to the fields that the expected ones have."""
    return [{name: row[name] for name in like[0]} for row in rows]


def browser_processes():
    """The browsers and drivers that this process has started."""
    alive = (child for child in psutil.Process().children(recursive=True) if child.status() != psutil.STATUS_ZOMBIE)
    return [child for child in alive if any(word in child.name().lower() for word in ("chrom", "edge", "headless"))]


@pytest.fixture
def yardstick(yardstick_folder):
    """Starts the shared timing site, and gives its origin."""
    with ExitStack() as running:

        def start(pages=4, faults=0, middleware=None):
            build = runpy.run_path(str(yardstick_folder / "serve.py"))["build"]
            app = build(Namespace(seed=1, pages=pages, latency=0.02, faults=faults))
            if middleware:
                app.middlewares.insert(0, middleware)
            runner = web.AppRunner(app, access_log=None)
            return running.enter_context(running.enter_context(BackgroundLoop()).enter(_listening(runner)))

        yield start


def get_json(url):
    with urllib.request.urlopen(url) as reply:
        return json.load(reply)
