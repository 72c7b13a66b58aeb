"""What steers a run beyond its pure `parse`. A list needs none of this; the link crawler overrides it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from scrapers.engine.page import Page
from scrapers.engine.request import Request
from scrapers.storage.frontier import Entry

if TYPE_CHECKING:
    from scrapers.engine.harvest import Harvest


class Guide:
    """Sees the store. It is called on the engine's thread, inside each page's transaction where it writes."""

    favours_large_hosts = False

    def seeds(self) -> Iterable[Request]:
        """Further first requests for a new run."""
        return ()

    def from_sitemaps(self, request: Request, sitemaps: list[str]) -> Iterable[Request]:
        """Requests for the sitemaps that the robots.txt of a request's host names."""
        return ()

    def prepare(self, request: Request) -> Request | Page:
        """The request as it is to be sent, or the page that stands in for its reply."""
        return request

    def review(self, harvest: "Harvest") -> None:
        """Amend a harvest before it is stored."""

    def stored(self, page: int, links: list[Entry]) -> None:
        """A page has been stored, and its requests queued."""

    def notes(self) -> list[str]:
        """Lines for the summary."""
        return []
