import pytest

import shisui
from shisui import End, Record, Render, Request, Scraper, each, option


class Item(Record):
    id: str
    size: int | None = None


class Items(Scraper):
    """Reads `<li id=… data-size=…>` and follows `<a>`."""

    table = "items"
    record = Item
    key = ("id",)

    urls: list[str] = option(help="where to start")
    rendered: bool = False

    def _request(self, url):
        return Request(url, Render("li, .empty") if self.rendered else None)

    def start(self):
        return map(self._request, self.urls)

    def parse(self, page):
        yield from each(page.html.all("li"), lambda li: {"id": li.attr("id"), "size": int(li.attr("data-size") or 0)})
        yield from (self._request(page.link(link.attr("href"))) for link in page.html.all("a"))
        if page.html.first(".empty"):
            yield End("it says so")


@pytest.fixture
def scrape(tmp_path):
    """Runs `Items`, and gives the exit code, the ids and the failure's message."""

    def run(*urls, **options):
        try:
            return 0, shisui.scrape(Items, urls=list(urls), db=tmp_path / "s.db", **options)["id"].tolist(), ""
        except shisui.ShisuiError as error:
            return error.exit_code, [] if error.table is None else error.table["id"].tolist(), str(error)

    return run


@pytest.fixture(params=["http", "playwright", "selenium"])
def way(request):
    """Options for each way to fetch."""
    return {} if request.param == "http" else {"rendered": True, "mode": "browser", "driver": request.param}


@pytest.fixture
def quick_retries(monkeypatch):
    monkeypatch.setattr("scrapers.engine.retries.FIRST_WAIT", 0.01)
    monkeypatch.setattr("scrapers.engine.pacing._MOST_PENALTY", 0.1)
