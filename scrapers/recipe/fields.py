"""Reads an item's fields: select, then the regular expression, then the type."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from itertools import repeat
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
Columns = dict[str, list[list[str]]]
"""The same for every item of a page."""


class Fields:
    """The readers for one table of fields. Each takes a whole column, which is quicker than a call for each value."""

    def __init__(self, fields: Mapping[str, Field], *, from_json: bool) -> None:
        finder = json_finder if from_json else html_finder
        self._fields, self._from_json = fields, from_json
        self._finders = {
            name: finder(field.select, many=field.many) for name, field in fields.items() if field.form is None
        }
        self._readers = {name: _reader(name, field) for name, field in fields.items()}

    def find(self, items: list[Any], page: Page) -> Columns:
        """The texts of the items."""
        searched = items if self._from_json else Items(items, page.html)
        columns = {name: find(searched) for name, find in self._finders.items()}
        form = page.request.context.get("form", {}) if page.request else {}
        for name, field in self._fields.items():
            if field.form is not None:
                columns[name] = [[form[field.form]] if field.form in form else []] * len(items)
        return columns

    def rows(self, columns: Columns, page: Page) -> list[dict[str, Any]]:
        """Every item's values. Raises ValueError, naming the field, if one will not convert."""
        values = [read(columns[name], page) for name, read in self._readers.items()]
        return list(map(dict, map(zip, repeat(self._readers), zip(*values, strict=True))))

    def row(self, found: Texts, page: Page) -> dict[str, Any]:
        """One item's values."""
        return {name: self.convert(name, found[name], page) for name in self._readers}

    def convert(self, name: str, texts: list[str], page: Page) -> Any:
        """One field's value."""
        return self._readers[name]([texts], page)[0]


def _reader(name: str, field: Field) -> Callable[[list[list[str]], Page], list[Any]]:
    pattern, typed = field.regex and re.compile(field.regex), _CONVERTERS.get(field.type)

    def read(column: list[list[str]], page: Page) -> list[Any]:
        if pattern:
            column = [_matches(pattern, texts) for texts in column]
        convert = typed or page.link
        values: list[Any]
        try:
            if field.many:
                values = [[one for one in map(convert, texts) if one is not None] or None for texts in column]
            else:
                values = [convert(texts[0]) if texts else None for texts in column]
        except (ValueError, OverflowError) as error:
            raise ValueError(f"{name} will not convert to {field.type}: {error}") from None
        if field.required and None in values:
            raise ValueError(f"{name} is missing")
        return values

    return read


def _matches(pattern: re.Pattern[str], texts: list[str]) -> list[str]:
    matches = (found[min(1, pattern.groups)] for text in texts for found in pattern.finditer(text))
    return [text.strip() for text in matches if text and text.strip()]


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
