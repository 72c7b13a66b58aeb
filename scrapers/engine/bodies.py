"""From a reply's bytes to text that is safe to parse."""

import re
import zlib
from functools import cached_property
from typing import Self

from w3lib.encoding import html_to_unicode

from scrapers.engine.origins import Origins
from scrapers.engine.page import Page
from scrapers.engine.retries import PermanentError

MOST_BYTES = 64 << 20
MOST_NESTING = 5000
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)", re.I)
_NEEDS_NO_END = frozenset(
    "area base br col dd dt embed hr img input li link meta option p param path source tbody td th tr track wbr".split()  # noqa: SIM905
)
_BINARY = re.compile(r"(image|audio|video|font)/|application/(pdf|zip|msword|vnd\.(ms-|openxml))")


class Undecoded(Page):
    """A page whose bytes become text where that is first read, which may be in the parser's process."""

    _body: bytes
    _origins: Origins

    @classmethod
    def of(cls, page: Page, body: bytes, origins: Origins) -> Self:
        """A page with another body."""
        undecoded = cls(page.url, "", page.status, page.request, headers=page.headers)
        del undecoded.text
        undecoded._body, undecoded._origins = body, origins
        return undecoded

    @cached_property
    def text(self) -> str:  # type: ignore[override]
        """Raises `PermanentError` for a body that is past a limit."""
        return self._origins.inward(text_of(self._body, self.headers.get("content-type")))

    def __reduce__(self) -> tuple[object, ...]:
        if "text" in vars(self):
            return super().__reduce__()
        return self.of, (Page(self.url, "", self.status, self.request, headers=self.headers), self._body, self._origins)


def text_of(body: bytes, content_type: str | None) -> str:
    """A body's text; none for a picture or a document. A gzip file, such as a sitemap, is unpacked."""
    if content_type and _BINARY.match(content_type):
        return ""
    if body.startswith(b"\x1f\x8b"):
        try:
            body = zlib.decompressobj(wbits=31).decompress(body, MOST_BYTES + 1)
        except zlib.error as error:
            raise PermanentError(f"the gzip file is damaged ({error})") from None
    if len(body) > MOST_BYTES:
        raise PermanentError(f"the reply is larger than {MOST_BYTES >> 20} MB")
    text = html_to_unicode(content_type, body)[1]
    if len(text) > 3 * MOST_NESTING and text.count("<") > MOST_NESTING and "html" in (content_type or "html"):
        _check_nesting(text)
    return text


def _check_nesting(html: str) -> None:
    """Parsing takes the square of the depth."""
    depth = 0
    for tag in _TAG.finditer(html):
        if tag[2].lower() not in _NEEDS_NO_END:
            depth = max(0, depth - 1) if tag[1] else depth + 1
            if depth > MOST_NESTING:
                raise PermanentError(f"the page nests elements more than {MOST_NESTING:,} deep")
