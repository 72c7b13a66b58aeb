"""Files that hold several documents: MHTML and HAR."""

import base64
import email
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date, datetime
from email.utils import parsedate_to_datetime
from typing import Any
from urllib.parse import urljoin

from w3lib.encoding import html_to_unicode

from scrapers.engine.addresses import shown
from scrapers.engine.saved.capture import BrokenError, Capture, beijing_day
from scrapers.engine.saved.documents import document

_MHTML_START = re.compile(rb"(?:[\w-]+:.*\n(?:[ \t].*\n)*)*?content-type:\s*multipart/related", re.I)
_HAR_START = re.compile(r'\s*\{\s*"log"\s*:\s*\{')
_NO_DATA = re.compile(r"image/|audio/|video/|font|css|wasm")


def is_mhtml(head: bytes) -> bool:
    """Whether a file starts as "Webpage, Single File" does."""
    return _MHTML_START.match(head) is not None


def is_har(text: str) -> bool:
    """Whether a text starts as a browser's network log does."""
    return _HAR_START.match(text) is not None


def mhtml_captures(content: bytes) -> Iterator[Capture]:
    """The page, and then its frames."""
    message = email.message_from_bytes(content)
    if message.defects:
        raise BrokenError("it is cut off before the end of the archive")
    day = None
    with suppress(ValueError):
        day = beijing_day(parsedate_to_datetime(str(message["Date"])))
    for part in message.walk():
        if "html" in part.get_content_subtype() and isinstance(body := part.get_payload(decode=True), bytes):
            text = html_to_unicode(str(part["Content-Type"]), body)[1]
            yield replace(document(text, "".join(str(part["Content-Location"] or "").split())), day=day)


def har_captures(har: Any) -> Iterator[Capture]:
    """The answers that could be pages or data, in the order in which they were asked for."""
    redirects: dict[str, Capture] = {}
    try:
        for entry in har["log"]["entries"]:
            request, response = entry["request"], entry.get("response") or {}
            url, content = shown(request["url"]), response.get("content") or {}
            if request.get("method") in ("OPTIONS", "HEAD") or _NO_DATA.search(content.get("mimeType") or ""):
                continue
            status, sent = max(0, response.get("status") or 0), (request.get("postData") or {}).get("text") or ""
            capture = Capture(url, _body(content), _day(entry), status, url, sent)
            if before := redirects.pop(url, None):
                capture.asked, capture.sent = before.asked, before.sent
            if 300 <= status < 400 and (target := _location(response)):
                capture.url, capture.text = shown(urljoin(url, target)).partition("#")[0], ""
                redirects[capture.url] = capture
            else:
                yield capture
    except (ValueError, LookupError, TypeError, AttributeError):
        raise BrokenError("the HAR is cut off or damaged") from None
    yield from redirects.values()  # the log ends before their targets, whose address may yet show a block


def _body(content: dict[str, Any]) -> str:
    text: str = content.get("text") or ""
    if content.get("encoding") == "base64":
        return html_to_unicode(content.get("mimeType"), base64.b64decode(text))[1]
    return text.removeprefix("\ufeff")


def _day(entry: dict[str, Any]) -> date | None:
    started = entry.get("startedDateTime")
    return beijing_day(datetime.fromisoformat(started)) if started else None


def _location(response: dict[str, Any]) -> str | None:
    headers = (header["value"] for header in response.get("headers") or () if header["name"].lower() == "location")
    return response.get("redirectURL") or next(headers, None)
