"""A kind of page, and what the ladder has learned about it."""

import asyncio
from dataclasses import dataclass, field

from scrapers.engine.addresses import host_of, parse_url
from scrapers.engine.harvest import Harvest
from scrapers.engine.request import Request
from scrapers.engine.traits import Traits, traits_of

_FIRST_CHECK, _LONGEST_UNCHECKED = 50, 1000


@dataclass
class PageKind:
    """What is known about one kind of page."""

    way: str | None = None
    """The way in use, or None while that is undecided."""
    disproven: set[str] = field(default_factory=set)
    deciding: asyncio.Lock = field(default_factory=asyncio.Lock)
    pages: int = 0
    trials: int = 0
    surprises: int = 0
    last_check: int = 0
    traits: Traits = field(default_factory=set)
    fewest_rows: int = 0
    proven_rows: object = None

    def widen(self, cheap: Harvest) -> None:
        """Take in a page on which the cheap way was right."""
        self.traits |= traits_of(cheap)
        self.fewest_rows = min(self.fewest_rows or len(cheap.rows), len(cheap.rows))
        self.proven_rows = cheap.rows

    def is_due(self, waiting: int) -> bool:
        """Whether this page is to be a check: the middle one of those known, and then ever fewer."""
        gap = min(_LONGEST_UNCHECKED, max(_FIRST_CHECK, 4 * self.last_check, waiting))
        if self.pages - self.last_check <= gap:
            return False
        self.last_check = self.pages
        return True

    def is_familiar(self, cheap: Harvest) -> bool:
        """Whether a page is like the proven ones, without being one of them over again."""
        has_rows = len(cheap.rows) >= self.fewest_rows and cheap.rows != self.proven_rows and not cheap.set_aside
        return has_rows and traits_of(cheap) <= self.traits


def kind_of(request: Request) -> str:
    """Pages are of one kind if they share a host, a top folder and an item selector."""
    url = parse_url(request.url)
    folder = url.raw_path.rpartition("/")[0].split("/")[:2]
    return repr(
        (host_of(url), [part for part in folder if not part.isdecimal()], request.render and request.render.items)
    )
