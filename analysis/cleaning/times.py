"""Readers for columns of dates and times."""

import re
from contextlib import suppress
from datetime import datetime

import pandas as pd

from analysis.cleaning import columns
from scrapers.errors import InputError
from scrapers.values.dates import to_datetime
from scrapers.values.days import BEIJING

YEAR_LAST = r"([0-9]{1,2})[-/.]([0-9]{1,2})[-/.]([0-9]{4})\b"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = r"(?P<day>[0-9]{1,2})(?:st|nd|rd|th)?"
_IN_ENGLISH = [
    re.compile(rf"(?i)(?:[a-z]+,? )?{order},?[- ](?P<year>[0-9]{{4}})")
    for order in (f"{_DAY}[- ]{_MONTH}", f"{_MONTH} {_DAY}")
]
_EXCEL_EPOCH = pd.Timestamp("1899-12-30", tz=BEIJING)


class AmbiguousDatesError(InputError):
    """Nothing in a column tells 1 February from 2 January."""


def moment(values: pd.Series) -> pd.Series:
    """Times in Beijing, which is also where a time without a zone is taken to be."""
    if not pd.api.types.is_datetime64_any_dtype(values):
        codes, distinct = pd.factorize(columns.identifier(values))
        found = pd.Series(list(map(_read, _year_first(list(distinct), values.name))), dtype=object)
        read = pd.to_datetime(found, errors="coerce", utc=True).dt.as_unit("us")
        values = pd.Series(read.array.take(codes, allow_fill=True), index=values.index)
    times = pd.DatetimeIndex(values)
    return pd.Series(times.tz_convert(BEIJING) if times.tz else times.tz_localize(BEIJING), index=values.index)


def day(values: pd.Series) -> pd.Series:
    """Calendar days in Beijing."""
    return pd.Series(pd.DatetimeIndex(moment(values)).tz_localize(None).normalize(), index=values.index)


def month(values: pd.Series) -> pd.Series:
    """Months as text: 2026-06."""
    return pd.Series(day(values).dt.strftime("%Y-%m"), dtype="str")


def has_time_of_day(values: pd.Series) -> bool:
    """Whether `day` would leave something out."""
    times = moment(values).dropna()
    return bool((times != times.dt.normalize()).any())


def _year_first(texts: list[str], column: object) -> list[str]:
    """13/02/2024 shows the order of its whole column."""
    year_last = re.compile(f"^{YEAR_LAST}")
    found = [match for match in map(year_last.match, texts) if match and int(match[1]) != int(match[2])]
    day_first, month_first = (any(int(match[at]) > 12 for match in found) for at in (1, 2))
    if found and day_first == month_first:
        raise AmbiguousDatesError(
            f"In column {column}, {found[0][0]} could have its day or its month first. "
            f'Write the dates as 2024-02-01, or leave them as they are with --column "{column}=keep".'
        )
    return [year_last.sub(r"\3-\2-\1" if day_first else r"\3-\1-\2", one) for one in texts]


def _read(text: str) -> datetime | None:
    if re.fullmatch(r"[2-6][0-9]{4}(\.[0-9]+)?", text):  # a spreadsheet's count of days
        return (_EXCEL_EPOCH + pd.Timedelta(days=float(text))).round("s")
    if re.fullmatch(r"1[0-9]{9}([0-9]{3})?", text):  # Unix time, in seconds or milliseconds
        return datetime.fromtimestamp(int(text[:10]), BEIJING)
    for pattern in _IN_ENGLISH:
        if found := pattern.match(text):
            text = f"{found['year']}-{_MONTHS.index(found['month'].lower()) + 1}-{found['day']}{text[found.end() :]}"
    with suppress(ValueError):
        return to_datetime(text)
    return None
