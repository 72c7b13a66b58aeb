"""Binning: to smooth noise, to turn numbers into intervals, and to count them."""

from itertools import pairwise
from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Floats, Integers, extended, filled_in, group_numbers, named, numbers, replaced
from analysis.toolbox.options import Bins, Count, Names, OptionError, tool
from scrapers.storage import InputError

_MOST_CLASSES = 1_000


@tool
def smooth(
    table: pd.DataFrame,
    columns: Names,
    method: Literal["mean", "median", "boundary"] = "mean",
    *,
    bins: Count | None = None,
    depth: Count | None = None,
) -> pd.DataFrame:
    """Sort the values into `bins` of equal depth, or bins of `depth` values, and replace each by its bin's mean,
    median or nearer boundary (the lower one on a tie). The default is three bins. Rows keep their order.
    """
    if bins and depth:
        raise OptionError("Give either bins or depth.")
    smoothed = {}
    for name in named(table, columns):
        values = pd.Series(numbers(table, name))
        ranks = values.rank(method="first") - 1
        in_bins = values.groupby(ranks // depth if depth else ranks * (bins or 3) // max(values.count(), 1))
        if not values.count():
            continue
        if method == "boundary":
            low, high = in_bins.transform("min"), in_bins.transform("max")
            rounding = 4 * np.spacing(values.abs())  # so that 0.2 is midway between 0.1 and 0.3
            smoothed[name] = low.where(values - low <= high - values + rounding, high)
        else:
            smoothed[name] = in_bins.transform(method)
    return replaced(table, smoothed)


@tool
def discretise(
    table: pd.DataFrame,
    column: str,
    method: Literal["width", "depth", "entropy"] = "width",
    *,
    bins: Bins = 3,
    target: str | None = None,
    into: str | None = None,
) -> pd.DataFrame:
    """Add each value's interval, as `COLUMN_bin`. Equal values share an interval, so there may be fewer than `bins`.

    Entropy makes the cuts that tell most about the classes in `target`.
    """
    if (method == "entropy") != (target is not None):
        raise OptionError('method = "entropy" and target, the column of classes, go together. Give both or neither.')
    values = numbers(table, column)
    cuts = even_cuts(values, method, bins) if target is None else _entropy_cuts(table, values, target, bins)
    return extended(table, {into or f"{column}_bin": intervals(values, cuts)})


@tool
def histogram(
    table: pd.DataFrame, column: str, method: Literal["width", "depth"] = "width", *, bins: Bins = 10
) -> pd.DataFrame:
    """One row a bucket, with its bounds and its count."""
    values = numbers(table, column)
    cuts = even_cuts(values, method, bins)
    counts, edges = pd.Series(intervals(values, cuts)).value_counts(sort=False), _edges(values, cuts)
    return pd.DataFrame(
        {"bucket": counts.index.astype(str), "low": edges[:-1], "high": edges[1:], "count": counts.to_numpy()}
    )


def even_cuts(values: Floats, method: str, bins: int) -> Floats:
    """The points between bins of equal width or depth."""
    ordered = np.sort(values[~np.isnan(values)])
    if not len(ordered):
        return ordered
    if method == "width":  # rounded, so that a cut at 0.3 is not 0.30000000000000004
        cuts = np.array([float(f"{cut:.15g}") for cut in np.linspace(ordered[0], ordered[-1], bins + 1)[1:-1]])
    else:
        starts = -(-np.arange(1, bins) * len(ordered) // bins)
        cuts = ordered[starts[starts < len(ordered)]]
    return np.unique(cuts[(cuts > ordered[0]) & (cuts <= ordered[-1])])


def intervals(values: Floats, cuts: Floats, labels: list[str] | None = None) -> "pd.Categorical[str]":
    """Ordered categories. A value on a cut belongs to the interval above it."""
    codes: Integers = np.where(np.isnan(values), -1, np.searchsorted(cuts, values, side="right"))
    return pd.Categorical.from_codes(codes, pd.Index(labels or _labels(_edges(values, cuts)), dtype=str), ordered=True)


def classes(table: pd.DataFrame, target: str) -> Integers:
    """The number of each row's class."""
    codes = group_numbers(table, [target])
    if codes.max(initial=0) >= _MOST_CLASSES:
        raise InputError(f"{target} has more than {_MOST_CLASSES:,} classes. Discretise it, or name another column.")
    return codes


def _edges(values: Floats, cuts: Floats) -> Floats:
    return np.empty(0) if np.isnan(values).all() else np.array([np.nanmin(values), *cuts, np.nanmax(values)])


def _labels(edges: Floats) -> list[str]:
    for digits in range(6, 18):  # as few as tell the edges apart
        texts = [np.format_float_positional(edge, digits, fractional=False, trim="-") for edge in edges]
        if len(set(texts)) == len(set(edges)):
            break
    return [f"[{low}, {high}{']' if at == len(texts) else ')'}" for at, (low, high) in enumerate(pairwise(texts), 2)]


def _entropy_cuts(table: pd.DataFrame, values: Floats, target: str, bins: int) -> Floats:
    from sklearn.tree import DecisionTreeClassifier

    labels = classes(table, target)
    known = filled_in(table, [target]) & ~np.isnan(values)
    if bins == 1 or not known.any():
        return np.empty(0)
    # The tree reads 32-bit floats, which hold ranks exactly but not every value.
    distinct, ranks = np.unique(values[known], return_inverse=True)
    model = DecisionTreeClassifier(criterion="entropy", max_leaf_nodes=bins, random_state=0)
    tree = model.fit(ranks[:, None], labels[known]).tree_
    below = np.sort(tree.threshold[tree.feature == 0]).astype(np.intp)
    return np.asarray((distinct[below] + distinct[below + 1]) / 2)
