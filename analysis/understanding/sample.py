"""A few hundred rows, spread over the table, by which its columns are judged."""

import re
from functools import cached_property

import numpy as np
import pandas as pd
import pyarrow as pa

from analysis.cleaning import columns, kernels

_ROWS, _RUN, _FIRST = 400, 10, 40
_NAMELESS = re.compile(r"(?i)(column|col|field|unnamed|var|字段|列|[a-z])?[ _:]*[0-9]+|[a-z]")


class Sample:
    """Some values of one column."""

    def __init__(self, name: str, values: pd.Series) -> None:
        self.name, self.values = name, values
        self.is_nameless = bool(_NAMELESS.fullmatch(name))

    @cached_property
    def texts(self) -> pa.Array:
        """The values that are there, as plain text."""
        return kernels.plain(kernels.texts_of(columns.identifier(self.values))).drop_null()

    @cached_property
    def first_texts(self) -> list[str]:
        return [text[:200] for text in self.texts[:_FIRST].to_pylist()]

    @cached_property
    def numbers(self) -> np.ndarray:
        """A number or NaN for each row. Wording that happens to hold a digit is no number."""
        if self.share(r"^[^0-9]{0,5}[0-9][0-9,.' ]*(?:[eE][-+]?[0-9]+)?[^0-9]{0,8}2?$") < 0.5:
            return np.full(len(self.values), np.nan)
        return columns.number(self.values).to_numpy(float, na_value=np.nan)

    @cached_property
    def median(self) -> float:
        known = self.numbers[~np.isnan(self.numbers)]
        return float(np.median(known)) if len(known) else np.nan

    @cached_property
    def length(self) -> float:
        """The mean length of a value."""
        return sum(map(len, self.texts.to_pylist())) / max(len(self.texts), 1)

    @cached_property
    def distinct(self) -> int:
        return len(self.texts.unique())

    @cached_property
    def is_chinese(self) -> bool:
        return bool(re.search("[\u4e00-\u9fff]", self.name)) or self.share(r"\p{Han}|㎡") > 0

    @cached_property
    def is_prose(self) -> bool:
        return self.share(r"。|!|\p{Han}{4},\p{Han}{4}") > 0.25

    @cached_property
    def is_counter(self) -> bool:
        """Whether it only numbers the rows."""
        return len(self.numbers) > 2 and bool((np.diff(self.numbers) > 0).all()) and self.numbers[0] in (0, 1)

    def share(self, pattern: str) -> float:
        """The part of the values that hold a pattern."""
        return float(kernels.matches(self.texts, pattern).true_count / max(len(self.texts), 1))

    def share_like(self, form: str) -> float:
        """The part of the values that are wholly of a form."""
        return self.share(f"^(?:{form})$")


def samples_of(table: pd.DataFrame) -> dict[str, Sample]:
    """The same rows of each column."""
    step = max(1, len(table) // (_ROWS // _RUN))
    # Runs of rows are cut out without a copy of the column, which single rows are not.
    runs = [table.iloc[start : start + _RUN] for start in range(0, len(table), step)] if step > _RUN else [table]
    rows = pd.concat(runs, ignore_index=True)
    return {str(name): Sample(str(name), values) for name, values in rows.items()}
