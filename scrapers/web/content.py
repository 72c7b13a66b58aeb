"""What a page says, and where it leads."""

import html
import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from scrapers.engine import Node, Page
from scrapers.engine.markup import parse_html

_SURROUNDINGS = "script, style, noscript, template, nav, aside, footer, body > header, [role=navigation], [hidden]"
_MENU = re.compile(r"(^|[\s_-])(nav|menu|footer|sidebar|breadcrumbs?)($|[\s_-])", re.I)
_BLOCKS = "p, div, li, td, th, br, h1, h2, h3, h4, h5, h6, dd, dt, section, blockquote, pre"
_HIDING_STYLE = re.compile(
    r"display:\s*none|visibility:\s*hidden|(?<![\w-])(opacity:\s*0\s*(;|!|$)|(left|top):\s*-\d{4})",
    re.I,
)
# A container with no size of its own often shows its content all the same.
_NO_SIZE = re.compile(r"(?<![\w-])(font-size|width|height):\s*0(px)?\s*(;|!|$)", re.I)
_RULE = re.compile(r"([^{}]++)\{([^{}]*+)\}")
_SIMPLE_SELECTOR = re.compile(r"[a-z]*[.#][a-z_][\w-]*", re.I | re.ASCII)
_MEDIA_BLOCK = re.compile(r"@media[^{]*+\{(?:[^{}]*+\{[^{}]*+\})*+[^{}]*+\}")
_LOCATION = re.compile(r"<loc>\s*+(?:<!\[CDATA\[)?([^<\]]++)")
_SITEMAP = re.compile(r"<(urlset|sitemapindex)\b")


def sitemap_addresses(page: Page) -> tuple[bool, list[str]] | None:
    """For a sitemap: whether it is an index of further ones, and its addresses."""
    kind = _SITEMAP.search(page.text, 0, 2000)
    if kind is None:
        return None
    return kind[1] == "sitemapindex", [html.unescape(found.strip()) for found in _LOCATION.findall(page.text)]


def links(page: Page) -> Iterator[tuple[str, str, bool]]:
    """Each link that a person could see: its address, its text, and whether it may be followed."""
    directives = " ".join(meta.attr("content") or "" for meta in page.html.all("meta[name=robots i]"))
    may_follow = not re.search(r"nofollow|\bnone\b", f"{directives} {page.headers.get('x-robots-tag', '')}", re.I)
    hidden = _hidden_elements(page.html)
    for link in page.html.all("a[href], area[href], iframe[src], frame[src]"):
        if (hidden and _is_within(link.raw, hidden)) or _NO_SIZE.search(link.attr("style") or ""):
            continue
        try:
            address = page.link(link.attr("href") or link.attr("src"))
        except ValueError:
            continue
        if address and address.lower().startswith(("http://", "https://")):
            is_allowed = may_follow and "nofollow" not in (link.attr("rel") or "").lower()
            yield address, link.text() or link.attr("title") or link.attr("alt", "img") or "", is_allowed


def main_text(page: Page) -> str | None:
    """The page's own words, without its menus and footers."""
    body = parse_html(page.text).first("body")  # a tree of its own, to take apart
    if body is None:
        return None
    whole = body.text()
    marked = body.all("main, [role=main]") or body.all("article")
    root = marked[0] if len(marked) == 1 and marked[0].text() else body
    menus = (
        node for node in root.all("div, ul") if _MENU.search(f"{node.attr('class') or ''} {node.attr('id') or ''}")
    )
    half = len(whole or "") / 2  # a wrapper such as "has-sidebar" holds the content too
    for node in [*root.all(_SURROUNDINGS), *(menu for menu in menus if len(menu.text() or "") < half)]:
        node.raw.decompose(recursive=False)
    for block in root.raw.css(_BLOCKS):
        if block.parent is not None:
            block.insert_after(" ")
    return " ".join(root.raw.text().split()) or whole


def _hidden_elements(document: Node) -> set[int]:
    """Traps are links that only a crawler would find."""
    hidden = {node.raw.mem_id for node in document.all("[style]") if _HIDING_STYLE.search(node.attr("style") or "")}
    selectors = ["[hidden]", "a[aria-hidden=true]"]
    for sheet in document.all("style"):
        for heads, declarations in _RULE.findall(_MEDIA_BLOCK.sub("", sheet.raw.text()) + "{}"):
            if _HIDING_STYLE.search(declarations):
                selectors += filter(_SIMPLE_SELECTOR.fullmatch, map(str.strip, heads.split(",")))
    return hidden | {node.raw.mem_id for node in document.all(", ".join(selectors))}


def _is_within(node: LexborNode | None, elements: set[int]) -> bool:
    while node is not None and node.mem_id not in elements:
        node = node.parent
    return node is not None and node.tag not in ("body", "html")  # a whole page is hidden only until its script runs
