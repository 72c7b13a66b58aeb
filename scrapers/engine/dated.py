"""`--since`, for scrapers whose rows have a date."""

from dataclasses import field
from datetime import date
from typing import ClassVar

from scrapers.engine.scraper import Scraper, option
from scrapers.values.days import is_before


class Dated(Scraper):
    """The engine drops rows that are too old. `parse` asks `is_old` to know where to stop paging."""

    dated: ClassVar[str]
    """The field that dates a row: a date, a time, or a month as YYYY-MM."""

    since: str | None = option(None, help="only rows from this day on: a date, 7d, or last for the newest stored day")
    cutoff: date | None = field(default=None, init=False)
    """The day that `since` stands for in this run."""

    def scope(self) -> dict[str, object]:
        """The values that tell this list's stored rows from the table's others, for `--since last`."""
        return {}

    def is_old(self, moment: date | str | None) -> bool:
        """Whether a value of the dated field lies before the cutoff."""
        return is_before(moment, self.cutoff)
