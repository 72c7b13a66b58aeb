import re
from datetime import date, timedelta
from statistics import correlation
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, build_opener

import pytest

from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import End, Total
from scrapers.housing.sale import Sale
from shisui.practice.housing.data import CITIES, expected_rows, homes
from shisui.practice.server import serve

DAY = date(2026, 3, 2)


@pytest.fixture(scope="module")
def fetch():
    opener = build_opener(ProxyHandler({}))
    with serve(day=DAY) as world:

        def fetch(url):
            host = urlsplit(url).netloc
            with opener.open(world.origins[host] + urlsplit(url).path) as reply:
                text = reply.read().decode("utf-8")
            return Page(url, text.replace(world.origins[host] + "/", f"https://{host}/"), 200, Request(url))

        yield fetch


def crawl(fetch, scraper):
    found = list(scraper.start())
    for item in found:
        if isinstance(item, Request):
            page = fetch(item.url)
            assert scraper.refusal(page) is None
            found.extend(scraper.parse(page))
    return found


@pytest.mark.parametrize(
    ("city", "brand", "place"),
    [*((city, "lianjia", None) for city in CITIES), ("sh", "beike", None), ("bj", "lianjia", "chaoyang")],
)
def test_the_scraper_reads_the_practice_data(fetch, city, brand, place):
    found = crawl(fetch, Sale(city=city, brand=brand, place=place))
    rows = [item for item in found if isinstance(item, dict)]
    expected = expected_rows(city, DAY, brand, place)
    assert list({row["listing_id"]: row for row in rows}.values()) == expected
    assert len(rows) > len(expected), "the list repeats some listings"
    assert [item for item in found if not isinstance(item, dict | Request)] == [Total(len(expected), cap=3000)]


def test_an_unknown_place_has_no_results(fetch):
    assert crawl(fetch, Sale(place="nowhere"))[1:] == [End("the site found no listings")]


def test_every_kind_of_page_says_it_is_practice_and_names_no_outside_host(fetch):
    home = homes("bj")[0]
    for path in ["", "ershoufang/", f"ershoufang/{home.id}.html", f"xiaoqu/{home.community.id}/"]:
        page = fetch(f"https://bj.lianjia.com/{path}")
        assert "practice site" in page.html.text(".notice")
        assert set(re.findall(r"https?://([\w.]+)", page.text)) <= {"127.0.0.1", "bj.lianjia.com"}


def test_a_few_prices_move_overnight():
    before, after = expected_rows("bj", DAY), expected_rows("bj", DAY + timedelta(days=1))
    assert 0 < sum(old != new for old, new in zip(before, after, strict=True)) < 30


@pytest.mark.parametrize("city", CITIES)
def test_the_data_is_plausible_and_dirty(city):
    rows = expected_rows(city, DAY)
    flats = [row for row in rows if not row["is_parking"]]
    assert min(row["total_price_wan"] for row in flats) == 0.1
    assert 400 <= len(flats) < len(rows) <= 600
    assert any(row["year_built"] is None for row in flats)
    usual = [row for row in flats if row["area_m2"] < 300 and 5_000 < row["unit_price_yuan_m2"] < 180_000]
    assert correlation([row["area_m2"] for row in usual], [row["total_price_wan"] for row in usual]) > 0.5
