"""What a scraper asks for. Requests are plain data, so the store can hold them between commands."""

from typing import Any

import msgspec


class Render(msgspec.Struct, frozen=True, omit_defaults=True):
    """What a browser waits for on a page, and what it does there."""

    items: str
    """Selector of the wanted content."""
    replies: str | None = None
    """Regular expression for the addresses of the JSON replies to keep in `Page.replies`."""
    scroll: bool | str = False
    """Scroll to the end: true, or the selector of the box that scrolls. `parse` sees each step as a page."""
    next: str | None = None
    """Selector of a link or button to click until it is absent, hidden or disabled."""
    frame: str | None = None
    """Selector of the frame that holds all of the above."""
    form: dict[str, str] = {}
    """Values to submit first, by each field's label, name or placeholder."""
    submit: str | None = None
    """Selector of the form's button, where it is not the obvious one."""
    only_if_scripted: bool = False
    """Ask over plain HTTP first, and use no browser if the page has no script."""
    submitted: bool = False
    """The page is a later one of the form's results."""


class Request(msgspec.Struct, frozen=True, omit_defaults=True):
    """One page to fetch."""

    url: str
    render: Render | None = None
    """Set for a page that scripts may draw. Without it the page is static and needs no browser."""
    method: str = "GET"
    body: str | None = None
    headers: dict[str, str] = {}
    context: dict[str, Any] = {}
    """JSON values that `parse` gets back as `page.request.context`."""
    priority: float = 0
    """Higher goes first; equals go in the order of their arrival."""
    may_be_absent: bool = False
    """The page may lie past the end of its list, so "not found" ends the list and is no failure."""
    detail: bool = False
    """The page completes the row that was yielded just before it, so `--limit` fetches it if it kept that row."""
    is_followed: bool = False
    """A link that a crawler found. That it is closed, absent or out of bounds is no failure of the run."""
