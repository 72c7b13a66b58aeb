"""Invents a film's short comments."""

from datetime import date, datetime, timedelta
from random import Random
from typing import Any

from scrapers.values.days import BEIJING
from shisui.practice.douban import subjects, words

CAP = 220
_WRITTEN_FROM = datetime(2025, 1, 1, tzinfo=BEIJING)


def comment_total(subject_id: str) -> int:
    """How many comments the site says that a film has."""
    return {subjects.UNRATED: 0, subjects.SERIES: 47}.get(subject_id, 3000 + int(subject_id) % 5000)


def comment_rows(day: date, subject_id: str = subjects.EXAMPLE) -> list[dict[str, Any]]:
    """What `douban comments` should give: the most useful first, so their times are in no order."""
    random = Random(f"comments {subject_id}")
    rows = []
    for place in range(min(comment_total(subject_id), CAP)):
        stars = random.choices([1, 2, 3, 4, 5], [1, 2, 5, 9, 8])[0]
        verdict = random.choice(words.PRAISE if stars > 3 else words.RESERVATIONS)
        time = _WRITTEN_FROM + timedelta(seconds=random.randrange(365 * 86_400))
        rows.append(
            {
                "comment_id": f"{subject_id}{place:04}",
                "subject_id": subject_id,
                "stars": None if place % 13 == 7 else stars,
                "useful_votes": (9000 + max((day - _WRITTEN_FROM.date()).days, 0)) // (place + 1),
                "time": f"{time:%Y-%m-%d %H:%M:%S}",
                "text": f"{random.choice(words.ASPECTS)}{verdict}",
            }
        )
    return rows
