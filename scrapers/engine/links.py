"""Next links, as far as they can be followed without a browser."""

import re

import msgspec

from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Request

_DISABLED_CLASS = re.compile(r"(^|[\s_-])(disabled?|unclick)(\s|$)", re.I)
_HIDDEN_STYLE = re.compile(r"display:\s*none|visibility:\s*hidden", re.I)


class ButtonError(Exception):
    """The next control works by script."""


def following(request: Request, link: str) -> Request:
    """The request for the page that a next link leads to. The form has been submitted already."""
    render = request.render and msgspec.structs.replace(request.render, submitted=bool(request.render.form))
    return msgspec.structs.replace(request, url=link, render=render)


def next_link(page: Page, selector: str) -> str | None:
    """Where the next control leads; None if it is absent, hidden or disabled."""
    control = next((control for control in page.html.all(selector) if _is_usable(control)), None)
    if control is None:
        return None
    href = control.attr("href") or control.attr("href", "./ancestor::a") or control.attr("href", "a") or "#"
    link = page.link(href)
    if href.startswith(("#", "javascript:")) or link == page.url:
        raise ButtonError
    return link


def is_button(page: Page, selector: str) -> bool:
    """Whether the next control has no address of its own."""
    try:
        next_link(page, selector)
    except ButtonError:
        return True
    return False


def _is_usable(control: Node) -> bool:
    parent = control.raw.parent
    wrappers = [parent] if parent and sum(child.is_element_node for child in parent.iter()) == 1 else []
    return not any(
        "disabled" in marks
        or "hidden" in marks
        or marks.get("aria-disabled") == "true"
        or _DISABLED_CLASS.search(marks.get("class") or "")
        or _HIDDEN_STYLE.search(marks.get("style") or "")
        for marks in (element.attributes for element in (control.raw, *wrappers))
    )
