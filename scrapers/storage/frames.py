"""Stored rows as a DataFrame."""

from collections.abc import Iterable

import pandas as pd

from scrapers.storage.schema import Column, Row, Table
from scrapers.values.days import BEIJING

_DTYPES = {"text": "str", "int": "Int64", "float": "float64", "bool": "boolean", "date": "datetime64[us]"}


def to_frame(table: Table, rows: Iterable[Row]) -> pd.DataFrame:
    """Columns have the table's types even where they are empty, and ids stay text."""
    values = list(zip(*rows, strict=True)) or [()] * len(table.columns)
    return pd.DataFrame(
        {column.name: _series(column, cells) for column, cells in zip(table.columns, values, strict=True)}
    )


def _series(column: Column, cells: Row) -> pd.Series:
    if column.many:
        return pd.Series(list(cells), dtype=object)
    if column.kind == "datetime":
        return pd.Series(list(cells), dtype=pd.DatetimeTZDtype("us", BEIJING))
    series: pd.Series = pd.Series(list(cells), dtype=_DTYPES[column.kind])
    return series
