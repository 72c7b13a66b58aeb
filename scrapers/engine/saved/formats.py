"""Tells a file's format from its content, and opens it."""

from codecs import BOM_UTF8
from pathlib import Path

from scrapers.engine.page import Page
from scrapers.engine.saved.archives import har_captures, is_har, is_mhtml, mhtml_captures
from scrapers.engine.saved.capture import BrokenError, Capture
from scrapers.engine.saved.documents import damage, document, is_markup
from scrapers.engine.saved.finding import RECORDING_SUFFIX, may_hold_pages
from scrapers.errors import InputError
from scrapers.storage.text_files import read_text

MOST_MEGABYTES = 256
_HEAD = 16_000
_PAGE_SUFFIXES = (".html", ".htm", ".shtml", ".mhtml", ".mht", ".json", ".jsonp", ".har")


def captures_in(path: Path) -> list[Capture]:
    """The documents and replies in a file: none for a picture or a note."""
    name = path.name.lower()
    if name.endswith(RECORDING_SUFFIX) or not may_hold_pages(path):
        return []
    should_hold_pages = name.endswith(_PAGE_SUFFIXES)
    if path.stat().st_size > MOST_MEGABYTES << 20:
        if should_hold_pages:
            raise BrokenError(f"it is larger than the limit of {MOST_MEGABYTES} MB for one file")
        return []
    with path.open("rb") as file:
        if is_mhtml(head := file.read(_HEAD).removeprefix(BOM_UTF8)):
            return list(mhtml_captures(head + file.read()))
    try:
        text = read_text(path)
    except InputError:
        if should_hold_pages:
            raise BrokenError("it is cut off, or is not text in UTF-8, GBK or UTF-16") from None
        return []
    if is_har(text) or name.endswith(".har"):
        return list(har_captures(Page("", text).json))
    capture = document(text)
    page = capture.page()
    if (should_hold_pages or text.strip()) and (fault := damage(page)):
        raise BrokenError(fault)
    return [capture] if should_hold_pages or is_markup(text) or page.json is not None else []
