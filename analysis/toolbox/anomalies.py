"""Outliers."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Flags, Floats, complete_rows, extended, group_numbers, named, numbers
from analysis.toolbox.clusters import k_means
from analysis.toolbox.options import Clusters, Names, OptionError, Positive, Seed, tool

_ROUNDING = 1e-9


@tool
def outliers(
    table: pd.DataFrame,
    columns: Names,
    method: Literal["iqr", "z_score", "cluster"] = "iqr",
    *,
    threshold: Positive | None = None,
    by: Names | None = None,
    clusters: Clusters = 3,
    seed: Seed = 0,
    drop: bool = False,
    into: str = "is_outlier",
) -> pd.DataFrame:
    """Flag the rows that are far out in any of the columns, or `drop` them. A gap is never an outlier.

    iqr: more than `threshold` (1.5) interquartile ranges beyond a quartile.
    z_score: more than `threshold` (3) deviations from the mean. Both can judge each group of `by` on its own.
    cluster: more than `threshold` (3) times the root mean square distance from its k-means centre, or in a
    cluster of one row or of under a tenth of the average size.
    """
    if method == "cluster" and by is not None:
        raise OptionError('by does not go with method = "cluster", which finds its own groups. Remove one.')
    names, far = named(table, columns), np.zeros(len(table), dtype=bool)
    if method == "cluster":
        points, complete = complete_rows(table, names)
        far[complete] = _outside_clusters(points, clusters, threshold or 3, seed)
    elif len(table):
        groups = group_numbers(table, [] if by is None else named(table, by))
        for name in names:
            values = pd.Series(numbers(table, name))
            in_groups = values.groupby(groups)
            if method == "iqr":
                low, high = in_groups.transform("quantile", 0.25), in_groups.transform("quantile", 0.75)
                reach = (threshold or 1.5) * (high - low)
            else:
                low = high = in_groups.transform("mean")
                reach = (threshold or 3) * in_groups.transform("std", ddof=0) + np.spacing(low.abs()) * 4
            far |= ((values < low - reach) | (values > high + reach)).to_numpy()
    return table[~far] if drop else extended(table, {into: far})


def _outside_clusters(points: Floats, clusters: int, threshold: float, seed: int) -> Flags:
    if len(points) <= 2 * clusters:  # too few to say what is usual
        return np.zeros(len(points), dtype=bool)
    labels, distances = k_means(points, clusters, seed)
    # k-means gives a very distant point a cluster of its own, where its distance is 0.
    lonely = np.bincount(labels)[labels] < max(2, len(points) / clusters / 10)
    return np.asarray(lonely | (distances > threshold * np.sqrt(np.mean(distances**2)) + _ROUNDING))
