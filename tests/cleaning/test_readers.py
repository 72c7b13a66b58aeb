from contextlib import suppress

import pandas as pd
import pyarrow as pa
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.cleaning import columns, kernels, times
from analysis.cleaning.packed import Packed
from analysis.kinds.housing import SALE
from scrapers.errors import InputError
from scrapers.values.housing import facts
from scrapers.values.numbers import to_float
from scrapers.values.text import plain

BITS = [*"0179,.-+* 万亿千米元e３，．No\t\u3000", "暂无", "234", "null"]
texts = st.lists(st.lists(st.sampled_from(BITS), max_size=7).map("".join), min_size=30, max_size=30)
FACTS = [
    "3室2厅",
    "1室0厅",
    "4房间2卫",
    "89.7平米",
    "101㎡",
    "220-260㎡",
    "南 北",
    "东南",
    "南北",
    "精装",
    "其他",
    "车位",
]
FACTS += ["中楼层(共18层)", "低楼层 （30层）", "6层", "2005年建", "70年", "板楼", "联排别墅", "无电梯", "暂无数据", ""]
cells = st.lists(st.lists(st.sampled_from(FACTS), max_size=6).map(" | ".join), min_size=10, max_size=10)


def as_list(values):
    return [None if pd.isna(value) else value for value in values]


def scalar_number(text):
    with suppress(ValueError):
        return to_float(text)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(texts)
def test_the_kernels_equal_the_scrapers_readers(written):
    array = pa.array(written, kernels.TEXT)
    assert kernels.plain(array).to_pylist() == list(map(plain, written))
    assert kernels.first_numbers(array).to_pylist() == list(map(scalar_number, written))


@settings(derandomize=True, max_examples=15, deadline=None)
@given(cells)
def test_a_packed_column_gives_the_scrapers_facts(written):
    packed = Packed(pd.Series(written), SALE)
    for name in facts(None):
        found = as_list(packed.read(name)) if name in packed.facts else [None] * len(written)
        assert (list(map(bool, found)) if name == "is_parking" else found) == [facts(one)[name] for one in written]


@pytest.mark.parametrize(
    ("read", "written", "expected"),
    [
        (columns.number, ["84,54", "1.234,5", "7"], [84.54, 1234.5, 7]),
        (columns.number, ["20,254元/平", "1 234", "['88']", "８８m2", "220-260㎡"], [20254, 1234, 88, 88, None]),
        (columns.wan, ["347.9万元", "1.2亿", "3350000元", "8**万", "3*"], [347.9, 12_000, 335, None, None]),
        (columns.number, ["#DIV/0!", "0"], [None, 0]),
        (columns.stock_code, [1, 600519.0, None], ["000001", "600519", None]),
        (columns.identifier, ["007", "1.01126E+11"], ["007", None]),
        (times.month, ["2001年6月1日", "2001年6月", "2001/6/1", "2001-06", "37043", "1 Jun 2001"], ["2001-06"] * 6),
        (times.month, ["13/02/2024", "01/03/2024", "近30天内成交"], ["2024-02", "2024-03", None]),
    ],
)
def test_spellings(read, written, expected):
    assert as_list(read(pd.Series(written))) == expected


def test_dates_of_unknown_order_are_not_guessed():
    with pytest.raises(InputError, match="01/02/2024 could have its day or its month first"):
        times.day(pd.Series(["01/02/2024"], name="day"))
