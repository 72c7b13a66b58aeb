"""Columns of a table of no known kind. One gets a type only if every value is plainly of it."""

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from analysis.cleaning import columns, kernels, times
from analysis.cleaning.changes import Change, examples
from analysis.reading.types import ID_NAME
from scrapers.values.numbers import POWERS
from scrapers.values.text import NO_DATA

_NUMBER = rf"^[-+]?(?:[0-9]+(?:[,.' ][0-9]+)*|\.[0-9]+)(?:[eE][-+][0-9]+)? ?(?:{'|'.join(POWERS)})?$"
_ID = r"^0[0-9]|[0-9]{16}|^1[3-9][0-9]{9}$|^\+[0-9 ]{8,}$"
_CLOCK = r"(?:[ T]*(?:上午|下午)?[0-9]{1,2}[:时点][0-9:分秒.]*(?: ?[AP]M|Z|[-+][0-9:]{4,5})?)?"
_DATE = (
    r"^(?:[0-9]{4}(?:年 ?[0-9]{1,2}月(?: ?[0-9]{1,2}[日号])?|[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[-/][0-9]{1,2})"
    rf"|{times.YEAR_LAST}){_CLOCK}$"
)


def tidied(values: pd.Series) -> tuple[pd.Series, list[Change]]:
    """The column as numbers, dates or trimmed text, and a remark if its dates cannot be told."""
    if pd.api.types.infer_dtype(values) not in ("string", "mixed-integer", "mixed-integer-float"):
        return values, []
    if values.dtype == object and values.map(lambda value: isinstance(value, list | dict)).any():
        return values, []
    text = kernels.by_distinct(values, _tidy)
    known = kernels.plain(kernels.chunks_of(text).unique()).drop_null()
    if not len(known) or ID_NAME.search(str(values.name)):
        return text, []
    typed = None
    if _all(known, _DATE):
        try:
            typed = (times.moment if times.has_time_of_day(text) else times.day)(text)
        except times.AmbiguousDatesError:
            return text, [Change("ambiguous", int(text.count()), examples(known[:3].to_pylist()), str(values.name))]
    elif _all(known, _NUMBER) and not kernels.matches(known, _ID).true_count:
        typed = columns.number(text)
        whole = columns.integer(typed)
        typed = whole if whole.count() == typed.count() else typed
    return (typed if typed is not None and typed.count() == columns.text(text).count() else text), []


def _all(texts: pa.Array, pattern: str) -> bool:
    return all(kernels.matches(some, pattern).true_count == len(some) for some in (texts[:100], texts))


def _tidy(texts: pa.Array) -> pa.Array:
    texts = pc.utf8_trim_whitespace(texts)
    if kernels.matches(texts, "[０-９]").true_count:
        for digit in range(10):
            texts = pc.replace_substring(texts, chr(ord("０") + digit), str(digit))
    no_data = kernels.matches(texts, NO_DATA)
    if kernels.matches(texts, "^有").true_count:  # beside 有, 无 is an answer
        no_data = pc.and_not(no_data, pc.equal(texts, "无"))
    return kernels.blanked(texts, no_data)
