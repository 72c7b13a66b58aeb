"""Normalisation. Give the bounds, or the mean and deviation, to scale new data as the old was."""

import numpy as np
import pandas as pd

from analysis.toolbox.cells import Floats, named, numbers, replaced
from analysis.toolbox.options import Names, Number, Positive, rising, tool


@tool
def scale_min_max(
    table: pd.DataFrame,
    columns: Names,
    *,
    bounds: tuple[Number, Number] | None = None,
    to: tuple[Number, Number] = (0, 1),
) -> pd.DataFrame:
    """Map `bounds`, by default the column's least and greatest value, onto `to`. A constant becomes its lower end."""
    rising("bounds", bounds)
    rising("to", to)
    scaled = {}
    for name in named(table, columns):
        values = pd.Series(numbers(table, name))
        low, high = bounds or (values.min(), values.max())
        scaled[name] = (values - low) / (high - low or 1) * (to[1] - to[0]) + to[0]
    return replaced(table, scaled)


@tool
def scale_z_score(
    table: pd.DataFrame, columns: Names, *, mean: Number | None = None, deviation: Positive | None = None
) -> pd.DataFrame:
    """(value - mean) / deviation, by default the column's own, dividing by N. A constant becomes 0."""
    return replaced(table, {name: z_scores(numbers(table, name), mean, deviation) for name in named(table, columns)})


@tool
def scale_decimal(table: pd.DataFrame, columns: Names) -> pd.DataFrame:
    """Divide by the smallest of 1, 10, 100 … that brings every value between -1 and 1."""
    scaled = {}
    for name in named(table, columns):
        values = numbers(table, name)
        largest = int(np.nanmax(np.abs(values), initial=0))
        scaled[name] = values / 10.0 ** len(str(largest)) if largest else values
    return replaced(table, scaled)


def z_scores(values: Floats, mean: float | None = None, deviation: float | None = None) -> Floats:
    """Gaps stay gaps."""
    present = values[~np.isnan(values)]
    if not len(present):
        return values
    # Rounding gives a constant such as 0.1 a tiny deviation, which would be blown up to 1.
    own_mean, own_deviation = (present.mean(), present.std()) if np.ptp(present) else (present[0], 1)
    return np.asarray((values - (own_mean if mean is None else mean)) / (deviation or own_deviation or 1))


def standardised(matrix: Floats) -> Floats:
    """Each column as z-scores."""
    return np.column_stack([z_scores(column) for column in matrix.T])
