"""What a report shows of one table."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from analysis.reporting.plots import Chart
from analysis.wording import Phrase


@dataclass(frozen=True)
class Study:
    """A table's numbers: key figures by name, a way to each chart by name, and notes on what they cover."""

    figures: Mapping[str, float]
    charts: Mapping[str, Callable[[], Chart]]
    notes: tuple[Phrase, ...] = ()
