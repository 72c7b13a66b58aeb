from pathlib import Path

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.retries import PassingError
from scrapers.errors import InputError, LayoutError
from scrapers.housing.index import LIST, Index
from scrapers.values.cities import NAMES, SEVENTY
from scrapers.values.days import today
from shisui.practice.housing.trends import MONTHS, expected_rows, months, release
from tests.support import only

ROWS = release("2016-09")


def table(subject, market, *, inside=False, measures=("环比", "同比", "定基"), tall=False, pad="", rows=ROWS):
    def line(cells):
        return "<tr>" + "".join(f"<td><span>{cell}</span></td>" for cell in cells) + "</tr>"

    def half(row):
        figures = {"环比": row[f"{market}_mom"], "同比": row[f"{market}_yoy"], "定基": 131.4}
        return [pad.join(row["city"]), *(figures[measure] for measure in measures)]

    caption = f"表：2016年9月70个大中城市{subject}价格指数"
    head = line(["城市", f"{subject}价格指数"] * 2) + line(measures * 2) if tall else line(["城市", *measures] * 2)
    head += line(["上月=100"] * len(measures) * 2)
    middle = len(rows) // 2
    body = "".join(line(half(left) + half(right)) for left, right in zip(rows[:middle], rows[middle:], strict=True))
    if inside:
        return f"<table>{line([caption])}{head}{body}</table>"
    return f"<p>{caption}</p><p>&nbsp;</p><!-- 表 --><div><table>{head}{body}</table></div>"


def page(**form):
    return (
        "<title>2016年9月份70个大中城市及10月上半月一线和热点二线城市住宅销售价格变动情况</title>"
        + table("新建商品住宅", "resale", rows=ROWS[:14], **form)
        + table("新建住宅", "resale", **form)
        + table("二手住宅分类", "new", **form)
        + table("新建商品住宅", "new", **form)
        + table("二手住宅", "resale", **form)
    )


@settings(derandomize=True, max_examples=30, deadline=None)
@given(
    inside=st.booleans(),
    tall=st.booleans(),
    pad=st.sampled_from(["", " ", "\u3000\u3000", "&nbsp;"]),
    measures=st.sampled_from([("环比", "同比"), ("环比", "同比", "定基"), ("定基", "同比", "环比")]),
)
def test_every_form_of_release_gives_the_same_rows(**form):
    assert msgspec.to_builtins(list(Index().parse(Page("", page(**form))))) == ROWS


@pytest.mark.parametrize(("words", "count"), [([], 69), (["--city", "hz"], 1)])
def test_a_release_that_lacks_a_city_is_incomplete(shisui, words, count):
    Path("release.html").write_text(page().replace("大理", ""), encoding="utf-8-sig")
    result = shisui("housing", "index", "--from", "release.html", *words)
    assert (result.code, len(result.rows)) == (3, count)
    assert "大理 in 2016-09 is missing" in result.message


def test_a_release_that_lacks_a_table_is_a_changed_layout():
    with pytest.raises(LayoutError, match="二手住宅"):
        list(Index().parse(Page("", table("新建商品住宅", "new"))))


def test_the_default_is_two_years_and_says_so(shisui):
    result, expected = shisui("housing", "index", "--practice"), expected_rows(today())
    assert result.code == 0 and "newest 24 months" in result.message
    assert sorted(only(result.rows, expected), key=str) == sorted(expected, key=str)
    again = shisui("housing", "index", "--practice", "--since", "last")
    assert (again.code, len(again.rows)) == (0, 70) and "Nothing is new" in again.message


def test_one_city_back_to_the_end_of_the_list_is_complete(shisui):
    result = shisui("housing", "index", "--practice", "--city", "hz", "--since", "2011-10")
    assert (result.code, [row["city"] for row in result.rows]) == (0, ["杭州"] * MONTHS)
    assert f"no release before {months(today())[-1]}" in result.message


def test_a_real_list_gives_its_release_and_the_next_page(captures):
    text, url = (captures / "housing/reference/nbs-list-2026-1.html").read_text("utf-8"), f"{LIST}index_1.html"
    assert list(Index().parse(Page(url, text, 200, Request(url, context={"number": 1})))) == [
        Request(f"{LIST}202608/t20260817_1965050.html", context={"month": "2026-07"}),
        Request(f"{LIST}index_2.html", context={"number": 2, "seen": ["2026-07"]}),
    ]
    with pytest.raises(LayoutError, match="in place of page 3"):
        list(Index().parse(Page(url, text, 200, Request(url, context={"number": 2}))))


def test_all_seventy_cities_go_by_code_and_by_name():
    codes = {name: code for code, name in NAMES.items()}
    assert len({Index(city=word).city for name in SEVENTY for word in (name, codes[name])}) == 70
    with pytest.raises(InputError, match="does not cover 苏州"):
        Index(city="su")


def test_an_empty_reply_is_worth_another_try():
    with pytest.raises(PassingError):
        list(Index().parse(Page(LIST, "", 200, Request(LIST))))


def test_the_firewall_is_a_refusal():
    notice = "<noscript>Please enable JavaScript and refresh the page.</noscript>"
    assert Index().refusal(Page(LIST, notice, 200))
    assert Index().refusal(Page(LIST, notice + page(), 200)) is None
