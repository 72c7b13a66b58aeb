"""The fields of a page's items: the parts that vary from item to item, and those that the examples point at."""

import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any

from selectolax.lexbor import LexborNode

from scrapers.engine import Node
from scrapers.engine.markup import Items
from scrapers.errors import InputError
from scrapers.recipe.discovery import css
from scrapers.recipe.discovery.columns import free_name, type_of
from scrapers.recipe.discovery.items import holds, is_value
from scrapers.recipe.format import Field
from scrapers.recipe.selectors import html_finder

_SAMPLE = 12
_MOST_FIELDS = 40
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_ID_ATTRIBUTE = re.compile(r"(data-[a-z-]*)?id|data-(key|code|sku)")
_ADDRESSES = ("href", "src", "data-src", "data-original")


def example_fields(items: list[Node], examples: Mapping[str, str]) -> dict[str, Field]:
    """A field for each example, from the smallest element that shows it."""
    fields = {}
    together = [item for item in items if all(holds(item, one) for one in examples.values())] or items
    for name, example in examples.items():
        places = [place for item in together for place in _places(item, example)]
        if not places:
            raise InputError(f"--example {name}: no item shows {example!r}. Copy the value from one item of the list.")
        _, item, node, attribute = min(places, key=lambda place: place[0])
        field = fields[name] = Field(
            _select(node, item, items, attribute), "url" if attribute in _ADDRESSES else "text"
        )
        if not attribute:
            field.regex = _cut_out(example, values_of(field, [item])[0], values_of(field, items))
    return fields


