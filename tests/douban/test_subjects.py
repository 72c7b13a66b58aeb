"""Film pages and short comments."""

import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.douban.chart import Chart
from scrapers.douban.comments import Comments
from scrapers.douban.film import Film
from scrapers.douban.top250 import Top250
from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import End, Total
from scrapers.errors import LayoutError, RefusedError
from scrapers.values.days import today
from shisui import scrape
from shisui.practice.douban.comments import comment_rows
from shisui.practice.douban.subjects import EXAMPLE, SERIES, UNRATED, film_rows
from tests.support import only

SUBJECT = "https://movie.douban.com/subject/7/"
HEAD = f'<title>雾港 (豆瓣)</title><meta property="og:url" content="{SUBJECT}">'
LAST_PAGE = '<div id="paginator"><span class="next">后页</span></div>'


def film(lines, rest=""):
    return Page("", f'{HEAD}<div id="info">类型: 剧情<br>{lines}</div>{rest}')


def comment(number, votes="3", text="好看"):
    return f"""<div class="comment-item" data-cid="{number}"><div class="comment"><a href="/people/u42/">某观众</a>
    <span class="votes">{votes}</span><span class="comment-time" title="2020-01-02 03:04:05"></span><p>{text}</p>
    </div></div>"""


def live(start, total, body):
    url = f"{SUBJECT}comments?start={start}"
    tabs = f'<ul class="CommentTabs"><li class="is-active">看过({total})</li></ul>'
    return Page(url, f'{tabs}<div id="comments">{body}</div>', 200, Request(url))


def test_films_series_and_unrated_films(shisui):
    result = shisui("douban", "film", EXAMPLE, f"movie.douban.com/subject/{SERIES}", UNRATED, 900000003, "--practice")
    expected = film_rows(today(), EXAMPLE, SERIES, UNRATED, "900000003")
    assert (result.code, only(result.rows, like=expected)) == (0, expected)


def test_an_unknown_film_does_not_cost_the_others(shisui):
    result = shisui("douban", "film", 5, EXAMPLE, "--practice")
    assert (result.code, [row["subject_id"] for row in result.rows]) == (3, [EXAMPLE])


@pytest.mark.parametrize(
    ("words", "subject_id", "ending"),
    [([], EXAMPLE, "only the first 220 of 5,052"), ([SERIES], SERIES, "no more"), ([UNRATED], UNRATED, "no more")],
)
def test_capped_whole_and_empty_comment_lists_are_complete(shisui, words, subject_id, ending):
    result = shisui("douban", "comments", *words, "--practice")
    assert result.code == 0 and ending in result.message
    assert result.rows == [row | {"practice": True} for row in comment_rows(today(), subject_id)]


def test_since_reads_past_pages_of_old_comments(shisui):
    rows = comment_rows(today())
    since = max(row["time"] for row in rows)[:10]
    assert all(row["time"] < since for row in rows[:20])
    result = shisui("douban", "comments", "--practice", "--since", since)
    expected = [row for row in rows if row["time"] >= since]
    assert (result.code, only(result.rows, like=expected)) == (0, expected)


@pytest.mark.parametrize("scraper", ["film", "comments"])
@pytest.mark.parametrize("words", [[], ["雾港"], ["https://book.douban.com/subject/7/"]])
def test_a_missing_or_bad_id_shows_a_good_one(shisui, scraper, words):
    result = shisui("douban", scraper, *words)
    assert result.code == 2 and "1292052" in result.message


