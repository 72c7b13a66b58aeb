"""XPath over the HTML5 tree. lxml has the engine, but its own parser would build a different tree."""

import re
from functools import lru_cache

from lxml import etree
from selectolax.lexbor import LexborNode

_NOT_XML_TEXT = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_XML_NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_.-]*")


@lru_cache(maxsize=256)
def compiled(path: str) -> etree.XPath:
    """Raises `etree.XPathError` for a path that is not valid."""
    return etree.XPath(path, smart_strings=False)


class Mirror:
    """An lxml copy of a document, which knows each element's original."""

    def __init__(self, root: LexborNode) -> None:
        self._copies = {root.mem_id: etree.Element("html")}
        self._originals = {self._copies[root.mem_id]: root}
        waiting = [root]
        while waiting:
            node = waiting.pop()
            copy, last = self._copies[node.mem_id], None
            for name, value in node.attributes.items():
                if _XML_NAME.fullmatch(name):
                    copy.set(name, _NOT_XML_TEXT.sub(" ", value or ""))
            for child in node.iter(include_text=True):
                if child.is_element_node:
                    tag = child.tag or ""
                    last = self._copies[child.mem_id] = etree.SubElement(copy, tag if _XML_NAME.fullmatch(tag) else "_")
                    self._originals[last] = child
                    waiting.append(child)
                elif child.is_text_node and last is None:
                    copy.text = (copy.text or "") + _NOT_XML_TEXT.sub(" ", child.text())
                elif child.is_text_node and last is not None:
                    last.tail = (last.tail or "") + _NOT_XML_TEXT.sub(" ", child.text())

    def find(self, start: LexborNode, path: str) -> list[LexborNode | str]:
        """The original elements, or the strings, that a path finds."""
        found = compiled(path)(self._copies[start.mem_id])
        if not isinstance(found, list):
            return [str(found)]
        return [one if isinstance(one, str) else self._originals[one] for one in found]
