"""Days are counted in Beijing time, wherever the computer is."""

from datetime import date, datetime, timedelta, timezone

BEIJING = timezone(timedelta(hours=8))


def today() -> date:
    """The current day in Beijing."""
    return datetime.now(BEIJING).date()
