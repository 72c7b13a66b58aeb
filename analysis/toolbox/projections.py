"""Principal components and wavelets: the data along other axes, of which a few carry most of it."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Floats, complete_rows, extended, listed, named, numbers, replaced, spread
from analysis.toolbox.options import Count, Names, OptionError, tool
from analysis.toolbox.scaling import standardised

Wavelet = Literal["haar", "db2", "db3", "db4"]


@tool
def pca(table: pd.DataFrame, columns: Names, components: Count = 2, *, standardise: bool = True) -> pd.DataFrame:
    """Replace the columns by their strongest principal components, pc1, pc2 … A row with a gap gets gaps."""
    if components > len(listed(columns)):
        raise OptionError(f"{components} components need as many columns. Name more, or lower components.")
    names = named(table, columns)
    points, complete = complete_rows(table, names)
    scores, _, _ = _components(points, standardise)
    found = {f"pc{at + 1}": spread(scores[:, at], complete) for at in range(components)}
    return extended(table.drop(columns=names), found)


@tool
def pca_loadings(table: pd.DataFrame, columns: Names, *, standardise: bool = True) -> pd.DataFrame:
    """One row a component, with its share of the variance and the weight of each column."""
    names = named(table, columns)
    _, weights, shares = _components(complete_rows(table, names)[0], standardise)
    result = pd.DataFrame({"component": [f"pc{at + 1}" for at in range(len(names))], "variance_share": shares})
    return extended(result, dict(zip(names, weights.T, strict=True)))


@tool
def wavelet_approximation(
    table: pd.DataFrame, columns: Names, keep: Count, *, wavelet: Wavelet = "haar"
) -> pd.DataFrame:
    """Rebuild each column, read from the top down, from its `keep` strongest coefficients. Gaps are stepped over."""
    import pywt

    rebuilt = {}
    for name in named(table, columns):
        values = numbers(table, name)
        if (present := ~np.isnan(values)).any():
            levels = _decomposed(values[present], wavelet)
            flat = np.concatenate(levels)
            flat[np.argsort(-np.abs(flat), kind="stable")[keep:]] = 0
            levels = np.split(flat, np.cumsum([len(level) for level in levels])[:-1])
            rebuilt[name] = spread(pywt.waverec(levels, wavelet, "periodization")[: present.sum()], present)
    return replaced(table, rebuilt)


@tool
def wavelet_coefficients(table: pd.DataFrame, column: str, *, wavelet: Wavelet = "haar") -> pd.DataFrame:
    """A column's transform: level 0 is the smooth part, then come the details from coarse to fine.

    `coefficient` is orthonormal. For Haar, `averaged` is what pairwise means and half-differences give by hand.
    """
    values = numbers(table, column)
    levels = _decomposed(values[~np.isnan(values)], wavelet)
    level, flat = np.repeat(np.arange(len(levels)), [len(one) for one in levels]), np.concatenate(levels)
    halvings = len(levels) - np.maximum(level, 1)
    return pd.DataFrame({"level": level, "coefficient": flat, "averaged": flat / np.sqrt(2.0**halvings)})


def _components(points: Floats, standardise: bool) -> tuple[Floats, Floats, Floats]:
    """Scores, weights and shares of the variance. Components that the data do not have are 0."""
    width = points.shape[1]
    scores, weights, shares = np.zeros(points.shape), np.zeros((width, width)), np.zeros(width)
    if len(points) and np.ptp(points, axis=0).any():
        from sklearn.decomposition import PCA

        model, found = PCA(svd_solver="full"), min(points.shape)
        scores[:, :found] = model.fit_transform(standardised(points) if standardise else points)
        weights[:found], shares[:found] = model.components_, model.explained_variance_ratio_
    return scores, weights, shares


def _decomposed(values: Floats, wavelet: str) -> list[Floats]:
    import pywt

    return list(pywt.wavedec(values, wavelet, "periodization")) if len(values) else [values]
