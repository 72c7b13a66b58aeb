"""Reading HTML: CSS selectors over an HTML5 tree, and text as a reader sees it."""

from selectolax.lexbor import LexborHTMLParser, LexborNode

_CODE = ("script", "style")


def parse_html(html: str) -> "Node":
    """The root element of a document."""
    tree = LexborHTMLParser(html)
    assert tree.root is not None  # HTML5 parsing always makes one
    irregular: set[int] = set()
    for node in tree.css("script, style, br"):
        parent = node.parent
        while parent is not None and parent.mem_id not in irregular:
            irregular.add(parent.mem_id)
            parent = parent.parent
    return Node(tree.root, irregular)


class Node:
    """An element. Selectors look at its descendants; what is absent or blank is None."""

    __slots__ = ("_irregular", "raw")

    def __init__(self, raw: LexborNode, irregular: set[int]) -> None:
        self.raw = raw
        self._irregular = irregular  # elements that hold code or line breaks, whose text needs the slow walk

    def all(self, selector: str) -> list["Node"]:
        """Every match, in document order."""
        # Lexbor also matches the element itself, and repeats a match for each selector of a list.
        found = {node.mem_id: node for node in self.raw.css(selector)}
        found.pop(self.raw.mem_id, None)
        return [Node(node, self._irregular) for node in found.values()]

    def first(self, selector: str) -> "Node | None":
        """The first match."""
        node = self.raw.css_first(selector)
        if node is None:
            return None
        if node.mem_id == self.raw.mem_id:
            return next(iter(self.all(selector)), None)
        return Node(node, self._irregular)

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
        if self.raw.mem_id not in self._irregular:
            return self.raw.text()
        pieces, waiting = [], [self.raw]
        while waiting:
            node = waiting.pop()
            if node.mem_id in self._irregular:
                waiting.extend(reversed(list(node.iter(include_text=True))))
            elif node.tag == "br":
                pieces.append(line_break)
            elif node.tag not in _CODE and not node.is_comment_node:
                pieces.append(node.text())
        return "".join(pieces)
