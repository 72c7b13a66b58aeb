"""k-means on z-scores, so that no column counts for more through its unit."""

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Floats, Integers, complete_rows, extended, named, spread
from analysis.toolbox.options import Clusters, Names, Seed, tool
from analysis.toolbox.reshaping import group
from analysis.toolbox.scaling import standardised


@tool
def cluster(
    table: pd.DataFrame, columns: Names, clusters: Clusters = 3, *, seed: Seed = 0, into: str = "cluster"
) -> pd.DataFrame:
    """Add each row's cluster, numbered from 1. A row with a gap has none."""
    points, complete = complete_rows(table, named(table, columns))
    labels, _ = k_means(points, clusters, seed)
    return extended(table, {into: pd.Series(spread(labels + 1, complete)).astype("Int64")})


@tool
def cluster_centres(table: pd.DataFrame, columns: Names, clusters: Clusters = 3, *, seed: Seed = 0) -> pd.DataFrame:
    """One row a cluster, with its size and its means."""
    names = named(table, columns)
    return group(cluster(table[names], names, clusters, seed=seed), "cluster", names)


def k_means(points: Floats, clusters: int, seed: int) -> tuple[Integers, Floats]:
    """Each point's cluster, numbered as they first appear, and its distance from the centre."""
    if not len(points):
        return np.empty(0, dtype=np.intp), np.empty(0)
    from sklearn.cluster import KMeans

    points = standardised(points)
    clusters = min(clusters, len(pd.DataFrame(points).drop_duplicates()))
    model = KMeans(clusters, n_init=4, random_state=seed).fit(points)
    return pd.factorize(model.labels_)[0], np.linalg.norm(points - model.cluster_centers_[model.labels_], axis=1)
