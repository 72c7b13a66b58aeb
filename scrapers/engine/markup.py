"""Reading HTML: CSS and XPath over an HTML5 tree, and text as a reader sees it."""

import re
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

if TYPE_CHECKING:
    from scrapers.engine.xpath import Mirror

_CODE = ("script", "style")
_IRREGULAR = "script, style, br"
_BARE_PSEUDO_CLASS = re.compile(r"""("[^"]*"|'[^']*'|\\.)|(?<![^\s>+~,(])(?=:)""")

# glibc keeps freed memory only up to twice the largest block that it has seen freed. Without this one, each tree's
# memory goes back to the system and is faulted in again for the next, which triples the time to parse.
bytes(16 << 20)


def is_xpath(selector: str) -> bool:
    """A selector is CSS unless it starts as a path does."""
    return selector.startswith(("/", "./", "(/", "(./"))


@lru_cache(maxsize=1024)
def _for_lexbor(selector: str) -> str:
    """Lexbor looks for `:is(a) b` no higher than the parent, and rightly for `*:is(a) b`."""
    return _BARE_PSEUDO_CLASS.sub(lambda found: found[1] or "*", selector)


def parse_html(html: str) -> "Node":
    """The root element of a document."""
    root = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS).root
    assert root is not None  # HTML5 parsing always makes one
    if " shisui-prop>" in html:  # these held elements where a script had put them, and HTML would not
        for prop in root.css("[shisui-prop]"):
            prop.unwrap()
    return Node(root, _Document(root))


class _Document:
    def __init__(self, root: LexborNode) -> None:
        self._root = root

    @cached_property
    def irregular(self) -> set[int]:
        """The elements that hold code or line breaks, whose text needs the slow walk."""
        found: set[int] = set()
        for node in self._root.css(_IRREGULAR):
            parent = node.parent
            while parent is not None and parent.mem_id not in found:
                found.add(parent.mem_id)
                parent = parent.parent
        return found

    @cached_property
    def mirror(self) -> "Mirror":
        from scrapers.engine.xpath import Mirror

        return Mirror(self._root)


class Node:
    """An element. CSS selectors look at its descendants; what is absent or blank is None."""

    __slots__ = ("_document", "raw")

    def __init__(self, raw: LexborNode, document: _Document) -> None:
        self.raw = raw
        self._document = document

    def xpath(self, path: str) -> list["Node | str"]:
        """What a path finds from here: elements, or the text of attributes and text nodes."""
        found = self._document.mirror.find(self.raw, path)
        return [one if isinstance(one, str) else Node(one, self._document) for one in found]

    def all(self, selector: str) -> list["Node"]:
        """Every match, in document order."""
        if is_xpath(selector):
            return [one for one in self.xpath(selector) if isinstance(one, Node)]
        found = self.raw.css(_for_lexbor(selector))
        # Lexbor repeats a match for each selector of a list, and also matches the element itself.
        if "," in selector:
            found = list({node.mem_id: node for node in found}.values())
        if found and found[0].mem_id == self.raw.mem_id:
            del found[0]
        return [Node(node, self._document) for node in found]

    def first(self, selector: str) -> "Node | None":
        """The first match."""
        node = self.raw if is_xpath(selector) else self.raw.css_first(_for_lexbor(selector))
        if node is None:
            return None
        if node.mem_id == self.raw.mem_id:
            return next(iter(self.all(selector)), None)
        return Node(node, self._document)

    def text(self, selector: str | None = None) -> str | None:
        """The text of this element or of the first match, with white space collapsed."""
        node = self if selector is None else self.first(selector)
        return None if node is None else " ".join(node.raw_text().split()) or None

    def texts(self, selector: str) -> list[str]:
        """The text of every match that has any."""
        return [text for node in self.all(selector) if (text := node.text())]

    def attr(self, name: str, selector: str | None = None) -> str | None:
        """An attribute of this element or of the first match."""
        node = self if selector is None else self.first(selector)
        return None if node is None else (node.raw.attrs.get(name) or "").strip() or None

    def raw_text(self, line_break: str = "\n") -> str:
        """The text with its white space as written, `line_break` for each `br`, and no scripts or styles."""
        if self.raw.mem_id not in self._document.irregular:
            return self.raw.text()
        pieces, waiting = [], [self.raw]
        while waiting:
            node = waiting.pop()
            if node.mem_id in self._document.irregular:
                waiting.extend(reversed(list(node.iter(include_text=True))))
            elif node.tag == "br":
                pieces.append(line_break)
            elif node.tag not in _CODE and not node.is_comment_node:
                pieces.append(node.text())
        return "".join(pieces)


class Items:
    """Elements of one document that are searched together: one query for all is several times quicker."""

    def __init__(self, items: list[Node], root: Node) -> None:
        self.nodes, self._document = items, root._document
        self._raw = [item.raw for item in items]
        self._ids, self._every_place = [item.mem_id for item in self._raw], range(len(items))
        parents = {parent.mem_id: parent for item in self._raw if (parent := item.parent)}
        self._are_siblings = len(parents) == 1
        self._scope = parents.popitem()[1] if self._are_siblings else root.raw

    def texts(self, selector: str, attribute: str | None, *, many: bool) -> list[list[str]]:
        """For each item, the text or attribute of its first match, or of all. No selector means the item itself."""
        places, nodes = self._matches(selector, many) if selector else (self._every_place, self._raw)
        if attribute:
            texts = [node.attrs.get(attribute) or "" for node in nodes]
        elif self._is_regular:
            texts = list(map(LexborNode.text_lexbor, nodes))
        else:
            texts = [Node(node, self._document).raw_text() for node in nodes]
        texts = list(map(" ".join, map(str.split, texts)))
        if places is self._every_place:
            return [[text] if text else [] for text in texts]
        found: list[list[str]] = [[] for _ in self._raw]
        for at, text in zip(places, texts, strict=True):
            if text:
                found[at].append(text)
        return found

    @cached_property
    def _is_regular(self) -> bool:
        return self._scope.css_first(_IRREGULAR) is None

    def _matches(self, selector: str, many: bool) -> tuple[Sequence[int], list[LexborNode]]:
        """The matches, and the place of the item that holds each."""
        matches = self._scope.css(_for_lexbor(selector))
        if self._is_one_in_each(matches):
            return self._every_place, matches
        place_of = dict(zip(self._ids, self._every_place, strict=True)).get
        claims: dict[object, tuple[int, LexborNode]] = {}
        for node in matches:
            holder = node.parent
            while holder is not None:
                if (at := place_of(holder.mem_id)) is not None:
                    # Lexbor repeats a match for each selector of a list.
                    claims.setdefault((at, node.mem_id) if many else at, (at, node))
                    if self._are_siblings:  # otherwise one item may hold another
                        break
                holder = holder.parent
        return [at for at, _ in claims.values()], [node for _, node in claims.values()]

    def _is_one_in_each(self, matches: list[LexborNode]) -> bool:
        """The usual case, found by climbing from all matches in step."""
        holders: list[Any] = matches if self._are_siblings and len(matches) == len(self._ids) else []
        while holders and None not in (holders := [node.parent for node in holders]):
            if holders[0].mem_id == self._ids[0]:
                return [holder.mem_id for holder in holders] == self._ids
        return False
