"""A few parameters in place of the data: regression and log-linear models."""

import math

import numpy as np
import pandas as pd

from analysis.toolbox.cells import (
    Floats,
    complete_rows,
    extended,
    filled_in,
    first_rows,
    group_numbers,
    listed,
    named,
    numbers,
    replaced,
    spread,
)
from analysis.toolbox.options import Names, OptionError, tool
from scrapers.storage import InputError

_MOST_CELLS = 1_000_000
_MOST_DIMENSIONS = 20
_MOST_ROUNDS = 200


@tool
def regression(table: pd.DataFrame, column: str, on: Names) -> pd.DataFrame:
    """The least-squares line of `column` on other columns: its intercept and slopes, with R²."""
    names = named(table, on)
    coefficients, r_squared = _fit(table, column, names)
    return pd.DataFrame({"term": ["(intercept)", *names], "coefficient": coefficients, "r_squared": r_squared})


@tool
def smooth_by_regression(table: pd.DataFrame, column: str, on: Names) -> pd.DataFrame:
    """Replace each value by the line's. A gap stays one, and a row with a gap in `on` keeps its value."""
    names, values = named(table, on), numbers(table, column)
    coefficients, _ = _fit(table, column, names)
    predictors, complete = complete_rows(table, names)
    fitted = spread(coefficients[0] + predictors @ coefficients[1:], complete)
    return replaced(table, {column: np.where(np.isnan(values + fitted), values, fitted)})


@tool
def log_linear(table: pd.DataFrame, columns: Names, *, interactions: list[list[str]] | None = None) -> pd.DataFrame:
    """Each combination of nominal values, with its count and the count that the model expects.

    The columns are taken to be independent except within `interactions`. Fitted by iterative proportional fitting.
    """
    for name in (name for term in interactions or () for name in term if name not in listed(columns)):
        raise OptionError(f"interactions names {name!r}. Add it to columns, or correct it.")
    names = named(table, columns)
    known = table.loc[filled_in(table, names), names]
    codes = [group_numbers(known, [name]) for name in names]
    levels = [known[name].iloc[first_rows(its)] for name, its in zip(names, codes, strict=True)]
    shape = tuple(map(len, levels))
    if math.prod(shape) > _MOST_CELLS or len(shape) > _MOST_DIMENSIONS:
        limits = f"{_MOST_DIMENSIONS} columns and {_MOST_CELLS:,} combinations of values"
        raise InputError(f"The model may have {limits}. Name fewer columns, or discretise them.")
    observed = np.zeros(shape, dtype=np.int64)
    np.add.at(observed, tuple(codes), 1)
    terms = [*([name] for name in names), *(interactions or ())]
    expected = _fit_margins(observed, [tuple(at for at, one in enumerate(names) if one not in term) for term in terms])
    places = np.indices(shape).reshape(len(shape), observed.size)
    result = pd.DataFrame({one.name: one.iloc[at].array for one, at in zip(levels, places, strict=True)})
    return extended(result, {"observed": observed.ravel(), "expected": expected.ravel()})


def _fit(table: pd.DataFrame, column: str, names: list[str]) -> tuple[Floats, float]:
    """Without two complete rows there is no line, and every number is NaN."""
    rows, _ = complete_rows(table, [column, *names])
    if len(rows) < 2:
        return np.full(len(names) + 1, np.nan), np.nan
    from sklearn.linear_model import LinearRegression

    # The solver takes a column that is a million times smaller than another for noise.
    sizes = np.where(np.ptp(rows[:, 1:], axis=0), rows[:, 1:].std(axis=0), 1)
    model = LinearRegression().fit(rows[:, 1:] / sizes, rows[:, 0])
    return np.array([model.intercept_, *model.coef_ / sizes]), model.score(rows[:, 1:] / sizes, rows[:, 0])


def _fit_margins(observed: np.ndarray, summed_axes: list[tuple[int, ...]]) -> Floats:
    expected = np.ones(observed.shape)
    for _ in range(_MOST_ROUNDS):
        before = expected
        for axes in summed_axes:
            margin = expected.sum(axes, keepdims=True)
            expected = expected * observed.sum(axes, keepdims=True) / np.where(margin, margin, 1)
        if np.allclose(before, expected, rtol=1e-8):
            break
    return expected
