"""One step of a file, ready to run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analysis.steps.catalogue import EFFECTS
from analysis.steps.effects import Run
from analysis.steps.outcome import Outcome
from scrapers.storage import InputError


@dataclass(frozen=True, eq=False)
class Step:
    """A function of the toolbox with its options. It keeps nothing from one table to the next."""

    number: int
    function: Callable[..., Any]
    options: dict[str, Any] = field(repr=False)

    @property
    def label(self) -> str:
        """How messages and the log name it."""
        return f"step {self.number} ({self.function.__name__})"

    def apply(self, table: pd.DataFrame) -> Outcome:
        """Run it, and account for every row. The table is not changed."""
        numbered = table.reset_index(drop=True)
        try:
            result = self.function(numbered, **self.options)
        except InputError as error:
            raise InputError(f"{self.label}: {error}") from None
        outcome = EFFECTS[self.function](Run(self.label, self.options, numbered, table.index, result))
        outcome.table.attrs = dict(table.attrs)
        return outcome
