"""Columns of any dtype as plain arrays. Everything works by position, so a table's index may be anything."""

from collections.abc import Iterator, Mapping
from datetime import date
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analysis.toolbox.options import Names, OptionError
from scrapers.storage import InputError
from scrapers.values.mistakes import suggestion

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Flags = NDArray[np.bool_]

MOST_ROWS = 20_000_000


def listed(columns: Names | None) -> list[str]:
    """One name, several or none, as a list."""
    if columns is None:
        return []
    return list(dict.fromkeys(columns)) if pd.api.types.is_list_like(columns) else [columns]  # type: ignore[list-item]


def named(table: pd.DataFrame, columns: Names | None, whose: str = "The table") -> list[str]:
    """The names, once they are known to be the table's. None is every column."""
    if columns is None:
        return list(table.columns)
    if not (names := listed(columns)):
        raise OptionError("The list of columns is empty. Name at least one.")
    for name in names:
        if name not in table.columns:
            hint = suggestion(str(name), map(str, table.columns)) if len(table.columns) else "It has none."
            raise InputError(f"{whose} has no column {name!r}. {hint}")
    return names


def cells(table: pd.DataFrame, column: str) -> pd.Series:
    """A column, indexed by position, with lists as tuples so that it can be compared and counted."""
    if pd.api.types.is_list_like(column) and not isinstance(column, tuple):
        raise OptionError(f"Name one column, not the list {column!r}.")
    named(table, [column])
    series = table[column].reset_index(drop=True)
    if (isinstance(series.dtype, pd.ArrowDtype) and series.dtype.kind == "O") or series.dtype == object:
        return pd.Series([_frozen(cell) for cell in series.tolist()], dtype=object, name=column)
    return series


def is_numeric(series: pd.Series) -> bool:
    """Whether it holds numbers. Truth values and digits kept as text, such as ids, do not count."""
    if series.dtype.kind != "O" or isinstance(series.dtype, pd.CategoricalDtype | pd.StringDtype):
        return series.dtype.kind in "iuf"
    kinds = set(map(type, series.dropna().tolist()))
    return bool(kinds) and bool not in kinds and all(issubclass(kind, Real | Decimal) for kind in kinds)


def numeric_columns(table: pd.DataFrame, columns: Names | None) -> list[str]:
    """The names, or for None those of all columns of numbers."""
    names = [name for name in named(table, columns) if columns is not None or is_numeric(table[name])]
    if not names:
        raise InputError("The table has no column of numbers. Parse it with shisui.clean first.")
    return names


def numbers(table: pd.DataFrame, column: str) -> Floats:
    """A new array, with NaN for gaps."""
    series = cells(table, column)
    present = series.dropna().astype(object if series.dtype.kind == "O" else series.dtype)
    if len(present) and not is_numeric(present) and pd.api.types.infer_dtype(present) != "boolean":
        example = next((cell for cell in present if not isinstance(cell, Real)), present.iloc[0])
        raise InputError(f"{column} holds {example!r:.40}, which is no number. Parse it first, or name another column.")
    values = np.full(len(series), np.nan)
    values[present.index] = present.to_numpy(dtype=float) if len(present) else ()
    if np.isinf(values).any():
        raise InputError(f"{column} holds an infinite number. Replace it with a gap first.")
    return values


def complete_rows(table: pd.DataFrame, columns: list[str]) -> tuple[Floats, Flags]:
    """The rows without gaps as a matrix, and which rows those are."""
    matrix = np.column_stack([numbers(table, name) for name in columns])
    complete = np.asarray(~np.isnan(matrix).any(axis=1))
    return matrix[complete], complete


def spread(values: NDArray[Any], where: Flags) -> Floats:
    """Values for some rows, with gaps in the others."""
    result = np.full(len(where), np.nan)
    result[where] = values
    return result


def group_numbers(table: pd.DataFrame, columns: list[str]) -> Integers:
    """0, 1, 2 … for each row, in the order of the values. A gap is a value too, and comes last."""
    groups = np.zeros(len(table), dtype=np.intp)
    for name in columns:
        try:
            codes, values = pd.factorize(cells(table, name), sort=True)
        except TypeError:  # values of several types have no order
            codes, values = pd.factorize(cells(table, name))
        groups = pd.factorize(groups * (len(values) + 1) + np.where(codes < 0, len(values), codes), sort=True)[0]
    return groups


def first_rows(groups: Integers) -> Integers:
    """The position of each group's first row."""
    return np.unique(groups, return_index=True)[1]


def members(groups: Integers) -> Iterator[Integers]:
    """The positions of each group's rows."""
    if len(groups):
        yield from np.split(np.argsort(groups, kind="stable"), np.cumsum(np.bincount(groups))[:-1])


def filled_in(table: pd.DataFrame, columns: list[str]) -> Flags:
    """Which rows have a value in all these columns."""
    return table[columns].notna().all(axis=1).to_numpy(dtype=bool)


def replaced(table: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """A copy with these columns set, by position."""
    result = table.copy(deep=False)
    for name, values in columns.items():
        if name == "" and name not in table.columns:
            raise InputError("The new column's name is empty. Give it one.")
        result[name] = values.set_axis(table.index) if isinstance(values, pd.Series) else values
    return result


def extended(table: pd.DataFrame, columns: Mapping[str, Any]) -> pd.DataFrame:
    """A copy with new columns. It never writes over one."""
    for name in columns:
        if name in table.columns:
            raise InputError(f"The result would have two columns named {name!r}. Choose another name, or rename it.")
    return replaced(table, columns)


def check_size(rows: int, advice: str) -> None:
    """Refuse a result that would exhaust the memory."""
    if rows > MOST_ROWS:
        raise InputError(f"The result would have {rows:,} rows or cells, and the limit is {MOST_ROWS:,}. {advice}")


def check_kinds(ours: pd.Series, theirs: pd.Series, their_name: str) -> None:
    """Refuse to compare or mix values that could never be equal, such as 1 and "1"."""
    if ours.count() and theirs.count() and (our_kind := _kind(ours)) != (their_kind := _kind(theirs)):
        raise InputError(
            f"{ours.name} holds {our_kind}, but {their_name} holds {their_kind}. "
            "Give them one type first: convert_type changes a column's."
        )


def _kind(series: pd.Series) -> str:
    series = series.cat.categories.to_series() if isinstance(series.dtype, pd.CategoricalDtype) else series
    first = series.dropna().iloc[0]
    if isinstance(first, date):
        return "times with a zone" if getattr(first, "tzinfo", None) else "dates"
    if isinstance(first, bool | np.bool_):
        return "truth values"
    return "numbers" if is_numeric(series) else "text"


def _frozen(cell: Any) -> Any:
    if isinstance(cell, dict):
        return tuple((key, _frozen(cell[key])) for key in sorted(cell, key=str))
    if isinstance(cell, set):
        return frozenset(cell)
    return tuple(map(_frozen, cell)) if isinstance(cell, list | tuple | np.ndarray) else cell
