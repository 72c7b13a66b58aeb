"""Keeps cities apart, since the pooled prices of two describe neither."""

import re
from collections.abc import Collection
from dataclasses import dataclass

import pandas as pd

from analysis.cases.study import Rows
from analysis.kinds.housing_rules import AREA, RENT, TOTAL, UNIT
from analysis.wording import Phrase
from scrapers.errors import InputError
from scrapers.values.cities import NAMES

_UNSTATED = ""
# Picking rows copies every column, so the rest are dropped first.
_SHARED = ["city", "rent_type", TOTAL, RENT, AREA]
_TRACKED = [*_SHARED, "listing_id", "day", "community", "title"]
_CHARTED = [*_SHARED, UNIT, "district", "area_name", "rooms", "halls", "floor_level", "decoration"]
_CHARTED += ["year_built", "total_floors", "followers"]
_HOST, _HOST_LETTERS = re.compile(r"https?://(?!www\.)([a-z]{2,})\.(?:lianjia|ke)\."), 28


@dataclass(frozen=True)
class Focus:
    """The listings of the one city that a study covers, and those of all cities for their comparison."""

    homes: pd.DataFrame
    history: pd.DataFrame
    everywhere: pd.DataFrame
    city: str
    notes: tuple[Phrase, ...]


def _name(city: str) -> str:
    word = city.strip().removesuffix("市")
    return NAMES.get(word.lower(), word)


def named(table: pd.DataFrame) -> pd.DataFrame:
    """The table with hz, 杭州 and 杭州市 as one city. A listing that states none has that of its address."""
    if "url" in table and table["city"].hasnans:
        starts = table["url"].str.slice(0, _HOST_LETTERS)
        codes = {start: found[1] for start in starts.dropna().unique() if (found := _HOST.match(start))}
        table = table.assign(city=table["city"].fillna(starts.map(codes).astype("str")))
    renamed = {city: _name(city) for city in table["city"].dropna().unique() if _name(city) != city}
    return table.assign(city=table["city"].replace(renamed)) if renamed else table


def chosen(city: str, present: Collection[str]) -> str:
    """The name of the reader's city, which must be among those present."""
    if not present:
        raise InputError(f"The table names no city, so {city!r} cannot be picked from it. Leave the city out.")
    if _name(city) not in present:
        raise InputError(f"The table has no rows for {city!r}. Choose one of its cities: {', '.join(sorted(present))}.")
    return _name(city)


def focus(rows: Rows) -> Focus:
    """On the reader's city, or else on the one with most listings."""
    listings, history = named(rows.latest).filter(_CHARTED), named(rows.history).filter(_TRACKED)
    cities = listings["city"].fillna(_UNSTATED)
    sizes = cities.value_counts().sort_index()
    stated = sizes.drop(_UNSTATED, errors="ignore")
    if rows.city and len(listings):
        city = chosen(rows.city, stated.index.tolist())
    else:
        city = str(sizes.idxmax()) if len(sizes) else _UNSTATED
    if len(sizes) < 2:
        notes = (Phrase("housing.note.city", {"city": city}),) if city else ()
        return Focus(listings, history, listings, city, notes)
    facts = {
        "city": city or Phrase("housing.label.unstated"),
        "count": sizes[city],
        "others": len(listings) - sizes[city],
    }
    note = Phrase("housing.note.one_city", facts)
    return Focus(listings[cities == city], history[history["city"].fillna(_UNSTATED) == city], listings, city, (note,))
