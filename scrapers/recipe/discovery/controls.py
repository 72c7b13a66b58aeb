"""Finds the link or button that leads on through a list."""

import re
from collections.abc import Iterator

from scrapers.engine import Node, Page
from scrapers.recipe.discovery import css

_ARROWS = " >›»→<‹«←.…"
_NEXT = re.compile(r"下一?[页頁]|后一?页|next( page)?|older( posts| entries)?", re.I)
_MORE = re.compile(r"(点击)?(加载|查看|显示|展开)?更多\w{0,2}|(load|show|view|see) more( \w+)?|more", re.I)
_PREVIOUS = re.compile(r"上一?[页頁]|前一?页|prev(ious)?( page)?", re.I)
_MARKED = re.compile(r"(?<![a-z])next(?![a-z]{5})|load[-_]?more|下一页", re.I)
_CONTROLS = "a, button, input[type=button], input[type=submit], [role=button], [onclick], li, span, div"
_LABELS = ("rel", "aria-label", "title", "value")


def next_controls(page: Page, item: str) -> list[str]:
    """Selectors of the likely controls: the plainest first, and of equals the nearest to the list."""
    items = page.html.all(item)
    inside = {one.raw.mem_id for one in items}
    around = {one.mem_id for one in css.lineage(items[-1].raw)} if items else set()
    ranked = []
    for control in page.html.all(_CONTROLS):
        if (rank := _rank(control)) is not None:
            lineage = [one.mem_id for one in css.lineage(control.raw)]
            if inside.isdisjoint(lineage) and control.raw.mem_id not in around:
                ranked.append(((rank, control.raw.tag not in ("a", "button"), -len(around & {*lineage})), control))
    ranked.sort(key=lambda one: one[0])
    selectors = (_selector(page, control) for _, control in ranked[:6])
    return list(dict.fromkeys(filter(None, selectors)))[:3]


def has_earlier_page(page: Page) -> bool:
    """Whether a link leads back to a page before this one."""
    links = (link for link in page.html.all("a[href]") if _PREVIOUS.fullmatch((link.text() or "").strip(_ARROWS)))
    return any(
        not (link.attr("href") or "#").startswith(("#", "javascript:")) and page.link(link.attr("href")) != page.url
        for link in links
    )


def _rank(control: Node) -> int | None:
    if len(css.children(control.raw)) > 3 or control.first("a, button"):
        return None
    text = control.text() or control.attr("value") or ""
    marks = " ".join(control.attr(name) or "" for name in (*_LABELS, "class", "id"))
    if _NEXT.fullmatch(text.strip(_ARROWS)):
        return 0
    if _MARKED.search(marks) and len(text) < 20:
        return 1
    is_plain_link = control.raw.tag == "a" and not re.search(r"^#|^javascript:|[?&]", control.attr("href") or "#")
    if _MORE.fullmatch(text.strip(_ARROWS)) and not is_plain_link:  # "more" beside a heading leads to another list
        return 2
    return 3 if text in (">", "›", "»", "→") and control.raw.tag in ("a", "button", "li") else None


def _selector(page: Page, control: Node) -> str | None:
    """One that finds only this control and its twins, on later pages too."""
    for choice in _choices(control):
        found = page.html.all(choice)
        if found and all((one.text(), one.attr("href")) == (control.text(), control.attr("href")) for one in found):
            return choice
    return None


def _choices(control: Node) -> Iterator[str]:
    node, tag = control.raw, css.tag(control.raw)
    if name := css.own_id(node):
        yield name
    # A class that does not say "next" may also be that of "previous", which the first page lacks.
    yield from (f"{tag}.{name}" for name in css.classes(node) if re.search("next|more", name, re.I))
    for label in _LABELS:
        if re.fullmatch(r"[\w ]+", value := control.attr(label) or "") and (_MARKED.search(value) or tag == "input"):
            yield f'{tag}[{label}="{value}"]'
    if (text := control.text()) and "'" not in text:
        yield f"//{tag}[normalize-space()='{text}']"
    if node.parent:
        yield f"{css.anchored(node.parent)} > {css.step(node)}"
