import asyncio
import sqlite3
from datetime import date

import pytest
from aiohttp import web

import shisui
from scrapers.storage.frontier import Entry, Frontier
from scrapers.storage.run import Run
from scrapers.storage.schema import Column, Table
from scrapers.storage.store import Store


def test_a_failed_page_is_all_that_the_next_command_fetches(scrape, site, quick_retries):
    site["/1"], site["/3"] = "<li id=a>", "<li id=c>"
    site["/2"] = lambda _: web.Response(status=500)
    urls = [site.url(f"/{n}") for n in (1, 2, 3)]
    code, ids, message = scrape(*urls)
    assert (code, ids, len(site.hits("/2"))) == (3, ["a", "c"], 4)
    assert "status 500" in message and "same command" in message
    site["/2"] = "<li id=b>"
    assert scrape(*urls)[:2] == (0, ["a", "b", "c"])
    assert len(site.hits("/1")) == 1
    assert scrape(*urls)[0] == 0
    assert len(site.hits("/1")) == 2


def test_an_odd_record_costs_only_itself_and_leaves_nothing_to_continue(scrape, site):
    site["/"] = "<li id=a><li id=b data-size=big><li><li id=d>"
    code, ids, message = scrape(site.url())
    assert (code, ids) == (3, ["a", "d"])
    assert "id is missing" in message and "'big'" in message
    scrape(site.url())
    assert len(site.log) == 4


@pytest.mark.parametrize(
    ("html", "code", "words"),
    [
        ("<p>new look", 5, "no items"),
        ("<li><li>", 5, "id is missing"),
        ("<p class=empty>", 0, ""),
        ("<title>Just a moment...</title>", 4, "captcha"),
        ("<form><input type=password></form>", 4, "login wall"),
    ],
)
def test_a_page_without_rows_must_say_why(scrape, site, tmp_path, html, code, words):
    site["/"] = html
    outcome = scrape(site.url())
    assert outcome[0] == code and words in outcome[2]
    assert [html in page.read_text("utf-8") for page in tmp_path.glob("shisui-pages/*")] == [True] * (code == 5)


def test_the_same_page_for_every_number_is_a_failure(scrape, site):
    site["*"] = "<li id=a><li id=b>"
    code, ids, message = scrape(site.url("/1"), site.url("/2"))
    assert (code, ids) == (3, ["a", "b"]) and "same rows" in message


def test_a_limit_keeps_the_first_rows_however_slow_their_page(scrape, site):
    async def page(request):
        await asyncio.sleep(0.2 if request.path == "/0" else 0)
        return "".join(f"<li id={request.path[1:]}{n}>" for n in "abc")

    site["*"] = page
    assert scrape(*(site.url(f"/{n}") for n in range(9)), limit=4)[:2] == (0, ["0a", "0b", "0c", "1a"])
    assert len(site.log) == 3


def test_a_failed_run_leaves_the_earlier_file(scrape, site, tmp_path):
    site["/1"], site["/2"], target = "<li id=a>", "<li id==1+1>", tmp_path / "rows.csv"
    scrape(site.url("/1"), site.url("/2"), to=target)
    site["/2"] = None
    assert scrape(site.url("/1"), site.url("/2"), to=target)[0] == 3
    assert target.read_text("utf-8-sig").split() == ["id,size", "a,0", "'=1+1,0"]
    assert (tmp_path / "rows.partial.csv").read_text("utf-8-sig").split() == ["id,size", "a,0"]


def test_a_page_read_again_replaces_its_rows_but_not_another_runs(tmp_path):
    table = Table("t", (Column("id"), Column("n", "int")), ("id",))

    def read(run, rows):
        frontier = Frontier(run)
        frontier.add([Entry(b"page", "url", "host", b"")])
        reading = frontier.read(frontier.find(b"page"), "http")
        run.add_rows(reading, rows)
        run.drop_earlier(reading)

    with Store(tmp_path / "s.db") as store:
        store.ensure(table)
        first, second = (Run.begin(store, table, "", date(2027, 1, 1), None) for _ in range(2))
        read(first, [("old", 1)])
        read(second, [("old", 1), ("wrong", 1), ("right", 1)])
        read(second, [("right", 2)])
        assert list(second.dataset().rows()) == [("right", 2)]
        assert list(store.dataset(table).rows()) == [("old", 1), ("right", 2)]


def test_a_later_day_starts_a_new_run_only_for_daily_tables(tmp_path):
    with Store(tmp_path / "s.db") as store:
        for name, key, continues in [("daily", ("id", "day"), False), ("plain", ("id",), True)]:
            table = Table(name, (Column("id"), Column("day", "date")), key)
            store.ensure(table)
            Run.begin(store, table, "same", date(2027, 1, 1), None)
            assert Run.unfinished(store, table, "same", date(2027, 1, 1))
            assert bool(Run.unfinished(store, table, "same", date(2027, 1, 2))) is continues


@pytest.mark.parametrize("damage", ["newer", "foreign", "text"])
def test_a_file_that_is_not_our_store_is_refused_untouched(scrape, site, tmp_path, damage):
    site["/"], path = "<li id=a>", tmp_path / "s.db"
    if damage == "text":
        path.write_text("id,title\n" * 50)
    else:
        if damage == "newer":
            scrape(site.url())
        sql = sqlite3.connect(path)
        sql.execute("PRAGMA user_version = 99" if damage == "newer" else "CREATE TABLE notes (text)")
        sql.close()
    before = path.read_bytes()
    assert scrape(site.url())[0] == shisui.InputError.exit_code
    assert path.read_bytes() == before
