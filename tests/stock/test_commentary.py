import json
from datetime import datetime

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.engine import End, Page, Request, SetAside, Total
from scrapers.errors import InputError, LayoutError
from scrapers.stock.commentary import Article, Commentary

ROW = """<ul id="newsListContent"><li><p class="title"><a href="//finance.eastmoney.com/a/202601050000000001.html">
标题</a></p><p class="info">摘要</p><p class="time">2026年01月05日 09:30</p></li></ul>"""


def saved(path):
    return Page("", path.read_text(encoding="utf-8"))


def item(serial, **changes):
    return {"code": f"20260105{serial:010}", "title": "标题", "showTime": "2026-01-05 09:30:07"} | changes


def reply(items, total, code="1"):
    return Page("", json.dumps({"code": code, "data": {"list": items, "totle_hits": total}}))


def only(kind, found):
    return [each for each in found if isinstance(each, kind)]


def crawl(size, arrivals, pages=50):
    """Everything found in a list of `size` articles, which gains `arrivals` more after every page."""
    scraper, found, number = Commentary(), [], 0
    waiting = list(scraper.start())
    while waiting:
        request, number = waiting.pop(), number + 1
        items = [item(serial) for serial in range(size, 0, -1)[(number - 1) * 20 : number * 20]]
        more = number < pages and number * 20 < size
        link = f'<a class="next" href="cgspl_{number + 1}.html">' if more else '<a class="next unclick">'
        page = Page(request.url, f'<div id="pagerNoDiv">{link}', 200, request, [reply(items, size)])
        step = list(scraper.parse(page))
        found += step
        waiting += only(Request, step)
        size += arrivals
    return found


def test_captures_give_their_expected_records(captures):
    answers = sorted((captures / "stock/commentary").glob("*.expected.json"))
    assert answers
    for answer in answers:
        page = saved(answer.with_name(answer.name.removesuffix(".expected.json")))
        expected = json.loads(answer.read_text(encoding="utf-8"))
        assert Commentary().recognises(page)
        assert Commentary().refusal(page) is None
        found = [msgspec.convert(row, Article) for row in Commentary().parse(page)]
        assert [{name: row[name] for name in expected[0]} for row in msgspec.to_builtins(found)] == expected


def test_the_real_pager_leads_to_the_second_page(captures):
    page = saved(captures / "stock/commentary/newslist-dom-2024-1.html")
    page.url, page.request = "https://finance.eastmoney.com/a/cgjjj.html", next(Commentary().start())
    [request] = only(Request, Commentary().parse(page))
    assert request.url == "https://finance.eastmoney.com/a/cgjjj_2.html"


def test_the_identity_check_is_a_refusal_and_a_healthy_forum_is_not(captures):
    assert "身份核实" in Commentary().refusal(saved(captures / "stock/blocked/guba-block-2026-1.html"))
    assert Commentary().refusal(saved(captures / "stock/forum/guba-list-2026-1.html")) is None


@pytest.mark.parametrize(
    "name", ["forum/guba-list-2026-1.html", "scores/qgqp-json-2026-1.json", "reference/datacenter-table-2024-1.html"]
)
def test_other_pages_of_the_site_are_not_recognised(captures, name):
    assert not Commentary().recognises(saved(captures / "stock" / name))


@pytest.mark.parametrize("column", ["大盘分析", "407", 407])
def test_a_column_is_found_by_name_or_id(column):
    assert [request.url for request in Commentary(column=column).start()] == [
        "https://stock.eastmoney.com/a/cdpfx.html"
    ]


def test_an_unknown_column_lists_the_choices():
    with pytest.raises(InputError, match="股市评论"):
        Commentary(column="体育")


def test_jsonp_with_a_numeric_code_is_read():
    [row] = Commentary().parse(Page("", f"jQuery1_2({reply([item(1, summary=' ')], 1, code=1).text});"))
    assert row["published_at"] == datetime.fromisoformat("2026-01-05T09:30:07+08:00")
    assert (row["summary"], row["url"]) == (None, "https://finance.eastmoney.com/a/202601050000000001.html")


def test_the_drawn_list_stands_in_for_a_failed_reply():
    [row] = Commentary().parse(Page("", ROW, replies=[Page("", '{"code": "0", "data": null}')]))
    assert (row["title"], row["summary"], row["source"]) == ("标题", "摘要", None)
    assert row["url"] == "https://finance.eastmoney.com/a/202601050000000001.html"


@pytest.mark.parametrize("written", ["20260105", "20251231"])
def test_a_time_with_no_year_takes_it_from_the_id(written):
    [row] = Commentary().parse(Page("", ROW.replace("2026年", "").replace("20260105", written)))
    assert row["published_at"] == datetime.fromisoformat("2026-01-05T09:30+08:00")


def test_an_odd_item_does_not_cost_the_rest():
    found = list(Commentary().parse(reply([item(1, showTime="不久以前"), None, item(2)], 3)))
    assert [type(each) for each in found] == [SetAside, SetAside, dict]


def test_an_empty_column_says_so():
    assert [type(each) for each in Commentary().parse(reply([], 0))] == [End]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<ul id="newsListContent"></ul>', "no articles"),
        ('{"code": "0", "message": "req_trace is needed"}', "req_trace"),
        (reply([], 300).text, "should have some"),
        (ROW, "pager"),
    ],
)
def test_a_live_page_that_cannot_be_trusted_is_a_changed_layout(text, cause):
    with pytest.raises(LayoutError, match=cause):
        list(Commentary().parse(Page("", text, 200, next(Commentary().start()))))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(size=st.integers(1, 200), arrivals=st.integers(0, 5))
def test_a_shifting_list_is_no_shortfall(size, arrivals):
    found = crawl(size, arrivals)
    assert only(Total, found) == [Total(size)]
    assert len({row["article_id"] for row in only(dict, found)}) == size


def test_fifty_pages_are_complete_even_with_repeats():
    found = crawl(5000, arrivals=1)
    assert len({row["article_id"] for row in only(dict, found)}) == 951
    assert only(Total, found) == []
    assert "50 pages" in found[-1].reason


def test_a_pager_that_ends_early_is_a_shortfall():
    found = crawl(5000, arrivals=0, pages=3)
    assert (len(only(dict, found)), found[-1]) == (60, Total(5000))
