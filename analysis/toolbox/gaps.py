"""Missing values."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import check_kinds, filled_in, group_numbers, named, numbers, replaced
from analysis.toolbox.options import Names, Value, tool
from scrapers.storage import InputError


@tool
def fill_constant(table: pd.DataFrame, columns: Names, value: Value) -> pd.DataFrame:
    """Put one value in every gap."""
    return replaced(table, {name: _with_constant(table[name], value) for name in named(table, columns)})


@tool
def fill_missing(
    table: pd.DataFrame, columns: Names, method: Literal["mean", "median", "mode"] = "mean", *, by: Names | None = None
) -> pd.DataFrame:
    """Fill gaps from the column, or from the rows that are equal in `by`. A group with no value keeps its gaps."""
    groups = group_numbers(table, [] if by is None else named(table, by))
    filled = {}
    for name in named(table, columns):
        if method == "mode":
            filled[name] = table[name].iloc[_rows_with_mode(table, name, groups)]
        elif (values := pd.Series(numbers(table, name))).hasnans:
            filled[name] = values.fillna(values.groupby(groups).transform(method))
    return replaced(table, filled)


@tool
def drop_missing(table: pd.DataFrame, columns: Names | None = None) -> pd.DataFrame:
    """Leave out the rows that have a gap in any of the columns."""
    return table[filled_in(table, named(table, columns))]


def _with_constant(series: pd.Series, value: Value) -> pd.Series:
    if not series.hasnans:
        return series
    if series.isna().all():
        return pd.Series([value] * len(series))
    example = series.dropna().iloc[0]
    if isinstance(example, list):
        return pd.Series([[value] if gap else cell for cell, gap in zip(series, series.isna(), strict=True)])
    if isinstance(example, str):
        value = str(value)
    if isinstance(series.dtype, pd.CategoricalDtype) and value not in series.cat.categories:
        series = series.cat.add_categories([value])
    if series.dtype.kind in "iu" and isinstance(value, float) and not value.is_integer():
        series = series.astype("Float64")
    try:
        filler = pd.Timestamp(str(value), tz=example.tz) if isinstance(example, pd.Timestamp) else value
        check_kinds(series, pd.Series([filler]), "value")
        return series.fillna(filler)
    except (InputError, TypeError, ValueError):
        raise InputError(f"{series.name} holds values like {example}. Fill it with one of that kind.") from None


def _rows_with_mode(table: pd.DataFrame, name: str, groups: np.ndarray) -> np.ndarray:
    """For a gap, a row that has its group's commonest value; for any other row, itself."""
    rows = pd.DataFrame({"group": groups, "value": group_numbers(table, [name]), "row": np.arange(len(table))})
    present = filled_in(table, [name])
    counts = rows[present].groupby(["group", "value"])["row"].agg(["size", "first"])
    modes = counts.sort_values("size", ascending=False, kind="stable").groupby("group")["first"].first()
    return np.where(present, rows["row"], rows["group"].map(modes).fillna(rows["row"])).astype(np.intp)
