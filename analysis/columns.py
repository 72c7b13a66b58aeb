"""Column types. Each reader gives its dtype, with a gap wherever it cannot read a value."""

from collections.abc import Callable
from contextlib import suppress

import numpy as np
import pandas as pd

from scrapers.values.dates import to_datetime
from scrapers.values.days import BEIJING
from scrapers.values.numbers import DIGITS, to_float

Reader = Callable[[pd.Series], pd.Series]

_TRUTH = {"true": True, "1": True, "1.0": True, "false": False, "0": False, "0.0": False}


def text(values: pd.Series) -> pd.Series:
    """Text without padding; blank is missing."""
    stripped = values.astype("str").str.strip()
    return stripped.mask(stripped == "")


def identifier(values: pd.Series) -> pd.Series:
    """Text, also where a gap has made pandas turn the ids into floats."""
    return text(values).str.removesuffix(".0")


def number(values: pd.Series) -> pd.Series:
    """Finite numbers, also from text such as 1,234人 or 1.2万."""
    if not pd.api.types.is_numeric_dtype(values):
        written = text(values)
        bare = pd.to_numeric(written, errors="coerce").astype("float64")
        # A range such as 220-260㎡ is not one value.
        worded = written[bare.isna() & (written.str.count(DIGITS) == 1)]
        values = bare.fillna(_each(worded, to_float).astype("float64"))
    floats = values.astype("float64")
    return floats.where(np.isfinite(floats)).astype("Float64")


def wan(values: pd.Series) -> pd.Series:
    """Prices in 万 (10,000 yuan), which is what a number without a unit is taken to be."""
    numbers = number(values)
    if pd.api.types.is_numeric_dtype(values):
        return numbers
    return numbers.mask(text(values).str.contains("[万亿元]"), numbers / 10_000)


def integer(values: pd.Series) -> pd.Series:
    """Whole numbers. A fraction is unreadable rather than rounded."""
    numbers = number(values)
    return numbers.where((numbers == numbers.round()) & (numbers.abs() <= 2**53)).astype("Int64")


def truth(values: pd.Series) -> pd.Series:
    """True or false, as pandas, spreadsheets and databases write them."""
    return text(values).str.lower().map(_TRUTH).astype("boolean")


def moment(values: pd.Series) -> pd.Series:
    """Times in Beijing, which is also where a time without a zone is taken to be."""
    if not pd.api.types.is_datetime64_any_dtype(values):
        values = pd.to_datetime(_each(text(values), to_datetime), errors="coerce", utc=True).dt.as_unit("us")
    times = pd.DatetimeIndex(values)
    return pd.Series(times.tz_convert(BEIJING) if times.tz else times.tz_localize(BEIJING), index=values.index)


def day(values: pd.Series) -> pd.Series:
    """Calendar days in Beijing."""
    return pd.Series(pd.DatetimeIndex(moment(values)).tz_localize(None).normalize(), index=values.index)


def names(values: pd.Series) -> pd.Series:
    """Lists of names. Text is split at slashes, as Douban prints it."""
    return pd.Series([_names(value) for value in values], index=values.index, dtype=object)


def _each(texts: pd.Series, read: Callable[[str], object]) -> pd.Series:
    """Read each distinct text once."""
    readings = {}
    for written in texts.dropna().unique():
        with suppress(ValueError):
            readings[written] = read(written)
    return texts.map(readings)


def _names(value: object) -> list[str] | None:
    if isinstance(value, str) and value.strip():
        value = value.split("/")
    if not isinstance(value, list | tuple | np.ndarray):
        return None
    return [name.strip() for name in value if isinstance(name, str) and name.strip()]
