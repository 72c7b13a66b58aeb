"""Spares the parser a site's menus, which are the same on every page and often most of its elements.

Only an element whose source is the same to the letter, well formed, and free of anything wanted is left empty.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from scrapers.engine.markup import Node, parse_html
from scrapers.engine.page import Page
from scrapers.engine.request import Render

_MARK = "shisui-menu"
_BLOCKS = ("aside", "div", "dl", "footer", "header", "nav", "ol", "section", "ul")
_IN_SELF_ENDING = "a *, button *, dd *, dt *, li *, nobr *"
_ALWAYS_WANTED = ("script", "base", "title")
_PLAIN_SELECTOR = re.compile(r"(?:[\w.#\s>-]|\[[^\]\s>]*\])+")  # whose match depends on nothing but ancestors
_LEAST_CHARACTERS, _MOST_MENUS, _DEEPEST = 1000, 8, 12
_OPENING = 100  # characters to search for; a search for a whole menu would take as long as parsing it


class _Menu(NamedTuple):
    source: str
    emptied: str


class Menus:
    """Learns them from the first two pages of a list."""

    def __init__(self) -> None:
        self._first: str | None = None
        self._menus: list[_Menu] | None = None

    def tree_without(self, page: Page, render: Render) -> Node | None:
        """The page's tree with its menus empty, or None if it is to be parsed whole. All pages share `render`."""
        if self._menus is None:
            self._learn(page, render)
            return None
        text, count = page.text, 0
        for source, emptied in self._menus:
            if (at := text.find(source[:_OPENING])) >= 0 and text.startswith(source, at):
                text, count = f"{text[:at]}{emptied}{text[at + len(source) :]}", count + 1
        if not count:
            return None
        tree = parse_html(text)
        # Here the same source might stand in an item, in a comment, or in an element that one of its tags ends.
        harmless = tree.raw.css(f"[{_MARK}] > [{_MARK}]:not({render.items} *, {_IN_SELF_ENDING})")
        return tree if len(harmless) == count else None

    def _learn(self, page: Page, render: Render) -> None:
        selectors = [one.strip() for one in (render.items, render.next) if one]
        if not all(map(_PLAIN_SELECTOR.fullmatch, selectors)):
            self._menus = []
        elif self._first is None:
            self._first = page.text
        else:
            # Without their ancestors, so that a menu has no match wherever it stands.
            wanted = ", ".join([*_ALWAYS_WANTED, *(re.split(r"[\s>]", one)[-1] for one in selectors)])
            read = {node.raw.mem_id for node in page.html.all(", ".join(selectors))}
            found = _repeated(page.html.raw, (self._first, page.text), wanted, read)
            self._menus = sorted(found, key=lambda menu: -len(menu.source))[:_MOST_MENUS]


def _repeated(root: LexborNode, texts: tuple[str, str], wanted: str, read: set[int]) -> Iterator[_Menu]:
    """The outermost large elements that both texts hold, outside those that are read."""
    level = [root]
    for _ in range(_DEEPEST):
        children, level = [child for parent in level for child in parent.iter() if child.is_element_node], []
        for element in children:
            if element.mem_id in read or len(content := element.inner_html or "") < _LEAST_CHARACTERS:
                continue
            # What the parser writes out is well formed, so a source that equals it leaves no element open.
            source, closing = element.html or "", f"</{element.tag}>"
            if element.tag in _BLOCKS and element.css_first(wanted) is None and all(source in text for text in texts):
                yield _Menu(source, f"{source[: -len(content + closing) - 1]} {_MARK}><span {_MARK}></span>{closing}")
            else:
                level.append(element)
