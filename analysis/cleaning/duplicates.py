"""Rows that repeat an earlier one."""

import re

import pandas as pd

from analysis.kinds.kind import Kind
from analysis.understanding.sample import samples_of

_EXPORT_ID = re.compile(r"(?i)web.scraper.(order|start.url)|_id|index|level_0|unnamed.*")
# In a table of no known kind, these may be all that tells two people with the same answers apart.
_ROW_NUMBER = re.compile(r"(?i)id|no\.?|num|row|idx|page|序号|编号|行号|页码|页数")
_DATED = re.compile(r"(?i)date|time|day|month|日期|时间|月份")


def duplicates(table: pd.DataFrame, kind: Kind) -> pd.Series:
    """The reason for each such row: `duplicate`, or `same_key` where only the id and the day are the same."""
    reasons = pd.Series(index=table.index, dtype="str")
    others = [name for name in table.columns if name not in kind.fields]
    if kind.identity in table:
        dated = [name for name in others if _DATED.search(name) or table[name].dtype.kind == "M"]
        key = dict.fromkeys(name for name in (kind.identity, *kind.history, "practice") if name in table)
        if kind.history and not any(table[name].dtype.kind == "M" for name in key):
            key |= dict.fromkeys(dated)  # an unrecognised date may be what makes it history
        reasons[_repeats(table[list(key)]) & table[kind.identity].notna()] = "same_key"
    export_ids = _export_ids(table[others], kind)
    reasons[_repeats(table.drop(columns=export_ids) if len(export_ids) < len(table.columns) else table)] = "duplicate"
    return reasons.dropna()


def _export_ids(table: pd.DataFrame, kind: Kind) -> list[str]:
    return [
        name
        for name, sample in samples_of(table).items()
        if _EXPORT_ID.fullmatch(name)
        or (kind.fields and (_ROW_NUMBER.fullmatch(name) or (sample.is_nameless and sample.is_counter)))
    ]


def _repeats(table: pd.DataFrame) -> pd.Series:
    """Numbers are quick to compare, and leave few rows whose texts and lists must be."""
    numbers = table.select_dtypes("number")
    suspects = table[numbers.duplicated(keep=False)] if len(numbers.columns) else table
    hashable = suspects.astype({name: "str" for name in table.columns if table[name].dtype == object})
    return hashable.duplicated().reindex(table.index, fill_value=False).astype(bool)
