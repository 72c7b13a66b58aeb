"""From a reply's bytes to text that is safe to parse."""

import re
import zlib

from w3lib.encoding import html_to_unicode

from scrapers.engine.retries import PermanentError
from scrapers.engine.transport import MOST_BYTES, Response

MOST_NESTING = 5000
_TAG = re.compile(r"<(/?)([a-z][a-z0-9-]*+)", re.I)
_NEEDS_NO_END = frozenset(
    "area base br col dd dt embed hr img input li link meta option p param path source tbody td th tr track wbr".split()  # noqa: SIM905
)
_BINARY = re.compile(r"(image|audio|video|font)/|application/(pdf|zip|msword|vnd\.(ms-|openxml))")


def text_of(response: Response) -> str:
    """A body's text; none for a picture or a document. A gzip file, such as a sitemap, is unpacked."""
    body, content_type = response.body, response.headers.get("content-type")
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
