"""A fetched page as plain data: the same for HTTP, either browser driver and a saved file."""

import json
import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urljoin

import msgspec

from scrapers.engine.markup import Node, parse_html
from scrapers.engine.request import Request

_JSONP_START = re.compile(r"\s*+(?:/\*\*/\s*+)?(?:typeof [^&]{1,200}&&\s*+)?[\w$.]++(?:\s*+&&\s*+[\w$.]++)?\s*+\(")
_PLAIN_PATH = re.compile(r"(?:/[\w%-]++)++(?:\.\w++|/)?")


@dataclass
class Page:
    """A document or a data reply."""

    url: str
    """The final address; empty for a saved file that does not name it."""
    text: str
    status: int | None = None
    """None for a saved file."""
    request: Request | None = None
    """What was asked for; None for a saved file."""
    replies: list["Page"] = field(default_factory=list)
    """The replies matching `Render.replies` that the page loaded in this step."""
    step: int = 0
    """0 for the page as it opened, then 1, 2, ... after each scroll or click."""
    headers: dict[str, str] = field(default_factory=dict)
    """Over plain HTTP, those that describe the content, by lower-case names."""

    def __reduce__(self) -> tuple[object, ...]:
        """Without what has been parsed from it."""
        return Page, (self.url, self.text, self.status, self.request, self.replies, self.step, self.headers)

    @cached_property
    def html(self) -> Node:
        """The document's root element."""
        return parse_html(self.text)

    @cached_property
    def json(self) -> Any:
        """The JSON or JSONP value of the body, or None if it is something else."""
        text = self.text
        if call := _JSONP_START.match(text):
            text = text[call.end() : text.rfind(")")]
        try:
            return msgspec.json.decode(text)
        except (ValueError, RecursionError):
            return _lenient_json(text)

    @property
    def title(self) -> str | None:
        """The document's title."""
        return self.html.text("head > title")

    @cached_property
    def _base(self) -> str:
        return urljoin(self.url, self.html.attr("href", "base[href]") or "")

    @cached_property
    def _origin(self) -> str:
        return urljoin(self._base, "/").removesuffix("/")

    def link(self, href: str | None) -> str | None:
        """An address on this page, made absolute."""
        if href and self._origin and _PLAIN_PATH.fullmatch(href):
            return self._origin + href  # the usual case, at a tenth of the cost
        return urljoin(self._base, href) if href else None


def _lenient_json(text: str) -> Any:
    """Sites put raw tabs and line breaks in strings, which the fast decoder rightly refuses."""
    try:
        # Written out and read again to replace half emoji, which no file or database accepts.
        return json.loads(json.dumps(json.loads(text, strict=False), ensure_ascii=False).encode(errors="replace"))
    except (ValueError, RecursionError):
        return None
