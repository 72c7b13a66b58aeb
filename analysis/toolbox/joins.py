"""Putting tables together."""

from typing import Literal, NamedTuple

import numpy as np
import pandas as pd

from analysis.toolbox.cells import (
    Integers,
    cells,
    check_kinds,
    check_size,
    extended,
    filled_in,
    group_numbers,
    listed,
    named,
)
from analysis.toolbox.options import Names, OptionError, tool


class Joined(NamedTuple):
    """A join, and the rows of each side that found no partner."""

    table: pd.DataFrame
    unmatched: pd.DataFrame
    other_unmatched: pd.DataFrame


@tool
def join(
    table: pd.DataFrame,
    other: pd.DataFrame,
    on: Names,
    *,
    other_on: Names | None = None,
    how: Literal["left", "inner", "outer"] = "left",
) -> Joined:
    """Join on equal keys. A missing key matches nothing. A name that both tables use gets the suffix `_other`."""
    if other_on is not None and len(listed(on)) != len(listed(other_on)):
        raise OptionError("Name equally many columns in on and other_on.")
    keys = named(table, on)
    their_keys = named(other, on if other_on is None else other_on, "The other table")
    ours, theirs = shared_keys(table, other, keys, their_keys)
    partners = np.bincount(theirs, minlength=ours.max(initial=0) + 1)[ours]
    check_size(partners.sum(), "Keys repeat in both tables: join on more columns, or drop duplicates first.")
    pairs = pd.DataFrame({"key": ours, "row": range(len(ours))}).merge(
        pd.DataFrame({"key": theirs, "partner": range(len(theirs))}), how="inner" if how == "inner" else "left"
    )
    left = table.iloc[pairs["row"].to_numpy()].reset_index(drop=True)
    partner, strangers = pairs["partner"].fillna(-1).to_numpy(dtype=np.intp), ~np.isin(theirs, ours)
    if how == "outer":
        left = _stacked(left, other.loc[strangers, their_keys].set_axis(keys, axis=1))
        partner = np.concatenate([partner, np.flatnonzero(strangers)])
    right = _nullable(other.drop(columns=their_keys)).reset_index(drop=True).reindex(partner)
    joined = extended(left, {f"{name}_other" if name in left else name: right[name] for name in right.columns})
    joined.attrs = dict(table.attrs)
    return Joined(joined, table[partners == 0], other[strangers])


@tool
def append(table: pd.DataFrame, other: pd.DataFrame) -> pd.DataFrame:
    """Put the other table's rows below. A column that only one of them has gets gaps."""
    for name in table.columns.intersection(other.columns):
        check_kinds(table[name], other[name], f"the other table's {name}")
    return _stacked(table, other)


def shared_keys(
    table: pd.DataFrame, other: pd.DataFrame, keys: list[str], their_keys: list[str]
) -> tuple[Integers, Integers]:
    """A number for each row of the two tables, equal where the keys are. A row with a gap in its key has its own."""
    both = pd.DataFrame(index=range(len(table) + len(other)))
    for name, its_name in zip(keys, their_keys, strict=True):
        check_kinds(table[name], other[its_name], f"the other table's {its_name}")
        sides = cells(table, name), cells(other, its_name)
        if sides[0].dtype != sides[1].dtype:  # as floats, long ids would run together
            sides = sides[0].astype(object), sides[1].astype(object)
        both[name] = pd.concat(sides, ignore_index=True)
    groups = np.where(filled_in(both, keys), group_numbers(both, keys), len(both) + np.arange(len(both)))
    return groups[: len(table)], groups[len(table) :]


def _nullable(table: pd.DataFrame) -> pd.DataFrame:
    """Whole numbers and truth values that keep their type beside a gap."""
    types = {"i": "Int64", "u": "UInt64", "b": "boolean"}
    return table.astype({name: types[dtype.kind] for name, dtype in table.dtypes.items() if dtype.kind in types})


def _stacked(top: pd.DataFrame, bottom: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([_nullable(top), _nullable(bottom)], ignore_index=True)
