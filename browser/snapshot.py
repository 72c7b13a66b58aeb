"""The plain data that goes into and comes out of a tab."""

from dataclasses import dataclass, field

REDIRECTS = (301, 302, 303, 307, 308)


@dataclass(frozen=True)
class Wanted:
    """The content to wait for. A selector is CSS, through open shadow roots, or XPath if it starts with / or ./"""

    items: str = "body"
    frame: str | None = None
    """Selector of the frame that holds the items, and whatever is scrolled, clicked or filled."""
    replies: str | None = None
    """Regular expression for the addresses of the replies to return."""
    fields: tuple[str, ...] = ()
    """Form fields to wait for at first, in place of the items."""


@dataclass
class Reply:
    """A reply that the browser received."""

    url: str
    status: int
    body: bytes
    headers: dict[str, str] = field(default_factory=dict)
    """With lower-case names."""
    method: str = "GET"
    request_body: str | None = None
    request_headers: dict[str, str] = field(default_factory=dict, repr=False)


@dataclass
class Snapshot:
    """A settled page."""

    url: str
    status: int | None
    html: str
    """With open shadow roots written in place. After a scroll or click, items already returned are left out."""
    replies: list[Reply] = field(default_factory=list)
    """The wanted replies since the last snapshot, in UTF-8."""
    items: int = 0
    """How many elements the item selector matches."""
    end: str | None = None
    """Why a scroll or click brought nothing more."""
    link: str | None = None
    """Where a clicked link leads. The tab has not gone there."""
    drew: bool = False
    """The page did something that needs layout or images."""
    moved: bool = False
    """The scroll got further down."""


class Watcher:
    """Is asked before the tab goes on. Whatever it raises stops the page and reaches the tab's caller."""

    async def request(self, url: str) -> None:
        """The tab is about to ask for a document: the page itself, a redirect, or a script's navigation."""

    def document(self, reply: Reply) -> None:
        """A document has arrived, and none of its scripts has run."""

    def diverted(self, url: str) -> None:
        """A request inside the page was redirected, and then failed."""

    async def retry(self, url: str, status: int | None, retry_after: str | None, attempt: int) -> bool:
        """A request inside the page failed, unseen by the page. Wait, and say whether to send it again."""
        return attempt <= 3
