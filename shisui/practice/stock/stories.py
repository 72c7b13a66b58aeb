"""Writes invented market stories whose tone follows the mood of their day."""

import math
import tomllib
from datetime import date
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

# How far into the day's move the index is at each of the fixed reports.
_SHARE_OF_MOVE = {"open": 0.3, "noon": 0.65, "close": 1.0}


@cache
def phrases() -> dict[str, Any]:
    """The names and sentence patterns."""
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text(encoding="utf-8"))


def mood(day: date) -> float:
    """The market's mood in [-1, 1]: a swing of about two weeks, and each day's surprise."""
    return 0.55 * math.sin(day.toordinal() / 2.1) + Random(f"mood {day}").uniform(-0.45, 0.45)


def write(random: Random, kind: str, day: date) -> tuple[str, str]:
    """A headline and its summary."""
    words = phrases()
    feeling = mood(day) if kind in _SHARE_OF_MOVE else mood(day) + random.gauss(0, 0.55)
    tone = "up" if feeling > 0.15 else "down" if feeling < -0.15 else "flat"
    move = abs(mood(day)) * 2.2 * _SHARE_OF_MOVE.get(kind, 1) + 0.02
    sector, other = _sectors(random, words["sectors"])
    values = {
        "date": f"{day.month}月{day.day}日",
        "sector": sector,
        "other": other,
        "company": random.choice(words["brands"]) + words["sectors"][sector],
        "broker": random.choice(words["brokers"]),
        "topic": random.choice(words["topics"]),
        "move": f"{move:.2f}",
        "growth_move": f"{move * 1.4:.2f}",
        "turnover": round(8200 + 5200 * abs(mood(day))),
        "percent": random.randint(3, 9),
        "change": random.randint(12, 85),
        "amount": f"{random.uniform(2, 48):.1f}",
    }
    patterns = words[kind][tone]
    summary = random.choice(patterns["leads"]) + random.choice(words["outlook"][tone])
    return random.choice(patterns["titles"]).format_map(values), summary.format_map(values)


def _sectors(random: Random, sectors: dict[str, str]) -> tuple[str, str]:
    """Two different sectors. Those early in the list are in the news more often."""
    names = list(sectors)
    first = random.choices(names, weights=[1 / (rank + 3) for rank in range(len(names))])[0]
    return first, random.choice([name for name in names if name != first])
