"""What a step gives back."""

from dataclasses import dataclass, field

import pandas as pd

from analysis.cleaning.changes import Change


@dataclass(frozen=True, eq=False)
class Outcome:
    """Rows in + `added` = rows of `table` + rows of `set_aside` + `merged`."""

    table: pd.DataFrame
    set_aside: pd.DataFrame
    """The rows that were removed, each with its `reason`."""
    changes: list[Change] = field(default_factory=list)
    added: int = 0
    """Rows that were made: by oversampling, joining or melting."""
    merged: int = 0
    """Rows that were folded into others: by grouping or pivoting."""
