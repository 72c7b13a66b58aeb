"""`--since`, for scrapers whose rows have a date."""

import re
from collections.abc import Callable
from dataclasses import field
from datetime import date, timedelta
from typing import ClassVar

from scrapers.engine.scraper import Scraper, option
from scrapers.errors import InputError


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
        if self.cutoff is None or moment is None:
            return False
        text = str(moment)[:10]
        return text < self.cutoff.isoformat()[: len(text)]


def resolve_since(since: str | None, day: date, newest: Callable[[], str | None]) -> date | None:
    """The first day to keep. `newest` looks up the latest stored value."""
    if since is None:
        return None
    text = since.strip().lower()
    if text == "last":
        stored = newest()
        return date.fromisoformat(f"{stored}-01"[:10]) if stored else None
    try:
        if days := re.fullmatch(r"(\d+) ?[d天]", text):
            return day - timedelta(days=int(days[1]))
        if parts := re.fullmatch(r"(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?)日?|月)?", text):
            return date(*(int(part or 1) for part in parts.groups()))
        return date.fromisoformat(text)
    except (ValueError, OverflowError):
        raise InputError(
            f"--since must be a date such as 2026-12-01, days such as 7d, or last; not {since!r}."
        ) from None
