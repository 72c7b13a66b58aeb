"""Redundancy: whether one column follows from another."""

from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from analysis.toolbox.cells import (
    Floats,
    Integers,
    complete_rows,
    filled_in,
    group_numbers,
    is_numeric,
    named,
    numbers,
    numeric_columns,
)
from analysis.toolbox.options import Names, OptionError, Share, tool
from scrapers.storage import InputError

_MOST_COLUMNS = 200


class ChiSquare(NamedTuple):
    """Cramér's V is the strength of the dependence, from 0 to 1."""

    statistic: float
    degrees_of_freedom: int
    p_value: float
    cramers_v: float


@tool
def pearson(table: pd.DataFrame, columns: Names | None = None) -> pd.DataFrame:
    """The correlation `r` of each pair of columns, over the rows that have both. A constant has none."""
    names = _few(numeric_columns(table, columns))
    matrix = pd.DataFrame({name: numbers(table, name) for name in names}).corr()
    pairs = [(first, second, matrix.loc[first, second]) for first, second in combinations(names, 2)]
    return pd.DataFrame(pairs, columns=["first", "second", "r"])


@tool
def chi_square(
    table: pd.DataFrame | list[list[float]] | np.ndarray, first: str | None = None, second: str | None = None
) -> ChiSquare:
    """Pearson's test of independence, without Yates's correction.

    Name two nominal columns, or none if the table is itself a contingency table, without totals.
    """
    if (first is None) != (second is None):
        raise OptionError("Name both first and second, or neither if the table holds the counts.")
    if not pd.api.types.is_list_like(table):
        raise InputError("Give a DataFrame, or rows of counts such as [[250, 200], [50, 1000]].")
    table = pd.DataFrame(table)
    if first is not None and second is not None:
        known = table[filled_in(table, named(table, [first, second]))]
        return _test(group_numbers(known, [first]), group_numbers(known, [second]), np.ones(len(known)))
    counts, complete = complete_rows(table, numeric_columns(table.infer_objects(), None))
    if not complete.all() or (counts < 0).any() or min(counts.shape) < 2:
        raise InputError(
            "A contingency table has at least 2 by 2 counts, none missing or negative. Or name two columns."
        )
    rows, columns = np.nonzero(counts)
    return _test(rows, columns, counts[rows, columns])


@tool
def redundancy(table: pd.DataFrame, columns: Names | None = None, *, threshold: Share = 0.8) -> pd.DataFrame:
    """The pairs whose strength reaches `threshold`: |r| for numbers, Cramér's V from chi-square for nominal columns.

    Unless it is named, a nominal column whose values mostly occur once, such as an id, is left out.
    """
    names = _few(named(table, columns))
    numeric = [name for name in names if is_numeric(table[name])]
    codes = {name: group_numbers(table, [name]) for name in names if name not in numeric}
    nominal = [name for name in codes if columns is not None or 2 * codes[name].max(initial=0) < table[name].count()]
    correlations = pearson(table, numeric).to_numpy() if numeric else ()
    pairs = [(first, second, "pearson", r, abs(r)) for first, second, r in correlations]
    for first, second in combinations(nominal, 2):
        known = filled_in(table, [first, second])
        test = _test(codes[first][known], codes[second][known], np.ones(known.sum()))
        pairs.append((first, second, "chi_square", test.statistic, test.cramers_v))
    strong = sorted((pair for pair in pairs if pair[-1] >= threshold - 1e-12), key=lambda pair: -pair[-1])
    return pd.DataFrame(strong, columns=["first", "second", "test", "statistic", "strength"])


def _few(names: list[str]) -> list[str]:
    if len(names) > _MOST_COLUMNS:
        raise InputError(f"At most {_MOST_COLUMNS} columns can be compared each with each. Name fewer.")
    return names


def _test(rows: Integers, columns: Integers, counts: Floats) -> ChiSquare:
    """Σ (o - e)² / e equals Σ o² / e - n, which needs only the cells that are not empty."""
    from scipy.sparse import coo_array
    from scipy.stats import chi2

    row_totals, column_totals = np.bincount(rows, counts), np.bincount(columns, counts)
    height, width = int(np.count_nonzero(row_totals)), int(np.count_nonzero(column_totals))
    if min(height, width) < 2:
        return ChiSquare(0.0, 0, 1.0, 0.0)
    observed, total = coo_array((counts, (rows, columns))).tocsr().tocoo(), counts.sum()
    expected = row_totals[observed.row] * column_totals[observed.col] / total
    statistic, degrees = max(0.0, float((observed.data**2 / expected).sum() - total)), (height - 1) * (width - 1)
    strength = float(np.sqrt(statistic / total / (min(height, width) - 1)))
    return ChiSquare(statistic, degrees, float(chi2.sf(statistic, degrees)), strength)
