import json

import msgspec
import pytest

from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import End, SetAside, Total
from scrapers.errors import InputError, LayoutError
from scrapers.housing.sale import Listing, Sale

FIRST = "https://bj.lianjia.com/ershoufang/"
CARD = """<li class="clear"><div class="title"><a href="https://hz.ke.com/ershoufang/103100000001.html">5室 车位</a>
</div><div class="houseInfo"><a href="/xiaoqu/1/">2008年塔楼</a> | 2室1厅 | 80平米</div>
<div class="totalPrice"><span>300</span>万</div></li>"""
LIST = f'<ul class="sellListContent">{CARD}</ul>'


def saved(path):
    return Page("", path.read_text(encoding="utf-8"))


def live(text):
    return list(Sale().parse(Page(FIRST, text, 200, Request(FIRST))))


def test_captures_give_their_expected_records(captures):
    paths = sorted((captures / "housing/sale").glob("*.html"))
    assert paths
    for path in paths:
        expected = json.loads(path.with_suffix(".html.expected.json").read_text(encoding="utf-8"))
        page = saved(path)
        assert Sale().recognises(page)
        assert Sale().refusal(page) is None
        rows = [msgspec.to_builtins(msgspec.convert(row, Listing)) for row in Sale().parse(page)]
        assert [{name: row[name] for name in expected[0]} for row in rows] == expected, path.name
        assert {row["city"] for row in rows} == {{"bj": "北京", "sh": "上海", "xa": "西安"}[path.name.split("-")[2]]}
        assert all(row["facing"] for row in rows)


def test_other_pages_are_not_recognised(captures):
    paths = [*captures.glob("housing/rent/*.html"), *captures.glob("douban/top250/*.html")]
    assert paths
    assert not any(Sale().recognises(saved(path)) for path in paths)


@pytest.mark.parametrize(
    ("name", "total"), [("beike-list-bj-2020-1.html", 89487), ("lianjia-list-sh-2026-1.retyped.html", 80652)]
)
def test_a_first_page_gives_the_total_and_the_other_pages(captures, name, total):
    found = live(saved(captures / "housing/sale" / name).text)
    assert found[30:] == [Total(total, cap=3000), *(Request(f"{FIRST}pg{number}") for number in range(2, 101))]


def test_names_and_titles_are_not_facts():
    [row] = Sale().parse(Page("", LIST))
    assert (row["city"], row["community"], row["rooms"]) == ("杭州", "2008年塔楼", 2)
    assert (row["year_built"], row["building_type"], row["is_parking"]) == (None, None, False)


def test_an_odd_card_does_not_cost_the_rest():
    odd, row = Sale().parse(Page("", f'<ul class="sellListContent">{CARD.replace(">300<", ">面议<")}{CARD}</ul>'))
    assert isinstance(odd, SetAside)
    assert "面议" in odd.reason
    assert row["total_price_wan"] == 300


def test_recommendations_are_not_results():
    assert live(f'<div class="m-noresult"></div>{LIST}') == [End("the site found no listings")]


@pytest.mark.parametrize(
    "text",
    [
        '<h2 class="total"><span>90</span></h2>',
        LIST,
        LIST + '<div class="house-lst-page-box" page-data="[]"></div>',
        LIST + """<div class="house-lst-page-box" page-data='{"totalPage": 3}'></div>""",
    ],
)
def test_missing_cards_or_paging_is_a_changed_layout(text):
    with pytest.raises(LayoutError):
        live(text)


@pytest.mark.parametrize(
    ("page", "wall"),
    [
        (Page("https://hip.ke.com/captcha?location=x", ""), "a captcha"),
        (Page("https://hip.lianjia.com/forbidden", ""), "a ban"),
        (Page("https://clogin.lianjia.com/login", ""), "a login wall"),
        (Page(FIRST, "", 418), "a block (HTTP 418)"),
        (Page("", "<title>CAPTCHA</title>"), "a captcha"),
        (Page("", '<meta name="ke-passport" content="LOGIN">'), "a login wall"),
        (Page("", "<title>访问已被拦截</title>"), "a ban"),
        (Page("", "<p>流量异常</p>"), "a block for unusual traffic"),
        (Page(FIRST, f"<p>登录 验证码 流量异常</p>{LIST}"), None),
        (Page("https://bj.lianjia.com/robots.txt", "User-agent: *\nDisallow: /captcha"), None),
    ],
)
def test_refusals(page, wall):
    assert Sale().refusal(page) == wall


def test_advice_names_a_page_worth_saving():
    advice = Sale().advice("https://bj.lianjia.com/robots.txt")
    assert all(part in advice for part in (f"{FIRST} ", "shisui housing sale --from", "shisui housing index"))
    assert f"{FIRST}pg2/" in Sale().advice(f"{FIRST}pg2/")


def test_options_make_the_address():
    [request] = Sale(city="杭州市", brand="beike", place="/xihuqu4/").start()
    assert request == Request("https://hz.ke.com/ershoufang/xihuqu4/")


@pytest.mark.parametrize(("name", "value"), [("city", "火星"), ("brand", "anjuke"), ("place", "朝阳"), ("place", "..")])
def test_a_bad_option_is_named(name, value):
    with pytest.raises(InputError, match=value):
        Sale(**{name: value})
