"""Dates and times in ISO and Chinese forms: 2024-05-23 09:30, 2024年5月23日 9时30分, 2018.05.21."""

import re
from contextlib import suppress
from datetime import date, datetime

from scrapers.values.days import BEIJING
from scrapers.values.text import plain

DATE = (
    r"(?:^|[^0-9])(?P<year>[0-9]{4}) ?[-/.年] ?(?P<month>[0-9]{1,2})"
    r"(?: ?[-/.月] ?(?P<day>[0-9]{1,2})(?: ?[日号])?|[ 月]|$)"
)
TIME = (
    r"(?:[ ,]*\(?(?:星期|周)[一二三四五六日天]\)?)?[ ,T]*(?P<period>凌晨|早上|上午|中午|下午|晚上)? ?"
    r"(?P<hour>[0-9]{1,2})[:时点](?:(?P<minute>[0-9]{1,2})(?:[:分](?P<second>[0-9]{1,2})(?P<fraction>\.[0-9]+)?)?)?"
    r"(?: ?(?P<meridiem>[AaPp][Mm]))?(?: ?(?:UTC|GMT)?(?P<zone>[-+][0-9]{2}:?[0-9]{2}|Z|UTC|GMT))?"
)

_moment = re.compile(f"{DATE}(?:{TIME})?").search


def to_datetime(text: str | None) -> datetime | None:
    """The first date in the text with its time of day, in Beijing time unless it names a zone. None for no data.

    A date alone is its midnight, and a month alone is its first day.
    """
    words = plain(text)
    if words is None:
        return None
    try:
        moment = _read(words)
    except ValueError as error:
        raise ValueError(f"{text!r} is not a date: {error}") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=BEIJING)


def to_date(text: str | None) -> date | None:
    """The first date in the text, as it is written there. None for no data."""
    moment = to_datetime(text)
    return moment and moment.date()


def add_months(month: str, count: int) -> str:
    """The month so many after this one, both as YYYY-MM."""
    year, number = divmod(int(month[:4]) * 12 + int(month[5:7]) - 1 + count, 12)
    return f"{year:04}-{number + 1:02}"


def _read(words: str) -> datetime:
    # Python takes any character between date and time, and so would read "2024-05-23 10条评论" or a long id.
    if len(words) <= 10 or (words[10] in "T " and words[13:14] == ":"):
        with suppress(ValueError):
            return datetime.fromisoformat(words)
    found = _moment(words)
    if found is None:
        raise ValueError("expected a form such as 2024-05-23 or 2024年5月23日")
    day = date(int(found["year"]), int(found["month"]), int(found["day"] or 1))
    minute, second = int(found["minute"] or 0), int(found["second"] or 0)
    zone = "Z" if found["zone"] in ("UTC", "GMT") else found["zone"] or ""
    return datetime.fromisoformat(f"{day}T{_hour(found):02}:{minute:02}:{second:02}{found['fraction'] or ''}{zone}")


def _hour(found: re.Match[str]) -> int:
    hour, period = int(found["hour"] or 0), (found["period"] or found["meridiem"] or "").lower()
    if period in ("凌晨", "am"):
        return hour % 12
    if period in ("下午", "晚上", "pm") or (period == "中午" and hour < 10):
        return hour % 12 + 12
    return hour
