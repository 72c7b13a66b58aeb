"""What cleaning and reports need to know about one kind of table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from analysis.columns import Reader
from analysis.plots import Chart
from analysis.wording import Phrase


@dataclass(frozen=True)
class Study:
    """A table's numbers: key figures by name, a way to each chart by name, and notes on what they cover."""

    figures: Mapping[str, float]
    charts: Mapping[str, Callable[[], Chart]]
    notes: tuple[Phrase, ...] = ()


@dataclass(frozen=True)
class Kind:
    """One kind of table, such as Douban's Top 250."""

    name: str
    case: str
    columns: Mapping[str, Reader]
    signs: frozenset[str]
    """Columns that mark the case. Any two of them do."""
    identity: str
    """The column that names one film, article or listing."""
    history: tuple[str, ...]
    """Columns in which two rows about the same thing may differ without being duplicates."""
    flags: Mapping[str, Callable[[pd.DataFrame], pd.Series]]
    """Tests by the column that they fill. Each is given all of `columns`, empty where the table lacks one."""
    study: Callable[[pd.DataFrame], Study]
    """Is given one unflagged row a thing, also with all of `columns`."""

    def complete(self, table: pd.DataFrame) -> pd.DataFrame:
        """The table with an empty, typed column in place of each that it lacks."""
        gaps = pd.Series(index=table.index, dtype="str")
        return table.assign(**{name: read(gaps) for name, read in self.columns.items() if name not in table})


BLANK = Kind("blank", "blank", {}, frozenset(), identity="", history=(), flags={}, study=lambda _: Study({}, {}))
"""A table with neither rows nor columns, which is what pandas makes of no records."""
