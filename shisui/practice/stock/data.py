"""Invented articles. Each calendar day has its own seed, so an article is the same whenever it is read."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from datetime import date, datetime, time, timedelta
from functools import lru_cache
from random import Random
from typing import Any

from scrapers.stock.columns import COLUMNS
from scrapers.values.days import BEIJING
from shisui.practice.stock.stories import phrases, write

ARTICLE_HOST = "finance.eastmoney.com"
DAYS_LISTED = 21

_DEFAULT_COLUMN = COLUMNS[0].id
_CUT_AT = 60
# Kinds of story with the hours in which they appear: fixed reports, then the mix by column.
_REPORTS = {"open": (9.5, 9.8), "noon": (11.55, 12.0), "close": (15.05, 15.6)}
_HOURS = {"sector": (9.8, 15.0), "company": (16.0, 23.0), "view": (6.5, 22.0), "economy": (7.0, 21.0)}
_MIX = {374: ("sector", "sector", "company", "view", "view"), 407: ("sector", "view"), 371: ("economy",)}
_STORIES_A_WEEKDAY = {374: (6, 11), 407: (2, 4), 371: (2, 5)}


@dataclass(frozen=True)
class Article:
    """One entry of a column."""

    article_id: str
    title: str
    summary: str | None
    source: str | None
    published_at: datetime

    @property
    def path(self) -> str:
        """The article's address on its host."""
        return f"/a/{self.article_id}.html"

    @property
    def paragraphs(self) -> list[str]:
        """The text of the article's page."""
        random = Random(f"body {self.article_id}")
        more = [write(random, "view", self.published_at.date())[1] for _ in range(random.randint(1, 3))]
        return [self.summary or self.title, *more]


def expected_rows(day: date, column: int = _DEFAULT_COLUMN, *, bodies: bool = False) -> list[dict[str, Any]]:
    """What `stock commentary` should give on that day, newest first."""
    return [
        asdict(article)
        | {"url": f"https://{ARTICLE_HOST}{article.path}", "column_id": str(column)}
        | {"body": "\n".join(article.paragraphs) if bodies else None}
        for article in articles(day, column)
    ]


def articles(day: date, column: int = _DEFAULT_COLUMN) -> list[Article]:
    """A column's last three weeks, newest first. An unknown column is empty."""
    if column not in _MIX:
        return []
    return [article for age in range(DAYS_LISTED) for article in _published(day - timedelta(age), column)]


def find_article(article_id: str, today: date) -> Article | None:
    """Any article published so far, also one that has left its list."""
    try:
        written = date.fromisoformat(article_id[:8])
        days = [day for day in (written, written + timedelta(1)) if date(2000, 1, 1) <= day <= today]
    except (ValueError, OverflowError):
        return None
    candidates = (article for day in days for column in _MIX for article in _published(day, column))
    return next((article for article in candidates if article.article_id == article_id), None)


@lru_cache(maxsize=256)
def _published(day: date, column: int) -> tuple[Article, ...]:
    random = Random(f"stock {column} {day}")
    serials = iter(random.sample(range(10**6), 100))
    found: dict[str, Article] = {}
    for kind, hour in _schedule(random, day, column):
        title, summary = write(random, kind, day)
        moment = datetime.combine(day, time(), BEIJING) + timedelta(seconds=int(hour * 3600))
        written = (moment - timedelta(hours=1)).date()  # so the id of a night story names the day before
        article_id = f"{written:%Y%m%d}{column}{day.weekday()}{next(serials):06}"
        source = None if random.random() < 0.03 else random.choice(phrases()["publishers"])
        found.setdefault(title, Article(article_id, title, _roughen(random, title, summary), source, moment))
    copies = [
        _syndicate(random, article, next(serials))
        for article in found.values()
        if article.published_at.hour < 22 and random.random() < 0.05
    ]
    return tuple(sorted([*found.values(), *copies], key=lambda article: article.published_at, reverse=True))


def _schedule(random: Random, day: date, column: int) -> Iterator[tuple[str, float]]:
    """The kind and hour of each story. Markets close at weekends, and only opinion appears."""
    mix = _MIX[column]
    if day.weekday() >= 5:
        yield from ((mix[-1], random.uniform(8, 22)) for _ in range(random.randint(2, 4)))
        return
    if "sector" in mix:
        yield from ((kind, random.uniform(*hours)) for kind, hours in _REPORTS.items())
    for kind in random.choices(mix, k=random.randint(*_STORIES_A_WEEKDAY[column])):
        yield kind, random.uniform(*_HOURS[kind])
    if random.random() < 0.25:
        yield mix[-1], random.uniform(0, 1)


def _roughen(random: Random, title: str, summary: str) -> str | None:
    """A summary as feeds deliver them: missing, the title again, cut short, led by the title, or whole."""
    led = f"【{title}】{summary}"
    cut = led[:_CUT_AT].rstrip() + "..." if len(led) > _CUT_AT else led
    return random.choices([None, title, cut, led, summary], weights=[4, 4, 8, 34, 50])[0]


def _syndicate(random: Random, article: Article, serial: int) -> Article:
    """The same story a little later, from another publisher and under a new id."""
    return replace(
        article,
        article_id=f"{article.article_id[:12]}{serial:06}",
        source=random.choice([name for name in phrases()["publishers"] if name != article.source]),
        published_at=article.published_at + timedelta(seconds=random.randint(180, 5400)),
    )
