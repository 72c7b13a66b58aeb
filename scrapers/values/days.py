"""Days are counted in Beijing time, wherever the computer is."""

import re
from collections.abc import Callable
from datetime import date, datetime, timedelta, timezone

from scrapers.errors import InputError

BEIJING = timezone(timedelta(hours=8))


def today() -> date:
    """The current day in Beijing."""
    return datetime.now(BEIJING).date()


def is_before(moment: date | str | None, first: date | None) -> bool:
    """Whether a date, a time, or a month as YYYY-MM lies wholly before a day."""
    text = str(moment)[:10]
    return first is not None and moment is not None and text < first.isoformat()[: len(text)]


def resolve_since(since: str | None, day: date, newest: Callable[[], str | None]) -> date | None:
    """The first day to keep. `newest` looks up the latest stored value."""
    if since is None:
        return None
    text = since.strip().lower()
    try:
        if text == "last":
            stored = newest()
            return date.fromisoformat(f"{stored}-01"[:10]) if stored else None
        if days := re.fullmatch(r"(\d+) ?[d天]", text):
            return day - timedelta(days=int(days[1]))
        if parts := re.fullmatch(r"(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?)日?|月)?", text):
            return date(*(int(part or 1) for part in parts.groups()))
        return date.fromisoformat(text)
    except (ValueError, OverflowError):
        raise InputError(
            f"--since must be a date such as 2026-12-01, days such as 7d, or last; not {since!r}."
        ) from None
