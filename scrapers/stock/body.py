"""The text of an article page, as a reader sees it."""

import re

from selectolax.lexbor import LexborNode

from scrapers.engine import Page
from scrapers.errors import LayoutError
from scrapers.values.text import tidy

BODY = "#ContentBody"

_BLOCKS = {"p", "div", "br", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote", "center", "section"}
_NOT_TEXT = {"script", "style", "noscript", "iframe", "ins"}
_ADVERT = re.compile(r"(?:^|[ _-])(?:ad[sv]?|advert[a-z]*)[0-9]*(?:$|[ _-])", re.I)
_HIDDEN = re.compile(
    r"display:none|visibility:hidden|(?:^|;)(?:opacity:0|font-size:0(?:px)?|height:[01](?:px)?)(?:$|[;!])", re.I
)


def body_of(page: Page) -> str | None:
    """A line for each paragraph, without adverts and hidden text. None for an article of pictures only."""
    if (body := page.html.first(BODY)) is None:
        raise LayoutError(f"the article has no body ({BODY})")
    lines: list[list[str]] = [[]]
    waiting: list[LexborNode | None] = [body.raw]
    while waiting:
        if (node := waiting.pop()) is None:  # the edge of a block
            lines.append([])
        elif node.is_text_node:
            lines[-1].append(node.text())
        elif node.is_element_node and _is_content(node):
            children = list(node.iter(include_text=True))[::-1]
            waiting += [None, *children, None] if node.tag in _BLOCKS else children
            if node.tag in ("td", "th"):
                lines[-1].append(" ")
    return "\n".join(text for line in lines if (text := tidy("".join(line)))) or None


def _is_content(node: LexborNode) -> bool:
    attributes = node.attributes
    is_hidden = "hidden" in attributes or _HIDDEN.search("".join((attributes.get("style") or "").split()))
    is_advert = any(_ADVERT.search(attributes.get(name) or "") for name in ("class", "id"))
    return not (node.tag in _NOT_TEXT or is_hidden or is_advert)
