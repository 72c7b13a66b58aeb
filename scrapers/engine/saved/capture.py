"""What a saved file holds, whatever its format."""

from dataclasses import dataclass
from datetime import date, datetime

from scrapers.engine.page import Page
from scrapers.values.days import BEIJING


class BrokenError(Exception):
    """The file was meant to hold pages, but is cut off or damaged."""


@dataclass
class Capture:
    """One document or reply, with what its file says about it."""

    url: str
    text: str
    day: date | None = None
    status: int = 200
    """0 for a request that got no answer."""
    asked: str = ""
    """In a HAR, the address that was asked for before any redirect."""
    sent: str = ""
    """In a HAR, the request's body."""

    def page(self) -> Page:
        """A new page each time, so that no parsed tree outlives its use."""
        return Page(self.url, self.text)


def beijing_day(moment: datetime) -> date:
    """The day of a capture. A time without a zone is taken as Beijing's."""
    return (moment.astimezone(BEIJING) if moment.tzinfo else moment).date()
