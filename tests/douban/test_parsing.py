"""Options, refusals and odd pages."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.douban.chart import Chart
from scrapers.douban.top250 import Top250
from scrapers.engine.page import Page
from scrapers.engine.scraper import End, SetAside
from scrapers.errors import InputError, LayoutError

ENTRY = {"rank": 1, "id": "7", "title": "雾港", "score": "8.1", "vote_count": 12, "actors": []}
DRAWN = """<div class="movie-list-item"><span class="movie-name-text"><a href="/subject/7/">雾港</a></span>
<span class="rank-num">1</span><span class="rating_num">8.1</span><span class="comment-num">12人评价</span></div>"""


@pytest.mark.parametrize("genre", ["喜剧", "喜剧片", "24", 24])
def test_a_genre_is_a_name_or_a_number(genre):
    [request] = Chart(genre=genre).start()
    assert request.url.endswith("/typerank?type_name=%E5%96%9C%E5%89%A7&type=24&interval_id=100:90&action=")


def test_an_unknown_genre_lists_the_choices():
    with pytest.raises(InputError, match=r"'comedy'.*喜剧 24"):
        Chart(genre="comedy")


@pytest.mark.parametrize("band", ["90:100", "110:90", "90:90", "9.5", ""])
def test_a_bad_band_shows_a_good_one(band):
    with pytest.raises(InputError, match="100:90"):
        Chart(band=band)


@pytest.mark.parametrize(
    ("url", "heading", "option", "genre"),
    [
        ("https://movie.douban.com/typerank?type_name=喜剧&type=17", "喜剧片", "动作", "科幻"),
        ("", "喜剧片", "动作", "喜剧"),
        ("", "纪录片", None, "纪录片"),
        ("", "", "动作", "动作"),
        ("", "", None, "unknown"),
    ],
)
def test_a_saved_genre_comes_from_the_address_then_the_heading_then_the_option(rows_of, url, heading, option, genre):
    page = Page(url, f'<div id="content"><h1>豆瓣电影分类排行榜 - {heading}</h1>{DRAWN}</div>')
    assert [row["genre"] for row in rows_of(Chart(genre=option), page)] == [genre]


def test_an_odd_entry_does_not_cost_the_others():
    found = list(Chart().parse(Page("", json.dumps([None, ENTRY | {"types": "剧情"}, ENTRY]))))
    assert [type(item) for item in found] == [SetAside, SetAside, dict]


def test_an_empty_ranking_ends_and_an_empty_later_step_is_normal():
    assert [type(item) for item in Chart().parse(Page("", "[]"))] == [End]
    assert list(Chart().parse(Page("", DRAWN, step=3))) == []
    assert list(Chart().parse(Page("", "", step=3, replies=[Page("", "[]")]))) == []


def test_pages_without_their_data_are_a_changed_layout():
    [request] = Chart().start()
    for scraper, page in [
        (Chart(), Page(request.url, DRAWN, request=request)),
        (Chart(), Page(request.url, DRAWN, request=request, replies=[Page("", "<p>维护中</p>")])),
        (Top250(), Page("", '<ol class="grid_view"></ol>')),
    ]:
        with pytest.raises(LayoutError):
            list(scraper.parse(page))


@pytest.mark.parametrize(
    "page",
    [
        Page("https://sec.douban.com/b?r=x", ""),
        Page("https://www.douban.com/misc/sorry?original-url=x", ""),
        Page("https://accounts.douban.com/passport/login", ""),
        Page("", '<script>location.href="https://sec.douban.com/a?c=1"</script>', 200),
        Page("", '<form id="sec"><input name="tok"></form>', 200),
        Page("", "<title>豆瓣 - 登录跳转页</title>", 403),
        Page("", '{"r": 1, "msg": "请登录"}', 200),
        Page("", "", 418),
    ],
)
def test_each_form_of_block_is_a_refusal(page):
    assert Top250().refusal(page)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "User-agent: *\nDisallow: /misc/sorry",
        '{"r": 0, "msg": "ok"}',
        '<div id="wrapper"><div id="content">有异常请求从你的 IP 发出 sec.douban.com</div></div>',
    ],
)
def test_mentioning_a_block_is_no_refusal(text):
    assert Top250().refusal(Page("https://movie.douban.com/top250?from=sec.douban.com", text, 200)) is None


@settings(derandomize=True, max_examples=80)
@given(st.integers(0, 80))
def test_a_crew_line_cut_anywhere_never_gives_part_of_a_name(width):
    line = "导演: 诺拉·科尔达 Nora Corda / Ed Thorn / 沈屿&nbsp;&nbsp;&nbsp;主演: 顾禾 He Gu"
    crew = line[:width].replace("&", "&amp;").replace("&amp;nbsp;", "&nbsp;")
    page = Page("", f'<ol class="grid_view"><li><div class="item"><div class="bd"><p>{crew}...<br>1999</p>')
    [row] = Top250().parse(page)
    whole = [name for name in ("诺拉·科尔达", "Ed Thorn", "沈屿") if name in line[:width]]
    assert (row["directors"] or []) in (whole, whole[:-1])
    assert width < line.index("主演") or row["directors"] == whole
