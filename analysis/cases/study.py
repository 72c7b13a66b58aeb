"""What a study of one table is given, and what it gives a report."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from analysis.reporting.plots import Chart
from analysis.wording import Phrase


@dataclass(frozen=True)
class Rows:
    """A cleaned table without its flagged rows. Both frames have all of the kind's columns."""

    latest: pd.DataFrame
    """Each film, article or listing once, as it was last seen."""
    history: pd.DataFrame
    """Every sighting, in any order."""
    city: str | None = None
    """The city that the reader chose, by name or code. Only housing studies heed it."""


@dataclass(frozen=True)
class Study:
    """A table's numbers. Their wording is in the case's file: `CASE.figure.NAME` and `CASE.NAME.title`."""

    figures: Mapping[str, float]
    """Key figures by name. One that is unknown is NaN or NA."""
    charts: Mapping[str, Callable[[], Chart]]
    """A way to each chart by name. It raises ThinDataError if the table holds too little."""
    notes: tuple[Phrase, ...] = ()
