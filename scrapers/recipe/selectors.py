"""A field's `select`: CSS with `::attr(name)` or `::text`, XPath, or JMESPath."""

import re
from collections.abc import Callable
from typing import Any

from selectolax.lexbor import SelectolaxError

from scrapers.engine.markup import Node, is_xpath, parse_html
from scrapers.values.text import tidy

Finder = Callable[[Any], list[Any]]
"""Gives the values that a field finds in an item: all of them for `many`, else at most one."""

_SUFFIX = re.compile(r"::(?:attr\(\s*['\"]?([^\s)'\"]+)['\"]?\s*\)|text)$")


def split_selector(select: str) -> tuple[str, str | None]:
    """The selector of the element, empty for the item itself, and the attribute to read."""
    select = select.strip()
    suffix = None if is_xpath(select) else _SUFFIX.search(select)
    return (select[: suffix.start()].strip(), suffix[1]) if suffix else (select, None)


def html_finder(select: str, *, many: bool) -> Finder:
    """Finds text or attributes in an element."""
    selector, attribute = split_selector(select)

    def read(found: Node | str) -> str | None:
        return tidy(found) if isinstance(found, str) else tidy(found.attr(attribute)) if attribute else found.text()

    def find(item: Node) -> list[str]:
        if not selector:
            value = read(item)
        elif is_xpath(selector) or many:
            values = [text for one in (item.xpath if is_xpath(selector) else item.all)(selector) if (text := read(one))]
            return values if many else values[:1]
        else:
            first = item.first(selector)
            value = read(first) if first else None
        return [value] if value else []

    return find


def json_finder(select: str, *, many: bool) -> Finder:
    """Finds values in a JSON item."""
    search = searcher(select)

    def find(item: Any) -> list[Any]:
        found = search(item)
        values = found if many and isinstance(found, list) else [found]
        values = [tidy(value) if isinstance(value, str) else value for value in values]
        return [value for value in values if value is not None]

    return find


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
