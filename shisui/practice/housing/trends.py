"""An invented 70-city index. A month's figures are the same whenever they are asked for."""

import math
from datetime import date
from functools import cache
from random import Random
from typing import Any

from scrapers.housing.index import DEFAULT_MONTHS
from scrapers.values.cities import SEVENTY
from scrapers.values.dates import add_months

MONTHS = 30

_RELEASE_DAY = 15
_CYCLE_MONTHS = 44
_FIRST_TIER = ("北京", "上海", "广州", "深圳")


def months(day: date) -> list[str]:
    """The months that have been released by this day, newest first."""
    lag = 1 if day.day >= _RELEASE_DAY else 2
    return [add_months(f"{day:%Y-%m}", -lag - back) for back in range(MONTHS)]


def expected_rows(day: date, count: int = DEFAULT_MONTHS) -> list[dict[str, Any]]:
    """What `housing index` must read for the newest months."""
    return [row for month in months(day)[:count] for row in release(month)]


@cache
def release(month: str) -> list[dict[str, Any]]:
    """A month's rows. Each yearly figure is the product of twelve monthly ones."""
    number = int(month[:4]) * 12 + int(month[5:])
    rows = []
    for city in SEVENTY:
        row: dict[str, Any] = {"city": city, "month": month}
        for market in ("new", "resale"):
            changes = [_change(city, market, number - back) for back in range(12)]
            row |= {f"{market}_mom": round(100 * changes[0], 1), f"{market}_yoy": round(100 * math.prod(changes), 1)}
        rows.append(row)
    return rows


@cache
def _change(city: str, market: str, month_number: int) -> float:
    """Cities share one slow cycle. Large ones hold up better, and resale prices swing further."""
    character = Random(f"index {city}")
    drift = 0.12 if city in _FIRST_TIER else -0.05 if city in SEVENTY[:35] else -0.2
    cycle = 0.35 * math.sin(math.tau * (month_number + character.uniform(-3, 3)) / _CYCLE_MONTHS)
    trend = drift + character.gauss(0, 0.1) + (cycle if market == "new" else 1.3 * cycle - 0.15)
    return 1 + (trend + Random(f"{city} {market} {month_number}").gauss(0, 0.15)) / 100
