import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.errors import InputError
from scrapers.values.cities import city_code, city_name
from scrapers.values.housing import facts

PIECES = {
    "3室0厅": {"rooms": 3, "halls": 0},
    "1,089.73平米": {"area_m2": 1089.73},
    "东南 南": {"facing": "东南 南"},
    "其他": {"decoration": "其他"},
    "中楼层(共18层)": {"floor_level": "中楼层", "total_floors": 18},
    "2002年建板楼": {"year_built": 2002, "building_type": "板楼"},
    "联排别墅": {"villa_type": "联排别墅"},
    "无电梯": {"has_lift": False},
    "车位": {"is_parking": True},
    "暂无数据": {},
}


@pytest.mark.parametrize(
    ("text", "stated"),
    [
        ("4房间2卫", {"rooms": 4}),
        ("101.7㎡", {"area_m2": 101.7}),
        ("低楼层 （30层）", {"floor_level": "低楼层", "total_floors": 30}),
        ("低区/6层", {"floor_level": "低区", "total_floors": 6}),
        ("联排/共3层", {"floor_level": "联排", "total_floors": 3}),
        ("未知(共7层)", {"total_floors": 7}),
        ("17/30层", {"total_floors": 30}),
        ("2001年建暂无数据", {"year_built": 2001}),
        ("暂无数据 | 88平米", {"area_m2": 88}),
        ("南北", {"facing": "南 北"}),
        ("南/北", {"facing": "南 北"}),
        ("朝南", {"facing": "南"}),
        ("70年 | 满五年 | 建面 220-260㎡", {}),
    ],
)
def test_dirty_forms(text, stated):
    assert facts(text) == facts(None) | stated


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(list(PIECES)), unique=True), st.sampled_from([" | ", "|", "/", " "]))
def test_number_and_order_of_pieces_do_not_matter(pieces, divider):
    stated = {column: value for piece in pieces for column, value in PIECES[piece].items()}
    assert facts(divider.join(pieces)) == facts(None) | stated


@pytest.mark.parametrize("city", ["hz", " HZ", "杭州", "杭州市"])
def test_a_city_by_code_or_name(city):
    assert (city_code(city), city_name(city)) == ("hz", "杭州")


def test_an_unknown_city_lists_the_known_ones():
    with pytest.raises(InputError, match=r"'火星'.*bj 北京"):
        city_code("火星")
