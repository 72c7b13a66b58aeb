"""A field's `select`: CSS with `::attr(name)` or `::text`, XPath, or JMESPath."""

import re
from collections.abc import Callable
from typing import Any

import msgspec
from selectolax.lexbor import SelectolaxError

from scrapers.engine.markup import Items, is_xpath, parse_html
from scrapers.values.text import tidy

Finder = Callable[[Any], list[list[str]]]
"""Gives the texts that a field finds in each item: all of them for `many`, else at most one."""

_SUFFIX = re.compile(r"::(?:attr\(\s*['\"]?([^\s)'\"]+)['\"]?\s*\)|text)$")


def split_selector(select: str) -> tuple[str, str | None]:
    """The selector of the element, empty for the item itself, and the attribute to read."""
    select = select.strip()
    suffix = None if is_xpath(select) else _SUFFIX.search(select)
    return (select[: suffix.start()].strip(), suffix[1]) if suffix else (select, None)


def html_finder(select: str, *, many: bool) -> Finder:
    """Finds text or attributes in elements."""
    selector, attribute = split_selector(select)

    def by_xpath(items: Items) -> list[list[str]]:
        found = (item.xpath(selector) for item in items.nodes)
        texts = ((tidy(one) if isinstance(one, str) else one.text() for one in matches) for matches in found)
        return [list(filter(None, values))[: None if many else 1] for values in texts]

    return by_xpath if is_xpath(selector) else lambda items: items.texts(selector, attribute, many=many)


def json_finder(select: str, *, many: bool) -> Finder:
    """Finds values in JSON items, as their text."""
    search = searcher(select)

    def find(items: list[Any]) -> list[list[str]]:
        if many:
            lists = (found if isinstance(found, list) else [found] for found in map(search, items))
            return [list(filter(None, map(_json_text, values))) for values in lists]
        return [[text] if text else [] for text in map(_json_text, map(search, items))]

    return find


def _json_text(value: Any) -> str | None:
    return tidy(value) if value is None or isinstance(value, str) else msgspec.json.encode(value).decode()


def searcher(expression: str) -> Callable[[Any], Any]:
    """Evaluates JMESPath. A bare name is looked up directly, which is quicker and also allows Chinese names."""
    if expression.isidentifier():
        return lambda value: value.get(expression) if isinstance(value, dict) else None
    import jmespath

    return jmespath.compile(expression).search


def check_jmespath(expression: str) -> None:
    """Raises ValueError, with advice, for an expression that is not valid."""
    try:
        searcher(expression)({})
    except ValueError as error:
        if type(error).__name__ != "JMESPathTypeError":  # that one is about the empty sample
            raise ValueError(
                f"{expression!r} is not valid JMESPath. Write it like data.items, with unusual names in double quotes."
            ) from None


def check_selector(selector: str, *, finds_elements: bool) -> None:
    """Raises ValueError, with advice, for a selector that is not valid."""
    sample = parse_html("")
    if is_xpath(selector):
        from lxml.etree import XPathError

        try:
            sample.xpath(selector)
        except XPathError as error:
            raise ValueError(f"{selector!r} is not valid XPath ({error}). Write it like .//h2/a/@href.") from None
        if finds_elements and re.search(r"/(@[\w-]+|text\(\))$", selector):
            raise ValueError(f"{selector!r} must find elements. Leave out its last step.")
        return
    if "::" in selector and not re.search(r"""['"].*::.*['"]""", selector):
        raise ValueError(f"{selector!r}: only a field may end in ::attr(NAME) or ::text, and nothing else follows ::.")
    try:
        sample.all(selector)
    except SelectolaxError:
        raise ValueError(
            f"{selector!r} is not valid CSS. Write it like div.film > a; XPath starts with / or ./"
        ) from None
