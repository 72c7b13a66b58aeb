"""The practice site, read by the real parsers."""

from datetime import timedelta
from statistics import correlation
from urllib.request import ProxyHandler, build_opener

import pytest
from protego import Protego

from scrapers.douban.chart import Chart
from scrapers.douban.genres import GENRES
from scrapers.douban.site import MOVIES
from scrapers.douban.top250 import Top250
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import Total
from shisui.practice.douban import data


@pytest.fixture
def fetch(douban_world):
    origin = douban_world.origins["movie.douban.com"]

    def get(url):
        with build_opener(ProxyHandler({})).open(origin + url.removeprefix(MOVIES)) as reply:
            return Page(url, reply.read().decode().replace(origin, MOVIES), reply.status, Request(url))

    return get


def test_following_the_top250_gives_the_expected_rows(douban_world, fetch, rows_of):
    scraper, rows, totals = Top250(), [], []
    waiting = list(scraper.start())
    while waiting:
        page = fetch(waiting.pop().url)
        assert scraper.recognises(page) and scraper.refusal(page) is None
        rows += rows_of(scraper, page)
        waiting += [found for found in scraper.parse(page) if isinstance(found, Request)]
        totals += [found for found in scraper.parse(page) if isinstance(found, Total)]
    assert rows == data.top250_rows(douban_world.day)
    assert totals == [Total(250)]


@pytest.mark.parametrize(("genre", "high", "low"), [("剧情", 100, 90), ("纪录片", 100, 90), ("喜剧", 95, 85)])
def test_the_chart_replies_give_the_expected_rows(douban_world, fetch, rows_of, genre, high, low):
    scraper = Chart(genre=genre, band=f"{high}:{low}")
    page = fetch(next(scraper.start()).url)
    assert page.html.first(".movie-list-item") is None
    query = f"type={GENRES[genre]}&interval_id={high}:{low}"
    page.replies = [fetch(f"{MOVIES}/j/chart/top_list?{query}&start={start}&limit=20") for start in range(0, 200, 20)]
    page.replies.append(fetch(f"{MOVIES}/j/chart/top_list_count?{query}"))
    expected = data.chart_rows(douban_world.day, genre, high, low)
    assert rows_of(scraper, page) == expected
    assert Total(len(expected)) in scraper.parse(page)


def test_robots_allows_the_pages_but_not_their_data(fetch):
    robots = Protego.parse(fetch("/robots.txt").text)
    allowed = [robots.can_fetch(MOVIES + path, "shisui") for path in ("/top250", "/typerank", "/j/chart/top_list")]
    assert allowed == [True, True, False]


def test_pages_say_that_they_are_practice_and_name_no_outside_address(douban_world, fetch):
    for path in ("/", "/top250", "/typerank", f"/subject/{data.top250(douban_world.day)[0].id}/"):
        text = fetch(path).text
        assert "Practice site" in text
        assert "//" not in text.replace(MOVIES, "")


def test_every_genre_has_a_hundred_different_films_in_its_best_tenth(douban_world):
    for genre in GENRES:
        rows = data.chart_rows(douban_world.day, genre)
        assert len({row["subject_id"] for row in rows}) == len(rows) >= 100
        assert all(genre in row["genres"] for row in rows)


def test_the_ranking_drifts_a_little_by_the_next_day(douban_world):
    before = {row["subject_id"]: row for row in data.top250_rows(douban_world.day)}
    after = data.top250_rows(douban_world.day + timedelta(days=1))
    pairs = [(before[row["subject_id"]], row) for row in after if row["subject_id"] in before]
    assert len(pairs) > 240
    assert all(new["votes"] > old["votes"] for old, new in pairs)
    assert 0 < max(abs(new["rank"] - old["rank"]) for old, new in pairs) < 25


def test_better_films_have_more_votes(douban_world):
    rows = data.top250_rows(douban_world.day)
    assert correlation([row["rating"] for row in rows], [row["votes"] for row in rows]) > 0.1
