"""One saved document: where it came from, what a browser wrapped around it, and whether it is whole."""

import re

from scrapers.engine.addresses import shown
from scrapers.engine.page import Page
from scrapers.engine.saved.capture import Capture

_SAVED_FROM = re.compile(r"(?:<!-- saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(\S+)")
_HEAD = 4000
_JSON_START = re.compile(r"""\s*+(?:/\*\*/\s*+)?(?:[\w$.]++\s*+\(\s*+)?(?:\[\s*+)?\{\s*+\"""")
_DOCUMENT_END = re.compile(r"</(?:body|html)\s*>", re.I)
_MUST_CLOSE = re.compile(r"<(/?)(?:div|ul|ol|table|script|style|head|main|section|article|pre)(?=[\s>])", re.I)
_MOST_LOST_CHARACTERS = 50


def document(text: str, url: str = "") -> Capture:
    """A saved text as the site sent it, with its address if that is known."""
    page = Page("", text)
    if not is_markup(text):
        return Capture(shown(url), text)
    comment = _SAVED_FROM.search(text, endpos=_HEAD)
    inner = page if _is_cut(text) else _unwrapped(page)
    addresses = (url, comment and comment[1], inner.html.attr("href", "link[rel=canonical]"))
    plain = (address.removeprefix("view-source:") for address in addresses if address)
    return Capture(shown(next((one for one in plain if one.startswith(("http://", "https://"))), "")), inner.text)


def is_markup(text: str) -> bool:
    """Whether a text starts as HTML does."""
    return text[:_HEAD].lstrip().startswith("<")


def damage(page: Page) -> str | None:
    """Why a page's rows would be too few or wrong, if they would."""
    if not page.text.strip():
        return "it is empty"
    if page.json is None and _JSON_START.match(page.text):
        return "its JSON is cut off or damaged"
    if is_markup(page.text) and _is_cut(page.text):
        return "it is cut off before the end of the page"
    lost = page.text.count("\ufffd")
    if lost > _MOST_LOST_CHARACTERS and lost > len(re.findall("[\u4e00-\u9fff]", page.text)):
        return "its text was garbled when it was saved"
    return None


def _is_cut(html: str) -> bool:
    """HTML may leave out `</body>`, but then it has closed all that must be closed."""
    ends = [end.end() for end in _DOCUMENT_END.finditer(html)]
    rest = html[ends[-1] :] if ends else html
    slashes = _MUST_CLOSE.findall(rest)
    is_open = slashes.count("") > slashes.count("/") or rest.rfind("<") > rest.rfind(">")
    # A script may quote an end tag, and servers append stray markup after the real one.
    return is_open and len(rest) > len(html) // 10


def _unwrapped(page: Page) -> Page:
    """Browsers show source code and JSON inside a page of their own, and save that."""
    if lines := page.html.all("body > .line-gutter-backdrop ~ * td.line-content"):
        return Page("", "\n".join(line.raw_text("") for line in lines))
    if source := page.html.first("body#viewsource"):
        return Page("", source.raw_text())
    pre = page.html.first("body > pre")
    data = Page("", pre.raw_text() if pre else "")
    return data if isinstance(data.json, list | dict) and not page.title else page
