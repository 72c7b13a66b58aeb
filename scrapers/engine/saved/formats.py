"""The pages in a file that a person saved: HTML, JSON or JSONP, MHTML, or HAR."""

import base64
import email
import email.policy
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from pathlib import Path
from typing import Any

from w3lib.encoding import html_to_unicode

from scrapers.engine.addresses import shown
from scrapers.engine.files import read_text
from scrapers.engine.page import Page
from scrapers.errors import InputError
from scrapers.values.days import BEIJING

_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(\S+) -->|\n url: (http\S+) *\r?\n saved date")
_MHTML = re.compile(rb"(?:\xef\xbb\xbf)?(?:From|MIME-Version|Subject|Snapshot-Content-Location|Content-Type):", re.I)


@dataclass
class SavedPage:
    """A page, and its day if the file states one."""

    page: Page
    day: date | None = None
    damage: str | None = None
    """Why the page may hold less than the site sent."""


def pages_in(path: Path) -> list[SavedPage]:
    """Raises `InputError` for a file that cannot be read."""
    with path.open("rb") as file:
        is_mhtml = _MHTML.match(file.read(64))
    if is_mhtml:
        return list(_mhtml(path))
    text = read_text(path)
    address = _SAVED_FROM.search(text, 0, 2000)
    page = Page(address[1] or address[2] if address else "", text)
    match page.json:
        case {"log": {"entries": list(entries)}}:
            try:
                return list(map(_har_entry, entries))
            except (LookupError, TypeError, ValueError, AttributeError) as error:
                raise InputError(f"{path} is not a whole HAR file ({error!r}). Export it again.") from None
        case None:
            return [_markup(page)]
    return [SavedPage(page)]


def _markup(page: Page) -> SavedPage:
    if page.text.lstrip().startswith(("{", "[{")):
        return SavedPage(page, damage="its JSON is broken or cut short")
    # A browser shows a JSON reply in a page of its own, and saves that page.
    if (shell := page.html.first("body > pre:first-child")) and (reply := Page(page.url, shell.raw_text())).json:
        return SavedPage(reply)
    lower = page.text.lower()
    is_cut = "</head>" in lower and "<body" in lower and "</body>" not in lower and "</html>" not in lower
    return SavedPage(page, damage="the file is cut short" if is_cut else None)


def _mhtml(path: Path) -> Iterator[SavedPage]:
    archive = email.message_from_bytes(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), policy=email.policy.default)
    moment = getattr(archive["Date"], "datetime", None)
    for part in archive.walk():
        if part.get_content_type() == "text/html" and isinstance(content := part.get_payload(decode=True), bytes):
            page = Page(str(part["Content-Location"] or ""), html_to_unicode(part["Content-Type"], content)[1])
            yield SavedPage(page, moment and _day_of(moment), "the file is cut short" if archive.defects else None)


def _har_entry(entry: dict[str, Any]) -> SavedPage:
    content, status = entry["response"].get("content", {}), entry["response"]["status"]
    text = content.get("text") or ""
    if content.get("encoding") == "base64":
        is_text = not re.match("image|font|audio|video", content.get("mimeType", ""))
        text = html_to_unicode(content.get("mimeType"), base64.b64decode(text))[1] if is_text else ""
    started = entry.get("startedDateTime")
    page = Page(shown(entry["request"]["url"]), text.encode(errors="replace").decode(), status)
    damage = "the HAR lacks a reply's body; export it with content" if status == 200 and not text else None
    return SavedPage(page, started and _day_of(datetime.fromisoformat(started)), damage)


def _day_of(moment: datetime) -> date:
    return moment.astimezone(BEIJING).date() if moment.tzinfo else moment.date()
