"""Finds a page's list among everything on it that repeats."""

import itertools
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median

from selectolax.lexbor import LexborNode

from scrapers.engine import Node, Page
from scrapers.recipe.discovery import css

_SAMPLE = 20
_NEVER_ITEMS = {"script", "style", "option", "optgroup", "td", "th", "br", "meta", "link", "path", "button", "label"}
_FURNITURE_TAGS = {"nav", "header", "footer", "aside", "thead", "select", "svg"}
_FURNITURE = re.compile(
    r"(^|[\s_-])(nav\w*|\w*menu|footer|sidebar|aside|breadcrumbs?|pager|pagina\w+|filters?|tabs|dropdown)($|[\s_-])",
    re.I,
)
_HIDDEN = re.compile(r"display:\s*none")


@dataclass
class _Group:
    selector: str
    items: list[Node]
    score: float
    is_card: bool
    """Each item has a link or a picture, and several kinds of text."""


def find_items(page: Page, examples: Sequence[str] = ()) -> str | None:
    """The selector of the items that most look like records, and that hold the examples."""
    groups = [group for selector, share in _repeats(page).items() if (group := _judge(page, selector, share))]
    groups = [group for group in groups if all(any(holds(item, one) for item in group.items) for one in examples)]
    if not examples:
        groups = [group for group in groups if group.score >= 3]
    if not groups:
        return None
    groups.sort(key=lambda group: -group.score)
    return next((group for group in groups[1:10] if _fills(group, groups[0])), groups[0]).selector


def holds(node: Node, example: str) -> bool:
    """Whether an example is in an element's text, or is one of the attributes in it."""
    if example in (node.text() or ""):
        return True
    return any(is_value(value, example) for one in node.raw.traverse() for value in one.attributes.values())


def is_value(attribute: str | None, example: str) -> bool:
    """Whether an attribute is the example, which may be the whole address of a relative link."""
    return attribute == example or ("://" in example and len(attribute or "") > 1 and example.endswith(attribute or ""))


def _repeats(page: Page) -> dict[str, float]:
    """Selectors of like siblings, each with the share of its tag's siblings that it takes in."""
    found: dict[str, float] = {}
    by_class: dict[str, set[str]] = {}
    for parent in page.html.raw.css("body, body *"):
        siblings = defaultdict(list)
        for child in css.children(parent):
            siblings[css.tag(child)].append(child)
        for tag, alike in siblings.items():
            if len(alike) < 2 or tag in _NEVER_ITEMS:
                continue
            holder = css.anchored(parent)
            name, count = next(iter(Counter(itertools.chain(*map(css.classes, alike))).most_common(1)), ("", 0))
            if count <= 0.6 * len(alike):
                found[f"{holder} > {tag}"] = 1
            if count > 1:
                short = f"{tag}.{name}"
                if short not in by_class:
                    by_class[short] = {css.anchored(one.parent or one) for one in page.html.raw.css(short)}
                found[short if len(by_class[short]) == 1 else f"{holder} > {short}"] = count / len(alike)
    return found


def _judge(page: Page, selector: str, share: float) -> _Group | None:
    """Records have several parts and some text. Their number counts only up to a screenful, as menus are long."""
    items = page.html.all(selector)
    texts = (list(itertools.islice(css.text_nodes(item.raw), 60)) for item in items)
    sample = list(itertools.islice(filter(None, texts), _SAMPLE))
    if len({tuple(text for _, text in parts) for parts in sample}) < 2:
        return None
    shapes = [{css.place(node) if node.tag == "td" else css.step(node) for node, _ in parts} for parts in sample]
    usual = {kind for kind, count in Counter(itertools.chain(*shapes)).items() if count > len(shapes) / 2}
    likeness = mean(len(shape & usual) / len(shape | usual) for shape in shapes)
    parts = min(median(map(len, sample)), 2 * len(usual), 6)
    length = median(sum(len(text) for _, text in one) for one in sample)
    score = share * likeness**2 * parts * min(length, 150) ** 0.5 * (min(len(items), 30) - 1) ** 0.6
    if mean(map(_is_menu_entry, sample)) > 0.7:
        score *= 0.05
    if mean(_is_furniture(item.raw) for item in items[:_SAMPLE]) > 0.5:
        score *= 0.1
    is_card = len(usual) > 1 and all(item.raw.css_first("a, img") for item in items[:_SAMPLE])
    return _Group(selector, items, score, is_card)


def _is_menu_entry(parts: list[tuple[LexborNode, str]]) -> bool:
    """Short links, with at most a heading or a count beside them."""
    links = [text for node, text in parts if any(one.tag == "a" for one in itertools.islice(css.lineage(node), 3))]
    words = [text for _, text in parts if not re.fullmatch(r"[(（]\d+[)）]|\W+", text)]
    is_short = bool(links) and median(len(text) if not text.isascii() else len(text) / 3 for text in links) <= 6
    return is_short and len(links) >= 0.8 * len(words)


def _is_furniture(node: LexborNode) -> bool:
    return any(
        one.tag in _FURNITURE_TAGS
        or "hidden" in one.attributes
        or _HIDDEN.search(one.attributes.get("style") or "")
        or _FURNITURE.search(" ".join(one.attributes.get(name) or "" for name in ("class", "id", "role")))
        for one in _below_body(node)
    )


def _below_body(node: LexborNode) -> Iterator[LexborNode]:
    return itertools.takewhile(lambda one: one.tag != "body", css.lineage(node))


def _fills(inner: _Group, outer: _Group) -> bool:
    """Whether the outer items are only the rows or columns of a grid of cards."""
    if not inner.is_card or len(inner.items) < 1.5 * len(outer.items):
        return False
    holders = {item.raw.mem_id for item in outer.items}
    inside = [item for item in inner.items if any(one.mem_id in holders for one in css.lineage(item.raw.parent))]
    return sum(len(item.text() or "") for item in inside) >= 0.85 * sum(len(item.text() or "") for item in outer.items)
