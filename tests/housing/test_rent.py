import pytest

from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.engine.scraper import SetAside, Total
from scrapers.errors import LayoutError
from scrapers.housing.index import Index
from scrapers.housing.rent import Rent
from scrapers.housing.sale import Sale
from shisui.practice.housing.rentals import expected_rows
from tests.support import only

CARD = """<div class="content__list--item" data-house_code="7">
<p class="content__list--item--title"><a href="/apartment/1.html">独栋·穗禾公寓</a></p>
<p class="content__list--item--des">仅剩3间 <i>/</i> 20-35㎡ <i>/</i> 1室0厅1卫</p>
<span class="content__list--item-price"><em>1800-2400</em> 元/月</span></div>"""


@pytest.mark.parametrize(
    ("words", "wanted"),
    [([], ["bj"]), (["--city", "杭州", "--brand", "beike", "--place", "yuhang"], ["hz", "beike", "yuhang"])],
)
def test_it_reads_the_practice_site(shisui, words, wanted):
    result, expected = shisui("housing", "rent", "--practice", *words), expected_rows(*wanted)
    assert result.code == 0, result.message
    assert sorted(only(result.rows, expected), key=str) == sorted(expected, key=str)


def test_an_empty_search_is_complete_without_its_recommendations(shisui):
    result = shisui("housing", "rent", "--practice", "--place", "nowhere")
    assert (result.code, result.rows) == (0, [])
    assert "found no listings" in result.message


@pytest.mark.parametrize(
    ("text", "given", "city"),
    [
        (CARD, None, None),
        (CARD, "sz", "深圳"),
        (CARD.replace('"7"', '"HZ7"'), "sz", "杭州"),
        ('<meta name="location" content="province=江苏;city=常州">' + CARD, "sz", "常州"),
        (CARD.replace("/apartment", "https://nj.zu.ke.com/apartment"), "sz", "南京"),
    ],
)
def test_a_saved_page_is_never_given_the_default_city(text, given, city):
    [row] = Rent(city=given).parse(Page("", text))
    assert row["city"] == city


def test_a_range_is_no_value_and_a_missing_rent_is_named():
    row, odd = Rent().parse(Page("", CARD + CARD.replace("1800-2400", "")))
    assert (row["rent_yuan_month"], row["area_m2"], row["rooms"], row["url"]) == (None, None, 1, None)
    assert isinstance(odd, SetAside) and "rent_yuan_month" in odd.reason


@pytest.mark.parametrize("text", ['<span class="content__title--hl">90</span>', CARD])
def test_missing_cards_or_paging_is_a_changed_layout(text):
    with pytest.raises(LayoutError):
        list(Rent().parse(Page(Rent().address, text, 200, Request(Rent().address))))


def test_a_real_first_page_gives_the_total_and_the_other_pages(captures):
    rent, text = (
        Rent(city="sz", brand="beike"),
        (captures / "housing/rent/beike-rent-sz-2020-1.html").read_text("utf-8"),
    )
    found = list(rent.parse(Page(rent.address, text, 200, Request(rent.address))))
    assert found[30:] == [Total(33038, 3000), *(Request(f"https://sz.zu.ke.com/zufang/pg{n}/") for n in range(2, 101))]


def test_advice_names_its_own_command():
    assert "shisui housing rent --from" in Rent().advice("https://bj.lianjia.com/robots.txt")


def readers(page):
    return [scraper.__name__.lower() for scraper in (Sale, Rent, Index) if scraper().recognises(page)]


@pytest.mark.parametrize(
    ("url", "text", "kinds"),
    [
        ("", "<title>北京二手房_北京二手房出售(北京链家)</title>", ["sale"]),
        ("", "<title>深圳租房信息【深圳贝壳租房】</title>", ["rent"]),
        ("", "<title>2027年1月份70个大中城市商品住宅销售价格变动情况</title>", ["index"]),
        ("https://sz.zu.ke.com/zufang/pg2/", "", ["rent"]),
        ("https://sz.zu.ke.com/zufang/SZ1.html", CARD, []),
        ("https://bj.ke.com/chengjiao/", "", []),
        ("", "<title>北京二手房成交(北京链家)</title>", []),
        ("", '<title>两居_北京二手房(北京链家)</title><div class="introContent">', []),
        ("", "<title>北京二手房 - 安居客</title>", []),
    ],
)
def test_kinds_of_page_are_told_apart_whatever_their_layout(url, text, kinds):
    assert readers(Page(url, text)) == kinds


def test_each_capture_has_only_its_own_reader(captures):
    for path in captures.glob("*/*/*.html"):
        own = [path.parent.name] if path.parent.name in ("sale", "rent", "index") else []
        assert readers(Page("", path.read_text("utf-8", "replace"))) == own, path