def page_fields(items: list[Node], named: Mapping[str, Field]) -> dict[str, Field]:
    """The named fields, then every other part that varies, each with its type."""
    fields, tried = dict(named), set()
    columns = [values_of(field, items) for field in named.values()]
    for item in items[:: max(1, len(items) // _SAMPLE)]:
        for node, attribute in itertools.islice(_parts(item), 2 * _MOST_FIELDS):
            is_many = not attribute and _is_one_of_many(node, item, items)
            select = css.step(node) if is_many else _select(node, item, items[:100], attribute)
            if select in tried or len(fields) >= _MOST_FIELDS:
                continue
            tried.add(select)
            field = Field(select, "url" if attribute in _ADDRESSES else "text", is_many)
            values = values_of(field, items)
            if len(set(map(str, values))) > 1 and not any(_repeats(values, column) for column in columns):
                fields[free_name(_name(node, item, attribute), fields)] = field
                columns.append(values)
    fields = fields or {"text": Field("::text")}
    for name, field in fields.items():
        if field.type == "text" and not field.many:
            field.type = type_of(name, values_of(field, items))
    return fields


def values_of(field: Field, items: list[Node]) -> list[Any]:
    """What a field finds in each item, as text."""
    find = html_finder(field.select, many=field.many)
    runs = (list(run) for _, run in itertools.groupby(items, lambda item: item.raw.parent and item.raw.parent.mem_id))
    found = [texts for siblings in runs for texts in find(Items(siblings, siblings[0]))]
    if field.regex:
        found = [re.findall(field.regex, one[0]) if one else [] for one in found]
    return [(one if field.many else one[0]) if one else None for one in found]


def _repeats(values: list[Any], column: list[Any]) -> bool:
    return all(value is None or value == other for value, other in zip(values, column, strict=True))


def _places(item: Node, example: str) -> Iterator[tuple[tuple[int, int], Node, LexborNode, str | None]]:
    """Where an example stands, each with how much else stands there."""
    for node in item.raw.traverse():
        if node.is_element_node and node.tag not in ("script", "style"):
            if example in (text := " ".join(node.text().split())):
                is_whole = re.search(rf"(?<![0-9A-Za-z.]){re.escape(example)}(?![0-9A-Za-z])", text)  # 20 is in 2015
                yield (
                    (2 * (len(text) - len(example)) + (0 if is_whole else 100), -len(list(css.lineage(node)))),
                    item,
                    node,
                    None,
                )
            for name, value in node.attributes.items():
                if is_value(value, example) and re.fullmatch(r"[\w-]+", name):
                    yield (1, 0), item, node, name


def _cut_out(example: str, text: str, others: list[str | None]) -> str | None:
    """A pattern for the example's part of a longer text, if the marks around it are in the other items too."""
    before, _, after = text.partition(example)
    left, right = before.rstrip()[-1:], after.lstrip()[:1]
    if not (left or right):
        return None
    lead = rf"^(?:.*?{re.escape(left)}){{{before.count(left)}}}\s*" if left else "^"
    pattern = lead + (rf"(.+?)\s*{re.escape(right)}" if right else "(.+)")
    fits = sum(bool(re.search(pattern, other)) for other in others if other) >= 0.8 * sum(map(bool, others))
    return pattern if fits and re.findall(pattern, text) == [example] else None


def _parts(item: Node) -> Iterator[tuple[LexborNode, str | None]]:
    yield from ((item.raw, name) for name in item.raw.attributes if _ID_ATTRIBUTE.fullmatch(name))
    holders = {node.mem_id for node, _ in css.text_nodes(item.raw)}
    for node in item.raw.traverse():
        if node.mem_id in holders:
            yield node, None
        if node.tag == "a" and not (node.attributes.get("href") or "#").startswith(("#", "javascript:")):
            yield node, "href"
        if node.tag == "img":
            yield node, next((name for name in _ADDRESSES[::-1] if node.attributes.get(name)), "src")


def _is_one_of_many(node: LexborNode, item: Node, items: list[Node]) -> bool:
    """Tags and the like: siblings of one class, whose number differs between items."""
    if not css.classes(node) or node.tag == "td" or node.mem_id == item.raw.mem_id:
        return False
    found = [one.all(css.step(node)) for one in items[:100]]
    are_siblings = all(len({part.raw.parent and part.raw.parent.mem_id for part in parts}) <= 1 for parts in found)
    return are_siblings and len({len(parts) for parts in found} - {0}) > 1


def _select(node: LexborNode, item: Node, items: list[Node], attribute: str | None) -> str:
    """The shortest selector that finds this element, and at most one in any item."""
    suffix = f"::attr({attribute})" if attribute else ""
    path = _path(node, item)
    if not path:
        return suffix or "::text"
    names = [f".{name}" for name in css.classes(node)] or [css.tag(node)] * (node.tag not in ("span", "div", "a"))
    choices = [*names, *(f"{css.step(above)} {css.step(node)}" for above in path[1:]), css.step(node)]
    choices += [" > ".join(map(css.place, reversed(path[:depth]))) for depth in range(1, len(path) + 1)]
    right = [one for one in choices if (first := item.first(one)) and first.raw.mem_id == node.mem_id]
    sole = (choice for choice in right if all(len(other.all(choice)) <= 1 for other in items))
    return next(sole, f"{css.step(item.raw)} > {choices[-1]}") + suffix


def _path(node: LexborNode, item: Node) -> list[LexborNode]:
    return list(itertools.takewhile(lambda one: one.mem_id != item.raw.mem_id, css.lineage(node)))


def _name(node: LexborNode, item: Node, attribute: str | None) -> str:
    if attribute:
        return "url" if attribute == "href" else "image" if node.tag == "img" else attribute.removeprefix("data-")
    path = _path(node, item)
    if item.raw.tag == "tr" and path and (heading := _column_heading(path[-1], item.raw)):
        return heading
    for one in path:
        if one.tag in _HEADINGS:
            return "title"
        if names := css.classes(one):
            return names[0].rpartition("__")[2]
    return "title" if node.tag == "a" else "text"


def _column_heading(cell: LexborNode, row: LexborNode) -> str | None:
    table = next((one for one in css.lineage(row) if one.tag == "table"), row)
    first = table.css_first("th")
    headings, cells = css.children(first.parent) if first and first.parent else [], css.children(row)
    if len(headings) != len(cells):
        return None
    return headings[[one.mem_id for one in cells].index(cell.mem_id)].text().strip()
