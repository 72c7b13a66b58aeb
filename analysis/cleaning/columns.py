"""Column types. Each reader gives its dtype, with a gap wherever it cannot read a value."""

import re
from collections.abc import Callable

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.cleaning import kernels
from analysis.cleaning.kernels import blanked, by_distinct, matches, rewritten
from scrapers.values.numbers import DIGITS
from scrapers.values.text import NO_DATA, plain

Reader = Callable[[pd.Series], pd.Series]

YEAR = r"(?:18|19|20)[0-9]{2}"

_WRAPPED = (r"""^\[(?:u?'([^']*)'|"([^"]*)")?\]$""", r"\1\2")  # ['88'], as a scraper that kept its list writes it
_ESCAPED_SPACE = (r"\\(?:[nrt]|xa0|u3000)", " ")
_SPELLINGS = (
    (r"([0-9]) ?[mM]2", r"\1㎡"),
    *[(r"([0-9])[ '’\x{a0}\x{202f}]([0-9]{3})\b", r"\1\2")] * 3,
    (r"([0-9])[wW]\b", r"\1万"),
)
_DECIMAL_COMMA = r"[0-9],(?:[0-9]{1,2}|[0-9]{4,})(?:[^0-9,.]|$)|[0-9]\.[0-9]{3},[0-9]"
_DECIMAL_POINT = r"[0-9]\.(?:[0-9]{1,2}|[0-9]{4,})(?:[^0-9]|$)|[0-9],[0-9]{3}[.,][0-9]"
_ONE_NUMBER = rf"^[^0-9#]*{DIGITS}(?:[eE][-+]?[0-9]+)?[^0-9]*$"  # and not a spreadsheet's #DIV/0!
_TRUE, _FALSE = r"(?i)^(?:true|yes|y|1|1\.0|是|有|有电梯)$", r"(?i)^(?:false|no|n|0|0\.0|否|无|没有|无电梯)$"
_BETWEEN_NAMES = re.compile(r"""[/|、，,;；]|^\[|\]$""")
_BETWEEN_WORDS = re.compile(_BETWEEN_NAMES.pattern + r"|(?<![A-Za-z\s])\s+|\s+(?![A-Za-z\s])")
_AROUND_NAME = re.compile(r"""^[\s'"]*(?:(?:导演|主演|编剧|类型)[:：]\s*)?|[\s'"]+$""")


def prose(values: pd.Series) -> pd.Series:
    """Free text without padding. Only a blank is missing, since a film may well be called 无."""
    return kernels.series_of(_trimmed(kernels.chunks_of(values)), values.index)


def text(values: pd.Series) -> pd.Series:
    """A name or a category. Words for "no data" are missing."""
    return by_distinct(values, lambda texts: blanked(trimmed := _trimmed(texts), matches(trimmed, NO_DATA)))


def identifier(values: pd.Series) -> pd.Series:
    """Text, also where a gap has made floats of the ids. What Excel rounded to 1.01E+11 is no longer an id."""

    def read(texts: pa.Array) -> pa.Array:
        ids = rewritten(kernels.plain(_trimmed(texts)), (r"^([0-9]+)\.0$", r"\1"))
        return blanked(ids, matches(ids, r"^[0-9][.,][0-9]+[eE]\+[0-9]+$"))

    return by_distinct(values, read)


def stock_code(values: pd.Series) -> pd.Series:
    """Six digits: Excel turns 000001 into 1, and NetEase's files write '000001 to prevent that."""
    codes = identifier(values).str.removeprefix("'")
    return codes.mask(codes.str.fullmatch("[0-9]{1,5}"), codes.str.zfill(6))


def number(values: pd.Series) -> pd.Series:
    """Finite numbers, also from text such as 1,234人 or 1.2万. A range such as 220-260㎡ is not one."""
    if not pd.api.types.is_numeric_dtype(values):
        return by_distinct(values, _numbers)
    floats = values.astype("float64")
    return floats.where(np.isfinite(floats)).astype("Float64")


def wan(values: pd.Series) -> pd.Series:
    """Prices in 万 (10,000 yuan), which is what a number without a unit is taken to be."""

    def read(texts: pa.Array) -> pa.Array:
        in_wan = rewritten(texts, (r"([0-9０-９]) ?[万wW]元?([^0-9亿]|$)", r"\1\2"))
        found = _numbers(in_wan)
        return pc.if_else(matches(in_wan, "[0-9０-９] ?[千百万亿元]"), pc.divide(found, 10_000), found)

    return number(values) if pd.api.types.is_numeric_dtype(values) else by_distinct(values, read)


def integer(values: pd.Series) -> pd.Series:
    """Whole numbers. A fraction is unreadable rather than rounded."""
    found = number(values).astype("float64")
    return found.where((found == np.floor(found)) & (found.abs() <= 2**53)).astype("Int64")


def year(values: pd.Series) -> pd.Series:
    """Years of four digits. 70年 is a tenure, and 0 stands for unknown."""
    found = integer(values)
    return found.where(found.between(1000, 9999))


def truth(values: pd.Series) -> pd.Series:
    """True or false, as pandas, spreadsheets, databases and listings write them."""

    def read(texts: pa.Array) -> pa.Array:
        true, false = (matches(_trimmed(texts), pattern) for pattern in (_TRUE, _FALSE))
        return blanked(true, pc.equal(true, false))

    return values.astype("boolean") if pd.api.types.is_bool_dtype(values) else by_distinct(values, read)


def names(values: pd.Series) -> pd.Series:
    """Lists of names, from lists or from text with slashes or commas between them."""
    return _lists(values, _BETWEEN_NAMES)


def words(values: pd.Series) -> pd.Series:
    """Lists such as 犯罪 剧情, which spaces separate too."""
    return _lists(values, _BETWEEN_WORDS)


def _trimmed(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_trim_whitespace(texts)
    if pc.any(pc.starts_with(texts, "[")).as_py():
        unwrapped = pc.utf8_trim_whitespace(rewritten(texts, _WRAPPED, _ESCAPED_SPACE))
        texts = pc.if_else(matches(texts, _WRAPPED[0]), unwrapped, texts)
    return blanked(texts, pc.equal(pc.binary_length(texts), 0).fill_null(False))


def _numbers(texts: pa.Array) -> pa.Array:
    texts = rewritten(kernels.plain(_trimmed(texts)), *_SPELLINGS)
    if matches(texts, _DECIMAL_COMMA).true_count > len(texts) / 20 and not matches(texts, _DECIMAL_POINT).true_count:
        texts = rewritten(texts, (r"\.([0-9]{3})", r"\1"), (r"([0-9]),([0-9])", r"\1.\2"))
    return kernels.first_numbers(blanked(texts, pc.invert(matches(texts, _ONE_NUMBER))))


def _lists(values: pd.Series, between: re.Pattern[str]) -> pd.Series:
    known: dict[str, list[str] | None] = {}

    def read(value: object) -> list[str] | None:
        if isinstance(value, list | tuple | np.ndarray):
            return [name for one in value if one is not None and (name := str(one).strip())]
        if not isinstance(value, str):
            return None
        if value not in known:
            parts = (_AROUND_NAME.sub("", part) for part in between.split(re.sub(*_ESCAPED_SPACE, value).strip()))
            known[value] = [part for part in parts if part.strip(".…")] if plain(value) else None
        return (found := known[value]) and list(found)

    return pd.Series(list(map(read, values.tolist())), index=values.index, dtype=object)
