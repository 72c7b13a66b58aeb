"""Samples, and classes of equal size. Rows keep their order and their index."""

from typing import Literal

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Integers, check_size, filled_in, group_numbers, members, named
from analysis.toolbox.options import Count, Names, OptionError, Seed, Share, one_of, tool
from scrapers.storage import InputError


@tool
def sample(
    table: pd.DataFrame,
    size: Count | None = None,
    *,
    share: Share | None = None,
    method: Literal["simple", "stratified", "cluster"] = "simple",
    by: Names | None = None,
    replace: bool = False,
    seed: Seed = 0,
) -> pd.DataFrame:
    """Draw `size` rows or a `share` of them, with or without replacement.

    stratified: from each group of `by` in proportion. cluster: whole groups, which `size` then counts.
    """
    one_of(size=size, share=share)
    if (method == "simple") != (by is None):
        raise OptionError('by goes with method = "stratified" or "cluster". Give both or neither.')
    groups = list(members(group_numbers(table, [] if by is None else named(table, by))))
    available, random = len(groups) if method == "cluster" else len(table), np.random.default_rng(seed)
    wanted = size or round(available * (share or 0))
    if not available:
        return table.iloc[:0]
    if wanted > available and not replace:
        raise InputError(f"There are only {available:,} to draw {wanted:,} from. Ask for fewer, or set replace.")
    if method == "cluster":
        return _rows(table, [groups[at] for at in random.choice(available, wanted, replace)])
    quotas = _quotas(np.array([len(rows) for rows in groups]), wanted, random)
    return _rows(table, [random.choice(rows, quota, replace) for rows, quota in zip(groups, quotas, strict=True)])


@tool
def rebalance(
    table: pd.DataFrame, column: str, method: Literal["over", "under"] = "over", *, seed: Seed = 0
) -> pd.DataFrame:
    """Repeat rows until every class is as large as the largest, or drop rows until it is as small as the smallest.

    Rows without a class stay as they are.
    """
    groups, known = group_numbers(table, [column]), filled_in(table, [column])
    classes, random = [rows for rows in members(groups) if known[rows[0]]], np.random.default_rng(seed)
    size = (max if method == "over" else min)([len(rows) for rows in classes] or [0])
    check_size(size * len(classes), f"{column} has too many classes: generalise it first.")
    if method == "over":
        drawn = [np.append(rows, random.choice(rows, size - len(rows))) for rows in classes]
    else:
        drawn = [random.choice(rows, size, replace=False) for rows in classes]
    return _rows(table, [*drawn, np.flatnonzero(~known)])


def _quotas(sizes: Integers, wanted: int, random: np.random.Generator) -> Integers:
    """In proportion, with the places left over going to the largest remainders, and ties by lot."""
    quotas, remainders = np.divmod(sizes * wanted, sizes.sum())
    quotas[np.lexsort((random.random(len(sizes)), -remainders))[: wanted - quotas.sum()]] += 1
    return np.asarray(quotas)


def _rows(table: pd.DataFrame, drawn: list[Integers]) -> pd.DataFrame:
    check_size(sum(map(len, drawn)), "Draw fewer.")
    return table.iloc[np.sort(np.concatenate([np.empty(0, dtype=np.intp), *drawn]))]
