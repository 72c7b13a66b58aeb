"""Selectors that outlast a site's next build: no generated names, no classes that only mark a state."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborNode

_NAME = re.compile(r"[^\W\d][\w-]{0,40}")
_GENERATED = re.compile(r"^(css|sc|jsx|svelte|emotion|ng)-|\d{3}|\d[a-zA-Z]+\d|__(?=\w*\d)\w{5}$|^_")
_STATE = re.compile(
    r"(^|[-_])(active|current|cur|on|selected|odd|even|first|last|hover|focus|disabled?|loaded|clearfix)$"
    r"|^(is|has)-|^(fl|fr|flex|[mp][trblxy]?-\d+)$"
)


def classes(node: LexborNode) -> list[str]:
    """The classes that say what an element is."""
    return [name for name in (node.attributes.get("class") or "").split() if _is_sturdy(name)]


def own_id(node: LexborNode) -> str | None:
    """The selector of an element's id, unless it looks counted or generated."""
    name = node.attributes.get("id") or ""
    return f"#{name}" if _is_sturdy(name) and not re.search(r"\d", name) else None


def tag(node: LexborNode) -> str:
    """An element's tag, as a selector."""
    return node.tag if node.tag and _NAME.fullmatch(node.tag) else "*"


def step(node: LexborNode) -> str:
    """An element's tag with its first class."""
    return ".".join([tag(node), *classes(node)[:1]])


def anchored(node: LexborNode) -> str:
    """The path to an element from the nearest one, itself included, that has a name."""
    path = []
    for one in lineage(node):
        path.append(own_id(one) or step(one))
        if path[-1] != tag(one) or one.tag == "body":
            break
    return " > ".join(reversed(path))


def place(node: LexborNode) -> str:
    """An element's tag with its position, where it has siblings of that tag."""
    alike = [one.mem_id for one in children(node.parent or node) if one.tag == node.tag]
    return f"{tag(node)}:nth-of-type({alike.index(node.mem_id) + 1})" if len(alike) > 1 else tag(node)


def lineage(node: LexborNode | None) -> Iterator[LexborNode]:
    """An element and its ancestors."""
    while node is not None and node.is_element_node:
        yield node
        node = node.parent


def children(node: LexborNode) -> list[LexborNode]:
    """The child elements."""
    return [child for child in node.iter() if child.is_element_node]


def text_nodes(node: LexborNode) -> Iterator[tuple[LexborNode, str]]:
    """Each run of text, with the element that holds it."""
    for one in node.traverse(include_text=True):
        is_text = one.is_text_node and (holder := one.parent) and holder.tag not in ("script", "style", "noscript")
        if is_text and holder and (text := " ".join((one.text_content or "").split())):
            yield holder, text


def _is_sturdy(name: str) -> bool:
    return bool(_NAME.fullmatch(name)) and not _GENERATED.search(name) and not _STATE.search(name)
