# ruff: noqa: E501  (a table reads best with one row a line)
import io

import pandas as pd
import pytest

import shisui
from shisui.scraping import built_in

HOMES = [
    ("锦绣花园", "朝阳", "望京", 3, 2, 89.5, 50_000, 2005),
    ("翠湖山庄二期", "海淀", "清河", 2, 1, 61.25, 72_000, 1998),
    ("金桂苑小区", "丰台", "方庄", 4, 2, 140.75, 41_000, 2016),
]
NAMES = ["community", "district", "area_name", "rooms", "halls", "area_m2", "unit_price_yuan_m2", "year_built"]
ALL = "community district area_name rooms halls year_built"


def parsed(header, lines, **options):
    text = "\n".join([header] * bool(header) + lines)
    table = pd.read_csv(io.StringIO(text), sep=";", header=0 if header else None)
    return shisui.clean(table, parse_only=True, **options)


@pytest.mark.parametrize(
    ("header", "line", "has"),
    [
        ("xiaoqu;quyu;huxing;mianji;zongjia;danjia", "{c};{d};{r}室{h}厅;{a}平米;{t}万;{u}", "community district halls"),
        ("名称;室;厅;面积(㎡);价格（万元）;均价", "{c};{r};{h};{a};{t};{u}", "community rooms halls"),
        ("Region;Layout;Size;Price;Year;per", "{p};{r}房{h}厅;{a};{t};{y};{u}", "area_name rooms halls year_built"),
        ("houseInfo;positionInfo;price", "{c} | {r}室{h}厅 | {a}平米;低楼层(共6层){y}年建板楼 - {p};{t}万{u:,}元/平", "community area_name rooms year_built"),
        ("flood;info;total;price", "{c} - {p};高楼层 (共9层) | {y}年建 | {r}室{h}厅 | {a}平米;{t};{u}", "community area_name halls year_built"),
        ("title;dealDate;totalPrice;unitPrice", "{c} {r}室{h}厅 {a}平米;2018.05.21;{t};{u}", "community rooms halls"),
        ("地址;详情;总价;单价", "{c} {d}-{p}-某某路8号;{r} 室 {h} 厅 1 卫 {a}m² 南北 中层(共6层) {y}年建造;{t}万;{u}元/m²", ALL),
        ("小区;位置;属性;售价;小区均价;单价", "['{c}'];['{d}', '{p}'];{{'套内面积': '50㎡', '户型': '{r}室{h}厅', '建筑面积': '{a}㎡', '年代': '{y}年'}};['{t}'];9000元/㎡;{u}", ALL),
        ("", "20240523;{d};{p};{c};{u};{a};{yuan};{r}室{h}厅;{y}", ALL),
        ("", "{d} {p};{c};{r}室{h}厅/{a}平米/南/精装/{y}年建;{t};单价{u}元/平米", ALL),
    ],
)  # fmt: skip
def test_housing_tables_as_students_write_them(header, line, has):
    expected = pd.DataFrame(HOMES, columns=NAMES)
    expected["total_price_wan"] = (expected["area_m2"] * expected["unit_price_yuan_m2"] / 10_000).round()
    lines = [
        line.format(**dict(zip("cdprhauyt", row, strict=True)), yuan=row[-1] * 10_000)
        for row in expected.itertuples(index=False)
    ]
    cleaned = parsed(header, lines)
    assert cleaned.kind.name == "housing_sale"
    wanted = [*has.split(), "area_m2", "unit_price_yuan_m2", "total_price_wan"]
    assert cleaned.table.reindex(columns=wanted).to_dict("list") == expected[wanted].to_dict("list")
    assert ("year_built" in cleaned.table) == ("year_built" in has)
    pd.testing.assert_frame_equal(shisui.clean(cleaned.table, parse_only=True).table, cleaned.table)


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("name;star;people;info", "{t};{r};{v}人评价;{y} / 法国 日本 / 剧情 喜剧"),
        ("序号;片名;评分;评分人数;上映日期", "{n};{t};{r}分;({v}人评价);{y}-09-10(法国)"),
        ("title;rating_num;comment_num;year", "{t};{r};{v};({y})"),
        ("movie;rating;rating_num;time", "{t};{r};{v};{y}"),
        ("电影;导演;star;评价", "{t};导演: 某人 主演: 别人 {y}\xa0/\xa0法国\xa0/\xa0剧情;{r};{v}"),
        ("", "{n};{t};{y};{r};{v}"),
        ("", "{t};{r};{v}人评价;导演: 某人 Someone 主演: 别人...{y}/法国/剧情"),
    ],
)
def test_film_tables_as_students_write_them(header, line):
    films = {"title": ["远山", "渡口", "长夜"], "rating": [9.1, 8.0, 8.7], "votes": [90_000, 812_345, 7000]}
    films["year"] = [1994, 2001, 2019]
    rows = enumerate(zip(*films.values(), strict=True), 1)
    cleaned = parsed(header, [line.format(n=n, t=t, r=r, v=v, y=y) for n, (t, r, v, y) in rows])
    assert cleaned.table.reindex(columns=list(films)).to_dict("list") == films


