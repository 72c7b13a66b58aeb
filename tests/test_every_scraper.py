"""The rules that all built-in scrapers keep."""

import inspect
import json
import re
import sqlite3
from contextlib import closing

import pytest

import scrapers.douban
from scrapers.engine import Page, Request
from scrapers.errors import LayoutError
from shisui.scraping import built_in

KEYS = {
    "douban.chart": {"genre", "subject_id", "day"},
    "douban.comments": {"comment_id"},
    "douban.film": {"subject_id", "day"},
    "douban.top250": {"subject_id", "day"},
    "housing.index": {"city", "month"},
    "housing.rent": {"listing_id", "day"},
    "housing.sale": {"listing_id", "day"},
    "stock.commentary": {"article_id"},
    "stock.forum": {"list_board_code", "post_id", "day"},
    "stock.scores": {"stock_code", "trade_date"},
}

every = pytest.mark.parametrize("name", built_in())


def test_there_are_ten():
    assert built_in().keys() == KEYS.keys()


@every
def test_it_declares_itself(name):
    scraper = built_in()[name]
    table = scraper().schema()
    assert (table.name, set(table.key)) == (name.replace(".", "_"), KEYS[name])
    assert scraper.__doc__.strip().partition("\n")[0].endswith(".")
    assert not [column for column in table.names if re.search("author|user|nick", column)]
    assert all(column.kind == "text" for column in table.columns if column.name.endswith(("_id", "_code")))
    assert len(inspect.getsource(inspect.getmodule(scraper)).splitlines()) < 200


@every
def test_it_starts_on_the_real_site(name):
    scraper = built_in()[name]
    requests = list(scraper(**scraper.example).start())
    assert requests and all(isinstance(one, Request) and one.url.startswith("https://") for one in requests)


@every
def test_a_blank_page_is_neither_rows_nor_an_ending(name):
    scraper = built_in()[name](**built_in()[name].example)
    request = next(iter(scraper.start()))
    with pytest.raises(LayoutError):
        list(scraper.parse(Page(request.url, "<html><body><div>改版了</div></body></html>", 200, request)))
    assert not scraper.recognises(Page("", "<title>My notes</title><p>captcha 验证码 登录</p>"))


@every
def test_it_runs_on_its_practice_site_and_a_second_run_adds_nothing(shisui, name):
    first, second = (shisui(*name.split("."), "--practice") for _ in range(2))
    assert (first.code, second.code) == (0, 0), first.message
    assert first.rows and first.rows == second.rows
    assert "Nothing is new" in second.message and "127.0.0.1" not in json.dumps(first.rows)
    with closing(sqlite3.connect("shisui.db")) as sql:
        assert sql.execute(f"SELECT count(*) FROM practice_{name.replace('.', '_')}").fetchone() == (len(first.rows),)


@every
def test_every_block_page_of_its_site_is_a_refusal(shisui, captures, name):
    site, scraper = name.split(".")
    for page in (captures / site).glob("blocked/*"):
        result = shisui(site, scraper, "--from", page)
        assert (result.code, result.rows) == (4, []), page.name


def test_a_new_scraper_is_one_module(shisui, site, tmp_path, monkeypatch):
    site["/"] = "<h1>活着</h1>"
    (tmp_path / "book.py").write_text(
        """
from scrapers.engine import Record, Request, Scraper, option

class Title(Record):
    title: str

class Book(Scraper):
    '''One book.'''
    table, record, key = "douban_book", Title, ("title",)
    url: str = option(help="its address")

    def start(self):
        yield Request(self.url)

    def parse(self, page):
        yield Title(page.html.text("h1"))
""",
        encoding="utf-8",
    )
    monkeypatch.setattr(scrapers.douban, "__path__", [*scrapers.douban.__path__, str(tmp_path)])
    assert shisui("douban", "book", "--url", site.url()).rows == [{"title": "活着"}]
