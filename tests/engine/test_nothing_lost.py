"""The command as a process, and what can happen to one."""

import asyncio
import os
import random
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial

import psutil
import pytest

from tests.support import read_lines

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")

PAGES = 90
ROWS = [{"id": f"{page}-{n}"} for page in range(1, PAGES + 1) for n in range(5)]
FIELDS = '\nitem = "li"\nkey = "id"\n[fields]\nid = "::text"\n'
DRAW = """<ul></ul><button>next</button><script>let page = new URLSearchParams(location.search).get('page') || 1;
(document.querySelector('button').onclick = async ({ target } = {}) => {
  document.querySelector('ul').innerHTML = await (await fetch('/rows?page=' + page++)).text();
  if (target) target.disabled = page > 90;
})()</script>"""


@pytest.fixture
def start(site, tmp_path):
    async def rows(request):
        await asyncio.sleep(0.02)
        return "".join(f"<li>{request.query['page']}-{n}" for n in range(5))

    site["/rows"], site["/drawn"] = rows, DRAW

    def start(path, *options, paging="", name="t", **how):
        recipe = tmp_path / f"{name}.toml"
        recipe.write_text(f'name = "{name}"\nstart = "{site.url(path)}"{FIELDS}{paging}', encoding="utf-8")
        words = [sys.executable, "-m", "shisui", "scrape", recipe.name, "--to", f"{name}.jsonl", *options]
        return subprocess.Popen(words, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True, **how)

    return start


def await_requests(site, process, count):
    goal = len(site.hits("/rows")) + count
    while len(site.hits("/rows")) < goal and process.poll() is None:
        time.sleep(0.005)


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def assert_gone(processes):
    deadline = time.monotonic() + 20
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            while process.status() != psutil.STATUS_ZOMBIE:
                assert time.monotonic() < deadline, process.cmdline()
                time.sleep(0.05)


def assert_finishes(process, tmp_path, name="t"):
    message = process.communicate()[1]
    assert process.returncode == 0, message
    assert read_lines(tmp_path / f"{name}.jsonl") == ROWS
    with closing(sqlite3.connect(tmp_path / "shisui.db")) as sql:
        assert sql.execute(f"SELECT count(*) FROM {name}").fetchone() == (len(ROWS),)
        assert sql.execute("SELECT count(*) FROM _runs WHERE target = ?", (name,)).fetchone() == (1,)


def done_pages(tmp_path):
    with suppress(sqlite3.OperationalError), closing(sqlite3.connect(tmp_path / "shisui.db")) as sql:
        return {url.rpartition("=")[2] for (url,) in sql.execute("SELECT url FROM _pages WHERE state = 'done'")}
    return set()


@pytest.mark.timeout(240)
@pytest.mark.parametrize("way", ["http", "browser"])
def test_twenty_kills_lose_and_repeat_nothing(start, site, tmp_path, way):
    rng, started = random.Random(6), []
    path = f"/{'rows' if way == 'http' else 'drawn'}?page={{1..{PAGES}}}"
    options = ["--mode", way, "--concurrency", "2"]
    for kill in range(20):
        finished, asked_before = done_pages(tmp_path), len(site.log)
        process = start(path, *options, "--driver", rng.choice(["playwright", "selenium"]))
        if kill % 3:
            await_requests(site, process, rng.randint(1, 5))
        time.sleep(rng.uniform(0, 0.04 if kill % 3 else 0.4 if way == "http" else 1))  # or during the start
        started += descendants(process)
        process.kill()
        assert process.wait() == -signal.SIGKILL
        process.stderr.close()
        assert finished.isdisjoint(hit.path.rpartition("=")[2] for hit in site.log[asked_before:])
    assert 0 < len(done_pages(tmp_path)) < PAGES
    assert_finishes(start(path, *options), tmp_path)
    assert bool(started) == (way == "browser")
    assert_gone(started)


def test_ctrl_c_in_a_pager_keeps_its_steps(start, site, tmp_path, driver):
    arguments = {"paging": '[paging]\nnext = "button"'}
    # A test run in the background would pass on that Ctrl-C is ignored.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = start("/drawn", "--driver", driver, preexec_fn=heed, **arguments)
    await_requests(site, process, 10)
    started = descendants(process)
    os.killpg(process.pid, signal.SIGINT)  # as a terminal does
    message = process.communicate()[1]
    assert process.returncode == 130 and "Traceback" not in message, message
    assert_gone(started)
    with closing(sqlite3.connect(tmp_path / "shisui.db")) as sql:
        assert sql.execute("SELECT count(*) FROM t").fetchone()[0] >= 40
    assert_finishes(start("/drawn", "--driver", driver, **arguments), tmp_path)


def test_a_killed_browser_is_replaced(start, site, tmp_path, driver):
    process = start(f"/drawn?page={{1..{PAGES}}}", "--driver", driver)
    await_requests(site, process, 20)
    for child in descendants(process):
        with suppress(psutil.NoSuchProcess):
            if any(word in child.name().lower() for word in ("chrom", "edge", "headless")):
                child.kill()
    assert_finishes(process, tmp_path)


def test_a_full_disk_is_named_and_costs_nothing(start, tmp_path):
    import resource

    def fill_up():
        resource.setrlimit(resource.RLIMIT_FSIZE, (600_000, 600_000))

    path = f"/rows?page={{1..{PAGES}}}"
    process = start(path, "--mode", "http", "--concurrency", "1", preexec_fn=fill_up)
    message = process.communicate()[1]
    assert process.returncode == 3 and "disk space" in message and "Traceback" not in message, message
    assert done_pages(tmp_path)
    assert_finishes(start(path, "--mode", "http"), tmp_path)


def test_two_commands_on_one_store(start, site, tmp_path):
    path, options = f"/rows?page={{1..{PAGES}}}", ["--mode", "http", "--concurrency", "1", "--delay", "0.02"]
    first, other = start(path, *options), start(path, *options, name="u")
    await_requests(site, first, 30)
    same = start(path, *options)
    assert "Wait until it has finished" in same.communicate()[1] and same.returncode == 2
    assert_finishes(first, tmp_path)
    assert_finishes(other, tmp_path, "u")