def test_rentals_are_not_taken_for_sales():
    cleaned = parsed("title;des;price", ["整租·锦绣花园 2室1厅 南;朝阳-望京-锦绣花园 / 61㎡ / 南 / 2室1厅1卫;5500"])
    row = cleaned.table.iloc[0]
    assert (row["rent_yuan_month"], row["rent_type"], row["district"], row["area_m2"]) == (5500, "整租", "朝阳", 61)


def test_a_packed_column_stays_only_while_it_has_unread_parts():
    assert "info" not in parsed("info;总价", ["3室2厅 | 89平米 | 暂无数据;300"]).table
    assert parsed("info;总价", ["3室2厅 | 89平米 | 临湖;300"]).table["info"].tolist() == ["3室2厅 | 89平米 | 临湖"]


def test_the_user_overrules_what_is_recognised():
    table = parsed("甲;总价;面积", ["300万;1;89"], columns={"甲": "total_price_wan", "总价": "keep"}).table
    assert table.to_dict("list") == {"total_price_wan": [300], "总价": [1], "area_m2": [89]}


def test_stock_codes_get_their_zeros_back():
    table = parsed("代码;名称;最新价;涨跌幅;机构参与度", ["1;某某银行;11.0;-1.5%;49.5%"]).table
    assert table.iloc[0].tolist() == ["000001", "某某银行", 11, -1.5, 0.495]


def test_any_other_table_is_tidied():
    header = "name;price;area;编号;入学;宿舍;when"
    cleaned = parsed(header, [" Ann ;１２;1,200;A07;2001年6月;有;01/02/2024", "未知;暂无;1.5万;A08;2001/6/2;无;03/02/2024"], case="general")  # fmt: skip
    assert cleaned.table.astype("str").fillna("").to_numpy().tolist() == [
        ["Ann", "12", "1200", "A07", "2001-06-01", "有", "01/02/2024"],
        ["", "", "15000", "A08", "2001-06-02", "无", "03/02/2024"],
    ]
    assert "day or the month first" in repr(cleaned)
    assert parsed("name;price;area", ["Elm Street;250000;1200"]).case == "general"
    assert parsed("姓名;得分;排名;年份", ["张三;88;1;2020"]).case == "general"


@pytest.mark.parametrize("scraper", built_in().values())
def test_each_scrapers_columns_are_known_even_without_rows(scraper):
    table = scraper.__new__(scraper).schema().shown
    cleaned = shisui.clean(pd.DataFrame(columns=table.names))
    assert cleaned.kind.name == table.name
    assert cleaned.meanings == {name: (name,) for name in table.names}
    assert set(cleaned.table.attrs["key"]) == set(table.key)


@pytest.mark.parametrize("written", ["23/05/2024", "May 23, 2024", "23 May 2024"])
def test_a_date_is_not_the_year_built(written):
    table = parsed("总价;面积;日期;sold", [f"300;89;{written};{written}"]).table
    assert table.iloc[0].tolist() == [300, 89, pd.Timestamp("2024-05-23"), written]


def test_the_scrapers_own_columns_are_not_taken_apart():
    row = {"community": "金桂 西苑", "floor_level": "中楼层", "area_m2": 9, "rent_yuan_month": 900, "rent_type": "独栋"}
    assert shisui.clean(pd.DataFrame([row]), parse_only=True).table.to_dict("records") == [row]


