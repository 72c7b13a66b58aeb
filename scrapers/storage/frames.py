"""Datasets as DataFrames, and DataFrames as datasets."""

from typing import Any

import pandas as pd
import pyarrow as pa

from scrapers.errors import InputError
from scrapers.storage.arrow import as_arrow, from_arrow
from scrapers.storage.dataset import Dataset
from scrapers.storage.inference import as_text
from scrapers.storage.schema import Column
from scrapers.values.days import BEIJING

# Text must be named too, or Arrow makes a Python object of each value on the way.
DTYPES = {
    pa.int64(): pd.Int64Dtype(),
    pa.bool_(): pd.BooleanDtype(),
    pa.large_string(): pd.api.types.pandas_dtype("str"),
}


def to_frame(dataset: Dataset) -> pd.DataFrame:
    """Columns have the table's types even where they are empty, and ids stay text.

    `attrs` has the table's name and key, by which a database knows the rows again.
    """
    table, values = dataset.table, as_arrow(dataset)
    frame = pd.DataFrame({column.name: _series(column, values[column.name]) for column in table.columns}, copy=False)
    frame.attrs = {"name": table.name, "key": table.key}
    return frame


def from_frame(frame: pd.DataFrame) -> Dataset:
    """A named index becomes columns. The key in `attrs` is kept only while it tells all rows apart."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"Expected a DataFrame or the name of a table or file, not {type(frame).__name__}.")
    name, key = frame.attrs.get("name", "data"), tuple(frame.attrs.get("key", ()))
    frame = frame.reset_index([level for level in frame.index.names if level is not None and level not in frame])
    names = [" ".join(map(str, label)).strip() if isinstance(label, tuple) else str(label) for label in frame.columns]
    if repeated := [one for at, one in enumerate(names) if one in names[:at]]:
        raise InputError(f"Two columns are named {repeated[0]!r}. Rename or drop one.")
    return from_arrow(pa.table([_array(series) for _, series in frame.items()], names), name, key)


def _series(column: Column, values: Any) -> pd.Series:
    if column.many:
        return pd.Series(values.to_pylist(), dtype=object)
    if column.kind == "date":
        values = values.cast(pa.timestamp("us"))
    series: pd.Series = values.to_pandas(types_mapper=DTYPES.get)
    return series.dt.tz_convert(BEIJING) if column.kind == "datetime" else series


def _array(series: pd.Series) -> Any:
    if isinstance(series.dtype, pd.CategoricalDtype | pd.PeriodDtype | pd.IntervalDtype):
        series = series.astype(object)
    try:
        values = pa.array(series, from_pandas=True)
    except (pa.ArrowException, OverflowError):  # values of several types, or of none that Arrow has
        return pa.array(series.map(as_text, na_action="ignore"), pa.large_string(), from_pandas=True)
    # pandas has no type for days, so they are times at midnight with no zone.
    is_naive = pa.types.is_timestamp(values.type) and not values.type.tz and series.dtype != object
    return values.cast(pa.date32()) if is_naive and series.dt.normalize().equals(series) else values
