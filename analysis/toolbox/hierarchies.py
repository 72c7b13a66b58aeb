"""Concept hierarchies: from a value to the wider concept that it belongs to."""

from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.bins import intervals
from analysis.toolbox.cells import cells, check_kinds, extended, named, numbers
from analysis.toolbox.options import Names, Number, OptionError, Value, tool
from scrapers.storage import InputError


@tool
def generalise(
    table: pd.DataFrame, column: str, concepts: dict[str, list[Value]], into: str, *, otherwise: str | None = None
) -> pd.DataFrame:
    """Add the concept that lists each value, as in {"华东": ["上海", "杭州"]}. Other values get `otherwise`."""
    parents: dict[object, str] = {}
    for concept, values in concepts.items():
        for value in values:
            if parents.setdefault(value, concept) != concept:
                raise OptionError(f"{value!r} is under both {parents[value]} and {concept}. List it once.")
    codes, distinct = pd.factorize(cells(table, column))
    check_kinds(table[column], pd.Series(list(parents)), "concepts")
    found = np.array([*(parents.get(value, otherwise) for value in distinct), None], dtype=object)
    return extended(table, {into: pd.Series(found[codes], dtype=str)})


@tool
def generalise_numbers(
    table: pd.DataFrame, column: str, cuts: list[Number], labels: list[str], into: str
) -> pd.DataFrame:
    """Add the label of each value's range. A value on a cut belongs to the range above it."""
    if any(low >= high for low, high in pairwise(cuts)):
        raise OptionError("Give the cuts in rising order, each once.")
    if not len(set(labels)) == len(labels) == len(cuts) + 1:
        raise OptionError(f"Give {len(cuts) + 1} different labels: one more than there are cuts.")
    return extended(table, {into: intervals(numbers(table, column), np.array(cuts), labels)})


@tool
def generalise_dates(
    table: pd.DataFrame, column: str, level: Literal["year", "quarter", "month", "day"], *, into: str | None = None
) -> pd.DataFrame:
    """Add each date's period as `COLUMN_LEVEL`: 2024, 2024Q1, 2024-03 or 2024-03-09."""
    values = cells(table, column)
    if values.count() and pd.api.types.infer_dtype(values) not in ("date", "datetime", "datetime64"):
        raise InputError(f"{column} holds {values.dropna().iloc[0]!s:.40}, not as a date. Use convert_type first.")
    codes, distinct = pd.factorize(values)
    days = pd.DatetimeIndex(distinct.tolist()).tz_localize(None)
    periods = pd.Series(days.to_period(level[0].upper()).astype(str), dtype=str)
    return extended(table, {into or f"{column}_{level}": periods.reindex(codes)})


@tool
def infer_hierarchy(table: pd.DataFrame, columns: Names) -> pd.DataFrame:
    """Order columns from the top level down, by their number of distinct values.

    `exceptions` counts the values that lie under more than one value of the level above.
    """
    values = pd.DataFrame({name: cells(table, name) for name in named(table, columns)})
    distinct = values.nunique().sort_values(kind="stable")
    exceptions = [int((values.groupby(low)[high].nunique() > 1).sum()) for high, low in pairwise(distinct.index)]
    return pd.DataFrame({"column": distinct.index, "distinct": distinct.to_numpy(), "exceptions": [0, *exceptions]})
