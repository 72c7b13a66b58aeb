"""Where a practice page keeps its records, so that a trouble can spoil them."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from selectolax.lexbor import LexborHTMLParser

_NAMES = re.compile(r'(?<= )(class|id|property)="([^"]*)"')


@dataclass(frozen=True)
class Listing:
    """One kind of data page."""

    path: str
    """A pattern for the whole path."""
    items: str
    required: str
    optional: str

    def spoil(self, text: str, kind: str) -> str:
        """The page with one of the troubles layout, required, optional, odd or short."""
        raise NotImplementedError


class Markup(Listing):
    """Records in HTML. The items and their two fields are CSS selectors."""

    def spoil(self, text: str, kind: str) -> str:
        if kind == "layout":
            return _NAMES.sub(lambda found: f'{found[1]}="{_renamed(found[2].split())}"', text)
        page = LexborHTMLParser(text)
        items = page.css(self.items)
        field = self.optional if kind == "optional" else self.required
        affected = _affected(items, kind)
        for node in affected if kind == "short" else [part for item in affected for part in item.css(field)]:
            node.decompose()
        return page.html or ""


class Json(Listing):
    """Records in JSON, bare or inside a script. `items` is a pattern that ends where their list begins."""

    def spoil(self, text: str, kind: str) -> str:
        opening = re.search(self.items + r"\s*(?=\[)", text)
        if opening is None:
            return text
        items, end = json.JSONDecoder().raw_decode(text, opening.end())
        if kind == "layout":
            items = {"entries": items}
        else:
            for item in _affected(items, kind):
                if kind == "short":
                    items.remove(item)
                else:
                    item.pop(self.optional if kind == "optional" else self.required, None)
        return text[: opening.end()] + json.dumps(items, ensure_ascii=False).replace("<", r"\u003c") + text[end:]


def _affected(items: list[Any], kind: str) -> list[Any]:
    middle = len(items) // 2
    return items[middle : middle + 1] if kind in ("odd", "short") else items


def _renamed(names: Iterable[str]) -> str:
    return " ".join(f"new-{name}" for name in names)
