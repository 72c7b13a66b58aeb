import re
from datetime import date, timedelta
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine import Page
from scrapers.errors import LayoutError
from scrapers.stock.columns import COLUMNS
from scrapers.stock.commentary import Commentary
from shisui.practice.server import serve
from shisui.practice.stock.data import articles, expected_rows, find_article

DAY = date(2026, 3, 18)
FINANCE, API = "finance.eastmoney.com", "np-listapi.eastmoney.com"


@pytest.fixture(scope="module")
def get():
    with serve(day=DAY) as world:

        def get(host, path):
            with build_opener(ProxyHandler({})).open(world.origins[host] + path) as response:
                text = response.read().decode("utf-8")
            real = {origin: f"https://{name}" for name, origin in world.origins.items()}
            return Page(f"https://{host}{path}", re.sub(r"http://127\.0\.0\.1:\d+", lambda found: real[found[0]], text))

        yield get


def api(get, query):
    return get(API, f"/comm/web/getNewsByColumns?{query}")


@pytest.mark.parametrize("column", COLUMNS, ids=lambda column: column.slug)
def test_the_api_replies_parse_to_the_expected_rows(get, column):
    expected, rows = expected_rows(DAY, column.id), []
    for number in range(1, (len(expected) + 19) // 20 + 1):
        reply = api(get, f"column={column.id}&page_index={number}&page_size=20&req_trace=1&callback=jQuery1_2")
        assert reply.text.startswith("jQuery1_2(")
        assert reply.json["data"]["totle_hits"] == len(expected)
        rows += [row | {"body": None} for row in Commentary().parse(reply)]
    assert rows == expected


@pytest.mark.parametrize("column", COLUMNS, ids=lambda column: column.slug)
def test_a_column_page_is_empty_without_scripts(get, column):
    page = get(column.host, f"/a/{column.slug}_2.html")
    assert "__PageIndex = 2" in page.text
    with pytest.raises(LayoutError, match="scripts draw them"):
        list(Commentary().parse(page))


def test_the_api_names_what_is_wrong(get):
    assert api(get, "column=374&page_index=0&page_size=20").json["message"].endswith("page_index, req_trace")


def test_an_unused_column_is_empty(get):
    data = api(get, "column=9&page_index=1&page_size=20&req_trace=1").json["data"]
    assert (data["list"], data["totle_hits"]) == ([], 0)


def test_a_callback_that_is_not_a_name_is_ignored(get):
    assert api(get, "column=374&page_index=1&page_size=1&req_trace=1&callback=a;b").text.startswith("{")


def test_the_front_page_and_articles_can_be_browsed(get):
    assert "practice site" in get(FINANCE, "/").html.text(".notice")
    article = articles(DAY)[0]
    assert get(FINANCE, article.path).html.text("#topbox .title") == article.title


@pytest.mark.parametrize("path", ["/robots.txt", "/a/999999999999999999.html", "/a/999912310000000000.html"])
def test_what_does_not_exist_is_not_found(get, path):
    with pytest.raises(HTTPError, match="404"):
        get(FINANCE, path)


def test_the_data_has_dirt_to_clean():
    listed = articles(DAY)
    assert len({(article.title, article.summary) for article in listed}) < len(listed)
    assert any(article.summary is None for article in listed)
    assert any(article.source is None for article in listed)
    assert any((article.summary or "").endswith("...") for article in listed)


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.dates(date(2024, 1, 1), date(2040, 1, 1)))
def test_any_day_has_a_sound_list_that_tomorrow_extends(day):
    listed = articles(day)
    times = [article.published_at for article in listed]
    assert 160 <= len({article.article_id for article in listed}) == len(listed) <= 250
    assert times == sorted(times, reverse=True)
    assert times[0].date() == day
    assert all(find_article(article.article_id, day) == article for article in listed)
    older = [article for article in articles(day + timedelta(1)) if article.published_at.date() <= day]
    assert older == [article for article in listed if article.published_at.date() > times[-1].date()]
