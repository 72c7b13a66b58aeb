"""Sources that disagree, in their units or in their values."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import (
    cells,
    check_kinds,
    extended,
    filled_in,
    group_numbers,
    is_numeric,
    named,
    numbers,
    replaced,
)
from analysis.toolbox.joins import join
from analysis.toolbox.options import Names, OptionError, Positive, Share, one_of, tool
from scrapers.storage import InputError

_UNITS: list[dict[str, float]] = [
    {"元": 1, "千元": 1e3, "万": 1e4, "万元": 1e4, "亿": 1e8, "亿元": 1e8},
    {"㎡": 1, "m2": 1, "平米": 1, "平方米": 1, "平方英尺": 0.09290304, "sqft": 0.09290304, "亩": 2000 / 3, "公顷": 1e4},
    {"秒": 1, "分钟": 60, "小时": 3600},
    {"股": 1, "手": 100},
]


@tool
def convert_units(
    table: pd.DataFrame,
    column: str,
    to: str,
    *,
    unit: str | None = None,
    unit_column: str | None = None,
    sizes: dict[str, Positive] | None = None,
) -> pd.DataFrame:
    """Convert from one `unit`, or from each row's in `unit_column`. `sizes` gives units of your own on one scale."""
    one_of(unit=unit, unit_column=unit_column)
    known = sizes or next((family for family in _UNITS if to in family), {})
    if to not in known or (unit is not None and unit not in known):
        raise OptionError(_unknown_unit(unit if to in known else to, known))
    values = numbers(table, column)
    if unit_column is None:
        return replaced(table, {column: values * known[str(unit)] / known[to]})
    units = cells(table, unit_column).astype(object)
    factors = units.map(lambda one: known.get(one, np.nan)).to_numpy(dtype=float)
    if (unknown := np.isnan(factors) & ~np.isnan(values)).any():
        raise InputError(_unknown_unit(units[unknown].iloc[0], known))
    return replaced(table, {column: values * factors / known[to], unit_column: units.mask(~np.isnan(values), to)})


@tool
def find_conflicts(
    table: pd.DataFrame, other: pd.DataFrame, on: Names, columns: Names | None = None, *, tolerance: Share = 0
) -> pd.DataFrame:
    """One row for each value on which the tables disagree; numbers may differ by the share `tolerance`.

    A `ratio` that is the same throughout, such as 10,000, shows a conflict of units.
    """
    keys = named(table, on)
    shared = [name for name in table.columns if name in other.columns and name not in keys]
    names = shared if columns is None else named(other, named(table, columns), "The other table")
    if not names or set(names) & set(keys):
        raise InputError("Name columns to compare that both tables have beside the key. Rename one side's if need be.")
    both = join(table[keys + names], other[named(other, keys + names, "The other table")], keys, how="inner").table
    found = []
    for name in names:
        pair, ratio = [name, f"{name}_other"], np.full(len(both), np.nan)
        if all(is_numeric(both[side]) for side in pair):
            ours, theirs = (numbers(both, side) for side in pair)
            differs = ~np.isclose(ours, theirs, rtol=max(tolerance, 1e-14), atol=0)
            np.divide(theirs, ours, out=ratio, where=ours != 0)
        else:
            stacked = pd.concat([cells(both, side).astype(object) for side in pair]).to_frame("value")
            differs = np.not_equal(*group_numbers(stacked, ["value"]).reshape(2, -1))
        sides = {"value": both[name].astype(object), "other_value": both[pair[1]].astype(object)}
        found.append(extended(both[keys], {"column": name, **sides, "ratio": ratio})[differs & filled_in(both, pair)])
    return pd.concat(found, ignore_index=True)


@tool
def resolve_conflicts(
    table: pd.DataFrame, columns: Names, method: Literal["first", "mean", "min", "max"] = "first"
) -> pd.DataFrame:
    """Fold several sources' columns into the first: the first value that is there, or their mean, min or max."""
    first, *others = names = named(table, columns)
    if method == "first":
        values = table[first].reset_index(drop=True)
        for name in others:
            its = table[name].reset_index(drop=True)
            check_kinds(values.rename(first), its, name)
            values = pd.concat([values.dropna(), its[values.isna()]]).sort_index()
    else:
        sources = pd.DataFrame({name: numbers(table, name) for name in names})
        values = {"mean": sources.mean, "min": sources.min, "max": sources.max}[method](axis=1)
    return replaced(table, {first: values}).drop(columns=others)


def _unknown_unit(unit: object, known: dict[str, float]) -> str:
    choices = ", ".join(known or (name for family in _UNITS for name in family))
    return f"The unit {unit!r} is not one of {choices}. Give your own, as in sizes = {{ km = 1000, m = 1 }}."
