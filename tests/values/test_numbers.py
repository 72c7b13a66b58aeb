import re
from decimal import Decimal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scrapers.values.numbers import to_float, to_int

seeded = settings(derandomize=True, deadline=None)
FULL_WIDTH = str.maketrans("0123456789,-.", "０１２３４５６７８９，－．")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("(1,234人评价)", 1234),
        ("1.2万", 12000),
        ("1.1亿", 110_000_000),
        ("1.5万亿", 1_500_000_000_000),
        ("3千", 3000),
        ("3千米", 3),
        ("296.0", 296),
        ("TOP-10", 10),
        ("No.1", 1),
        ("−7", -7),
        ("评分9，100人", 9),
        ("241人关注/32次带看", 241),
        ("3*4", 3),
    ],
)
def test_the_first_number_is_read(text, number):
    assert to_int(text) == to_float(text) == number


@pytest.mark.parametrize("text", [None, "", " ", "--", "暂无数据", " 未知 ", "NULL", "8**万", "3*", "1***", "***"])
def test_missing_and_masked_values_are_none(text):
    assert to_int(text) is to_float(text) is None


@pytest.mark.parametrize("text", ["很多", "inf", "²", "1,23", "1万2", "1e999"])
def test_an_unreadable_text_is_named(text):
    with pytest.raises(ValueError, match=re.escape(text)):
        to_float(text)


def test_a_fraction_is_never_rounded():
    with pytest.raises(ValueError, match=re.escape("'9.7分'")):
        to_int("9.7分")


@seeded
@given(st.integers(-(10**40), 10**40), st.sampled_from(["{}", "{:,}", "共 {:,}人"]), st.booleans())
def test_integers_are_exact(number, form, wide):
    text = form.format(number)
    assert to_int(text.translate(FULL_WIDTH) if wide else text) == number


@seeded
@given(st.integers(0, 10**9))
def test_wan_is_exact(number):
    assert to_int(f"{Decimal(number) / 10_000}万") == number


@seeded
@given(st.floats(allow_nan=False, allow_infinity=False))
def test_floats_come_back(number):
    assert to_float(repr(number)) == number