def test_the_balance_counts_what_steps_set_aside(tmp_path):
    steps = tmp_path / "steps.toml"
    steps.write_text('[[step]]\ndo = "sample"\nsize = 2\n', encoding="utf-8")
    cleaned = shisui.clean(pd.DataFrame({"height": [1, 1, 2, 3, 4]}), steps=steps)
    assert "5 in, 2 kept, 3 set aside" in repr(cleaned)
    assert cleaned.set_aside["reason"].nunique() == 2


@pytest.mark.parametrize(
    ("header", "number", "meaning", "expected"),
    [
        ("小区;户型;单价(万元/㎡)", 3.5, "unit_price_yuan_m2", 35_000),
        ("小区;户型;价格（万/平）", 3.5, "unit_price_yuan_m2", 35_000),
        ("小区;户型;单价(万)", 35_000, "unit_price_yuan_m2", 35_000),
        ("小区;户型;总价(亿元)", 0.12, "total_price_wan", 1200),
        ("小区;户型;总价(万元)", 350, "total_price_wan", 350),
    ],
)
def test_a_scale_in_the_header_counts(header, number, meaning, expected):
    cleaned = parsed(header, [f"锦绣花园;3室2厅;{number}"])
    assert cleaned.table[meaning].tolist() == [expected]
    assert any(change.step == "converted" for change in cleaned.log) == (number != expected)


@pytest.mark.parametrize("header", ["户型;面积;朝向;装修;年份;类型", ""])
def test_a_shifted_row_gives_its_facts_to_their_columns(header):
    usual = ["3室2厅;89平米;南;精装;2005年建;板楼"] * 18
    table = parsed(header, [*usual, "联排别墅;5室3厅;240平米;北;毛坯;2012年建", "2室1厅;60平米;其他;;;"]).table
    names = ["rooms", "area_m2", "facing", "decoration", "year_built"]
    assert table.loc[18, names].tolist() == [5, 240, "北", "毛坯", 2012]
    assert pd.isna(table.loc[19, "decoration"])


@pytest.mark.parametrize(("price", "scale", "is_clear"), [(5, 1, True), (5, 10_000, True), (1.1, 1, False)])
def test_a_bare_area_and_total_are_told_apart_only_where_that_is_clear(price, scale, is_clear):
    areas = [88, 61, 140, 95, 102, 77, 120]
    totals = [round(area * price) for area in areas]
    table = parsed("", [f"锦绣花园;3室2厅;{t * scale};{a}" for t, a in zip(totals, areas, strict=True)]).table
    expected = {"area_m2": areas, "total_price_wan": totals} if is_clear else {}
    assert table.filter(["area_m2", "total_price_wan"]).to_dict("list") == expected


@pytest.mark.parametrize(("name", "step", "is_unit_price"), [("价格", 100, False), ("价格", 137, True), ("均价", 100, True)])  # fmt: skip
def test_what_may_be_rents_are_not_unit_prices(name, step, is_unit_price):
    table = parsed(f"户型;面积;{name}", [f"2室1厅;{60 + n};{5000 + step * n}" for n in range(12)]).table
    assert ("unit_price_yuan_m2" in table) == is_unit_price


def test_the_way_of_renting_is_not_a_place():
    row = parsed("名称;面积;租金", ["整租·锦绣花园;61;5500"]).table.iloc[0]
    assert (row["rent_type"], row["community"]) == ("整租", "锦绣花园") and "district" not in row


def test_a_label_is_not_a_place():
    assert "district" not in parsed("", ["小区：锦绣花园;户型：3室2厅;总价：300万"] * 2).table


@pytest.mark.parametrize("stars", [("力荐", "较差"), ("allstar50 rating", "allstar20 rating")])
def test_stars_as_the_page_gives_them(stars):
    cells = [*stars, *stars, "2021-03-04 12:00:01"]
    table = parsed("star;votes;comment", [f"{one};120;好看" for one in cells]).table
    assert table["stars"].tolist() == [5, 2, 5, 2, pd.NA]


def test_a_stock_code_loses_its_apostrophe():
    assert parsed("股票代码;收盘价;涨跌幅", ["'000001;11.0;-1.5"]).table["stock_code"].tolist() == ["000001"]


def test_a_column_keeps_its_own_words_where_they_resemble_another_fact():
    table = parsed("户型;面积;总价;别墅类型", ["4室2厅;210平米;900万;联排", "5室2厅;320平米;1500万;独栋"]).table
    assert table["villa_type"].tolist() == ["联排", "独栋"] and "floor_level" not in table
