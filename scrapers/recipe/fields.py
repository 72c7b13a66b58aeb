"""Reads an item's fields: select, then the regular expression, then the type."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Any

from scrapers.engine.markup import Items
from scrapers.engine.page import Page
from scrapers.recipe.format import Field
from scrapers.recipe.selectors import html_finder, json_finder
from scrapers.values.dates import to_date, to_datetime
from scrapers.values.days import BEIJING
from scrapers.values.numbers import to_float, to_int

_TRUTH = dict.fromkeys(("true", "yes", "1", "是", "有"), True) | dict.fromkeys(("false", "no", "0", "否", "无"), False)
_TIMESTAMP = re.compile(r"[12]\d{9}(\d{3})?|9\d{8}(\d{3})?")  # seconds or milliseconds, from 1998 to 2065


Texts = dict[str, list[str]]
"""What each field finds in one item, before it is converted."""


class Fields:
    """The readers for one table of fields."""

    def __init__(self, fields: Mapping[str, Field], *, from_json: bool) -> None:
        finder = json_finder if from_json else html_finder
        self._fields, self._from_json = fields, from_json
        self._finders = {
            name: finder(field.select, many=field.many) for name, field in fields.items() if field.form is None
        }
        self._readers = {name: _reader(name, field) for name, field in fields.items()}

    def find(self, items: list[Any], page: Page) -> list[Texts]:
        """The texts of each item."""
        searched = items if self._from_json else Items(items, page.html)
        columns = {name: find(searched) for name, find in self._finders.items()}
        form = page.request.context.get("form", {}) if page.request else {}
        for name, field in self._fields.items():
            if field.form is not None:
                columns[name] = [[form[field.form]] if field.form in form else []] * len(items)
        return [dict(zip(columns, texts, strict=True)) for texts in zip(*columns.values(), strict=True)]

    def convert(self, name: str, texts: list[str], page: Page) -> Any:
        """A field's value. Raises ValueError, naming the field, for one that will not convert."""
        return self._readers[name](texts, page)

    def row(self, found: Texts, page: Page) -> dict[str, Any]:
        """Every field's value."""
        return {name: read(found[name], page) for name, read in self._readers.items()}


def _reader(name: str, field: Field) -> Callable[[list[str], Page], Any]:
    pattern, typed = field.regex and re.compile(field.regex), _CONVERTERS.get(field.type)

    def read(texts: list[str], page: Page) -> Any:
        if pattern:
            matches = (found[min(1, pattern.groups)] for text in texts for found in pattern.finditer(text))
            texts = [text.strip() for text in matches if text and text.strip()]
        convert = typed or page.link
        value: Any = None
        try:
            if field.many:
                value = [one for one in map(convert, texts) if one is not None] or None
            elif texts:
                value = convert(texts[0])
        except (ValueError, OverflowError) as error:
            raise ValueError(f"{name} will not convert to {field.type}: {error}") from None
        if value is None and field.required:
            raise ValueError(f"{name} is missing")
        return value

    return read


def _to_bool(text: str) -> bool:
    if text.lower() not in _TRUTH:
        raise ValueError(f"{text!r} is neither true nor false")
    return _TRUTH[text.lower()]


def _to_datetime(text: str) -> datetime | None:
    if _TIMESTAMP.fullmatch(text):
        return datetime.fromtimestamp(int(text) / (1000 if len(text) > 10 else 1), BEIJING)
    return to_datetime(text)


def _to_date(text: str) -> date | None:
    moment = _to_datetime(text) if _TIMESTAMP.fullmatch(text) else None
    return moment.date() if moment else to_date(text)


_CONVERTERS: dict[str, Callable[[str], Any]] = {
    "text": str,
    "int": to_int,
    "float": to_float,
    "bool": _to_bool,
    "date": _to_date,
    "datetime": _to_datetime,
}
