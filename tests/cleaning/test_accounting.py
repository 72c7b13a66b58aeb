import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.clean import clean
from scrapers.storage import InputError


@pytest.fixture
def homes():
    """Twelve flats of 50 to 160 m² that cost 40,000 yuan a square metre."""
    sizes = pd.Series(range(50, 170, 10), dtype=float)
    table = pd.DataFrame({"listing_id": [f"0{at}" for at in range(12)], "title": "南向好房", "area_m2": sizes})
    facts = {"rooms": 2, "decoration": "精装", "floor_level": "中楼层", "total_floors": 18, "city": "bj"}
    return table.assign(**facts, total_price_wan=sizes * 4, unit_price_yuan_m2=40_000.0, day=pd.Timestamp("2026-03-01"))


def steps(cleaned):
    return {(change.step, change.column): change.count for change in cleaned.log}


def test_duplicates_are_set_aside_but_another_day_is_history(homes):
    first = homes.head(1)
    table = pd.concat([homes, first, first.assign(title="降价"), first.assign(day=pd.Timestamp("2026-03-02"))])
    cleaned = clean(table)
    assert len(cleaned.table) == 13
    assert cleaned.set_aside["reason"].to_dict() == {12: "duplicate", 13: "same_key"}
    assert "Rows: 15 in, 13 kept, 2 set aside." in str(cleaned)
    assert "00 降价" in str(cleaned)


def test_a_date_of_unknown_meaning_also_makes_history(homes):
    twice = homes.iloc[[0, 0]].drop(columns="day").assign(sign_time=["2016.01.05", "2018.05.21"])
    assert clean(twice).set_aside.empty


def test_rows_without_an_id_are_not_duplicates_of_each_other(homes):
    assert clean(homes.assign(listing_id=None)).set_aside.empty


def test_parse_only_keeps_every_row_and_flags_none(homes):
    table = clean(pd.concat([homes, homes]), parse_only=True).table
    assert table.shape == (24, len(homes.columns))


def test_flags_mark_only_the_doubtful_rows(homes):
    homes.loc[0, ["rooms", "decoration", "floor_level", "total_floors"]] = None
    homes.loc[1, "title"] = "三居室 带车位"
    homes.loc[2, "total_price_wan"] = 400
    homes.loc[3, ["total_price_wan", "unit_price_yuan_m2"]] = [0.024, 3]
    table = clean(homes).table
    flagged = {flag: table.index[table[flag]].tolist() for flag in table.filter(like="is_")}
    assert flagged == {"is_parking": [0], "is_contradictory": [2], "is_outlier": [3]}
    assert table["total_price_wan"].tolist() == homes["total_price_wan"].tolist()


def test_what_the_scraper_says_of_parking_stands(homes):
    homes.loc[0, ["rooms", "title"]] = [None, "带车位"]
    seen = [False, True] + [False] * 10
    assert clean(homes.assign(is_parking=seen)).table["is_parking"].tolist() == seen


def test_a_cheap_city_is_not_an_outlier(homes):
    cheap = homes.head(2).assign(listing_id=["a", "b"], city="xa", area_m2=100, total_price_wan=30)
    assert not clean(pd.concat([homes, cheap.assign(unit_price_yuan_m2=3000)])).table["is_outlier"].any()


def test_text_is_read_and_what_cannot_be_is_logged():
    table = pd.DataFrame(
        {"total_price_wan": ["347.9万", "1.2亿", "296", "8**万"], "area_m2": ["84.5平米", "220-260㎡", " ", None]}
    )
    cleaned = clean(table)
    assert cleaned.table["total_price_wan"].tolist() == [347.9, 12_000, 296, pd.NA]
    assert cleaned.table["area_m2"].tolist() == [84.5, pd.NA, pd.NA, pd.NA]
    assert steps(cleaned) == {
        ("parsed", "total_price_wan"): 3,
        ("unreadable", "total_price_wan"): 1,
        ("parsed", "area_m2"): 1,
        ("unreadable", "area_m2"): 1,
        ("blank", "area_m2"): 1,
    }


def test_times_become_beijing_time():
    times = ["2026-03-01T01:30:00Z", "2026-03-01 09:30", "2026年3月1日 9时30分"]
    table = clean(pd.DataFrame({"article_id": list("123"), "published_at": times})).table
    assert {time.isoformat() for time in table["published_at"]} == {"2026-03-01T09:30:00+08:00"}


@pytest.mark.parametrize(
    ("table", "case", "message"),
    [
        (pd.DataFrame({"rating": [1]}), "housing", "area_m2"),
        (pd.DataFrame({"rating": [1]}), "films", "douban, stock, housing"),
        (pd.DataFrame(columns=["votes", "votes"]), None, "Two columns"),
        ("films.csv", None, "DataFrame"),
    ],
)
def test_bad_input_is_explained(table, case, message):
    with pytest.raises(InputError, match=message):
        clean(table, case=case)


cells = st.sampled_from([None, "", " 7 ", "3万", "x", "2026-03-01", 0, -1, 2.5, 80, 1e300, float("inf")])
COLUMNS = [
    ["listing_id", "title", "rooms", "area_m2", "total_price_wan", "unit_price_yuan_m2", "city", "day"],
    ["subject_id", "rating", "votes", "genres", "year", "practice"],
    ["article_id", "published_at", "title"],
]


@settings(derandomize=True, max_examples=8, deadline=None)
@given(st.sampled_from(COLUMNS), st.lists(st.lists(cells, min_size=8, max_size=8), max_size=12))
def test_every_row_is_accounted_for_and_cleaning_twice_changes_nothing(columns, rows):
    table = pd.DataFrame([row[: len(columns)] for row in rows + rows[:2]], columns=columns)
    original = table.copy()
    once = clean(table)
    twice = clean(once.table)
    assert len(once.table) + len(once.set_aside) == len(table)
    assert (once.table[columns].count() <= table.count()).all()
    assert (twice.log, len(twice.set_aside)) == ((), 0)
    pd.testing.assert_frame_equal(twice.table, once.table)
    pd.testing.assert_frame_equal(table, original)


def test_a_price_that_looks_like_a_year_stays_a_price():
    raw = pd.DataFrame({"户型": "3室2厅", "总价": ["300", "1950", "2010", "8**", "450"], "面积": "100平米"})
    table = clean(raw, parse_only=True).table
    assert table["total_price_wan"].dropna().tolist() == [300, 1950, 2010, 450] and "year_built" not in table
