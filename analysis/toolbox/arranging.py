"""Choosing, naming and typing columns, and choosing rows."""

from typing import Literal

import pandas as pd

from analysis.toolbox.cells import cells, check_kinds, named, numbers, replaced
from analysis.toolbox.options import Names, Number, Value, one_of, rising, tool
from scrapers.storage import InputError


@tool
def keep_columns(table: pd.DataFrame, columns: Names) -> pd.DataFrame:
    """Only these columns, in this order."""
    return table[named(table, columns)]


@tool
def rename_columns(table: pd.DataFrame, names: dict[str, str]) -> pd.DataFrame:
    """Rename as in {"old": "new"}."""
    named(table, list(names))
    result = table.rename(columns=names)
    if result.columns.has_duplicates:
        raise InputError(f"Two columns would be named {result.columns[result.columns.duplicated()][0]!r}. Change one.")
    return result


@tool
def keep_rows(
    table: pd.DataFrame, column: str, *, values: list[Value] | None = None, between: tuple[Number, Number] | None = None
) -> pd.DataFrame:
    """Slice or dice: the rows that have one of the `values`, or a number `between` two bounds or on one."""
    one_of(values=values, between=between)
    rising("between", between)
    if between:
        return table[pd.Series(numbers(table, column)).between(*between).to_numpy()]
    ours = cells(table, column)
    comparable = ours.astype(str) if ours.dtype.kind == "M" else ours.astype(object)
    check_kinds(comparable, pd.Series(values), "values")
    return table[comparable.isin(values or ()).to_numpy()]


@tool
def convert_type(table: pd.DataFrame, columns: Names, to: Literal["text", "number", "date"]) -> pd.DataFrame:
    """Give columns another type, so that two sources agree. Dates are read as 2024-03-09."""
    converted = {}
    for name in named(table, columns):
        values = cells(table, name)
        texts = (values.convert_dtypes() if values.dtype.kind == "f" else values).astype(object).astype(str)
        if to == "number":
            converted[name] = pd.to_numeric(texts.astype("string"), errors="coerce")
        else:
            converted[name] = texts if to == "text" else _dates(texts)
        if len(lost := texts[converted[name].isna() & values.notna()]):
            raise InputError(f"{name} holds {lost.iloc[0]!r:.40}, which is no {to}. Correct or remove that value.")
    return replaced(table, converted)


def _dates(texts: pd.Series) -> pd.Series:
    try:
        return pd.to_datetime(texts, format="ISO8601", errors="coerce")
    except ValueError:
        raise InputError(f"{texts.name} mixes time zones. Write all its times in one.") from None
