"""Attribute subset selection. Numbers with many values are first put in ten bins of equal depth."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.bins import classes, even_cuts, intervals
from analysis.toolbox.cells import Integers, filled_in, group_numbers, is_numeric, named, numbers, replaced
from analysis.toolbox.options import Count, Names, Seed, tool
from scrapers.storage import InputError

_BINS = 10
_MOST_CANDIDATES = 30
_SEARCH_ROWS = 2_000
_FOLDS = 3


@tool
def rank_attributes(table: pd.DataFrame, target: str, columns: Names | None = None) -> pd.DataFrame:
    """Each column's information gain about `target`, in bits, and its gain ratio. The highest gain comes first."""
    names, binned = _candidates(table, target, columns)
    uncertainty, rows = _entropy(classes(binned, target)), []
    for name in names:
        split = _entropy(group_numbers(binned, [name]))
        gain = max(0, round(uncertainty + split - _entropy(group_numbers(binned, [name, target])), 12))
        rows.append((name, gain, gain / split if split else 0))
    return pd.DataFrame(sorted(rows, key=lambda row: -row[1]), columns=["column", "gain", "gain_ratio"])


@tool
def select_attributes(
    table: pd.DataFrame,
    target: str,
    count: Count,
    columns: Names | None = None,
    *,
    method: Literal["gain", "gain_ratio", "forward", "backward"] = "gain",
    seed: Seed = 0,
) -> pd.DataFrame:
    """Of `columns`, by default all, keep the `count` that tell most about `target`. Leave ids out: they tell all.

    Stepwise forward selection and backward elimination judge by a decision tree's cross-validated accuracy.
    """
    names, binned = _candidates(table, target, columns)
    if count >= len(names):
        return table.copy()
    if method in ("gain", "gain_ratio") or len(binned) < _FOLDS:
        ranked = rank_attributes(table, target, names)
        best = list(ranked.nlargest(count, "gain_ratio" if method == "gain_ratio" else "gain")["column"])
    else:
        best = _stepwise(binned, target, names, count, method, seed)
    return table.drop(columns=[name for name in names if name not in best])


def _candidates(table: pd.DataFrame, target: str, columns: Names | None) -> tuple[list[str], pd.DataFrame]:
    """The columns to choose from, and the rows whose target is known, binned."""
    known = table[filled_in(table, named(table, [target]))]
    names = [name for name in named(table, columns) if name != target]
    numeric = {name: numbers(known, name) for name in [*names, target] if is_numeric(known[name])}
    many = {name: values for name, values in numeric.items() if len(np.unique(values)) > _BINS}
    return names, replaced(known, {name: intervals(one, even_cuts(one, "depth", _BINS)) for name, one in many.items()})


def _entropy(codes: Integers) -> float:
    from scipy.stats import entropy

    return float(entropy(np.bincount(codes), base=2)) if len(codes) else 0


def _stepwise(table: pd.DataFrame, target: str, names: list[str], count: int, direction: str, seed: int) -> list[str]:
    if len(names) > _MOST_CANDIDATES:
        raise InputError(f'A stepwise search takes {_MOST_CANDIDATES} columns. Name fewer, or use method = "gain".')
    from sklearn.feature_selection import SequentialFeatureSelector
    from sklearn.model_selection import KFold
    from sklearn.tree import DecisionTreeClassifier

    rows = table.sample(min(len(table), _SEARCH_ROWS), random_state=seed)
    tree = DecisionTreeClassifier(criterion="entropy", max_depth=6, random_state=seed)
    search = SequentialFeatureSelector(tree, n_features_to_select=count, direction=direction, cv=KFold(_FOLDS))
    search.fit(np.column_stack([group_numbers(rows, [name]) for name in names]), classes(rows, target))
    return [names[at] for at in search.get_support(indices=True)]