@settings(derandomize=True, max_examples=50)
@given(
    st.integers(1, 10**11).map(str),
    st.sampled_from(["https://movie.douban.com", "movie.douban.com", "http://m.douban.com/movie"]),
    st.sampled_from(["", "/", "/?from=/subject/1/", "/comments?start=20", "#top"]),
)
def test_any_address_of_a_film_gives_its_id(subject_id, origin, rest):
    assert Film(ids=[f"{origin}/subject/{subject_id}{rest}", subject_id]).ids == [subject_id]


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        ("片长: 1小时30分", "runtime_minutes", 90),
        ("片长: 95分钟 / 2小时(加长版)", "runtime_minutes", 95),
        ("片长: 45秒", "runtime_minutes", None),
        ("片长: 45分钟<br>集数: 8", "runtime_minutes", None),
        ("季数: 3", "season", 3),
        ("IMDb链接: <a>tt007</a>", "imdb_id", "tt007"),
        ("语言: 英语/法语", "languages", ["英语", "法语"]),
        ("主演: <span><a>沈屿</a> / </span><span><a>顾禾</a></span><a>更多...</a>", "actors", ["沈屿", "顾禾"]),
    ],
)
def test_awkward_credits(rows_of, lines, field, value):
    assert [row[field] for row in rows_of(Film(), film(lines))] == [value]


def test_a_rated_film_never_passes_for_an_unrated_one():
    with pytest.raises(LayoutError, match="rating is missing"):
        list(Film().parse(film("", '<script type="application/ld+json">{"ratingValue": "8.1\t"}</script>')))


def test_a_films_page_gives_whole_comments(rows_of):
    long = comment(1, text='<span class="short">很…</span><span class="hide-item full">很长</span><a>(展开)</a>')
    page = film("", f'<div id="comments-section">{long}{comment(2, text="暂无短评")}</div>')
    assert Comments().recognises(page)
    assert [(row["subject_id"], row["text"]) for row in rows_of(Comments(), page)] == [("7", "很长"), ("7", "暂无短评")]


def test_an_odd_comment_is_set_aside_without_its_author(shisui):
    Path("page.html").write_text(f'{HEAD}<div id="comments">{comment(1)}{comment(2, "1.5")}</div>', encoding="utf-8")
    result = shisui("douban", "comments", "--from", "page.html")
    with closing(sqlite3.connect("shisui.db")) as sql:
        stored = "".join(sql.iterdump())
    assert (result.code, len(result.rows)) == (3, 1)
    assert "1.5" in stored and "某观众" not in stored and "u42" not in stored


def test_only_a_late_ending_is_the_cap():
    assert Total(900) in Comments().parse(live(40, 900, comment(1) + LAST_PAGE))
    assert list(Comments().parse(live(500, 900, "还没有人写过短评呢"))) == [
        End("Douban serves only the first 500 of 900 comments")
    ]


@pytest.mark.parametrize("body", [LAST_PAGE, "".join(map(comment, range(20)))], ids=["no items", "no pager"])
def test_a_list_that_stops_without_saying_so_has_changed(body):
    with pytest.raises(LayoutError):
        list(Comments().parse(live(200, 900, body)))


@pytest.mark.parametrize(
    ("url", "readers"),
    [
        (SUBJECT, [Film, Comments]),
        (f"{SUBJECT}comments?status=P", [Comments]),
        ("https://movie.douban.com/top250?start=25", [Top250]),
        ("https://movie.douban.com/typerank?type=24", [Chart]),
        (f"{SUBJECT}photos", []),
        ("https://book.douban.com/subject/7/", []),
        ("https://book.douban.com/top250", []),
        ("https://example.org/subject/7/comments", []),
    ],
)
def test_a_redesigned_page_is_known_by_its_address(url, readers):
    page = Page(url, "<main>改版了</main>")
    assert [scraper for scraper in (Top250, Chart, Film, Comments) if scraper().recognises(page)] == readers


def test_a_login_wall_in_mid_list_is_a_refusal_and_not_the_cap(site, tmp_path):
    first = live(180, 900, comment(1) + '<div id="paginator"><a class="next" href="/later">后页</a></div>')
    site["/comments"], site["/later"] = first.text, "<title>豆瓣 - 登录跳转页</title>"

    class Local(Comments):
        def start(self):
            return [Request(site.url("/comments"))]

    with pytest.raises(RefusedError, match="login wall") as refusal:
        scrape(Local, id=7, db=tmp_path / "shisui.db", delay=0)
    assert list(refusal.value.table["comment_id"]) == ["1"]
