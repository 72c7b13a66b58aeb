"""Long and wide tables, groups and cubes. A gap in a key is a group of its own, so no row is lost."""

from collections.abc import Callable
from itertools import combinations
from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import cells, check_size, extended, first_rows, group_numbers, listed, named, numbers
from analysis.toolbox.options import Names, OptionError, tool
from scrapers.storage import InputError

Statistic = Literal["mean", "median", "sum", "min", "max", "count"]

_MOST_DIMENSIONS = 6
_MOST_COLUMNS = 2_000


@tool
def melt(table: pd.DataFrame, columns: Names, *, names_to: str = "variable", values_to: str = "value") -> pd.DataFrame:
    """Wide to long: one row for each of a row's values in `columns`."""
    names = named(table, columns)
    check_size(len(table) * len(names), "Melt fewer columns.")
    rest = table.drop(columns=names).iloc[np.tile(np.arange(len(table)), len(names))].reset_index(drop=True)
    labelled = extended(rest, {names_to: np.repeat(names, len(table))})
    return extended(labelled, {values_to: pd.concat([table[name] for name in names])})


@tool
def explode(table: pd.DataFrame, column: str) -> pd.DataFrame:
    """One row for each item in a column of lists. An empty list leaves a gap."""
    items = cells(table, column).explode().infer_objects()
    result = table.iloc[items.index]
    return extended(result.drop(columns=column), {column: items})[list(table.columns)]


@tool
def group(table: pd.DataFrame, by: Names, columns: Names | None = None, statistic: Statistic = "mean") -> pd.DataFrame:
    """One row a group, with its number of `rows` and the statistic of each of the columns."""
    return _grouped(table, named(table, by), columns, statistic)


@tool
def pivot(table: pd.DataFrame, by: Names, names_from: str, column: str, statistic: Statistic = "mean") -> pd.DataFrame:
    """Long to wide: one row a group, and one column for each value of `names_from`."""
    keys = named(table, by)
    rows, places = group_numbers(table, keys), group_numbers(table, [names_from])
    labels = cells(table, names_from).iloc[first_rows(places)].convert_dtypes()  # 2020, not 2020.0
    if len(labels) > _MOST_COLUMNS:
        raise InputError(f"{names_from} has {len(labels):,} values, and the limit is {_MOST_COLUMNS:,}. Group them.")
    result = table[keys].iloc[first_rows(rows)].reset_index(drop=True)
    check_size(len(result) * len(labels), "Pivot on columns with fewer values.")
    wide = np.full((len(result), len(labels)), 0 if statistic == "count" else np.nan)
    places = rows * len(labels) + places
    wide.flat[np.unique(places)] = _statistic(table, column, places, statistic)
    names = [str(label) for label in labels.astype(object).where(labels.notna(), "(missing)")]
    if clashes := pd.Index(keys + names)[pd.Index(keys + names).duplicated()].tolist():
        raise InputError(f"The result would have two columns named {clashes[0]!r}. Rename or replace one first.")
    return pd.concat([result, pd.DataFrame(wide, columns=names)], axis=1)


@tool
def cube(table: pd.DataFrame, by: Names, columns: Names | None = None, statistic: Statistic = "sum") -> pd.DataFrame:
    """Every cuboid, from the base to the apex. The dimensions become text, with * where one is rolled up."""
    if len(listed(by)) > _MOST_DIMENSIONS:
        raise OptionError(f"A cube may have {_MOST_DIMENSIONS} dimensions. Name fewer in by.")
    dimensions, cuboids = named(table, by), list[pd.DataFrame]()
    for size in range(len(dimensions), -1, -1):
        for kept in combinations(dimensions, size):
            cuboid = _grouped(table, list(kept), columns, statistic)
            if any((cuboid[name].astype(str) == "*").any() for name in kept):
                raise InputError("A dimension holds *, which marks a total in a cube. Replace that value first.")
            rolled_up = {name: "*" for name in dimensions if name not in kept}
            cuboids.append(extended(cuboid.astype(dict.fromkeys(kept, str)), rolled_up))
            check_size(sum(map(len, cuboids)), "Use fewer dimensions, or generalise them first.")
    return pd.concat(cuboids, ignore_index=True)


def _grouped(table: pd.DataFrame, keys: list[str], columns: Names | None, statistic: Statistic) -> pd.DataFrame:
    groups = group_numbers(table, keys)
    result = extended(table[keys].iloc[first_rows(groups)].reset_index(drop=True), {"rows": np.bincount(groups)})
    names = [] if columns is None else named(table, columns)
    return extended(result, {name: _statistic(table, name, groups, statistic) for name in names})


def _statistic(table: pd.DataFrame, column: str, groups: np.ndarray, statistic: Statistic) -> pd.Series:
    if statistic == "count":
        return cells(table, column).notna().groupby(groups).sum()
    values = pd.Series(numbers(table, column)).groupby(groups)
    results: dict[str, Callable[[], pd.Series]] = {
        "mean": values.mean, "median": values.median, "sum": values.sum, "min": values.min, "max": values.max,
    }  # fmt: skip
    return results[statistic]().where(values.count() > 0)  # the sum of no values is unknown, not 0
