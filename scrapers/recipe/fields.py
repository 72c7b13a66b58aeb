"""Reads an item's fields: select, then the regular expression, then the type."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime
from typing import Any

import msgspec

from scrapers.engine.page import Page
from scrapers.recipe.format import Field
from scrapers.recipe.selectors import Finder, html_finder, json_finder
from scrapers.values.dates import to_date, to_datetime
from scrapers.values.days import BEIJING
from scrapers.values.numbers import to_float, to_int

_TRUTH = dict.fromkeys(("true", "yes", "1", "是", "有"), True) | dict.fromkeys(("false", "no", "0", "否", "无"), False)
_TIMESTAMP = re.compile(r"[12]\d{9}(\d{3})?|9\d{8}(\d{3})?")  # seconds or milliseconds, from 1998 to 2065


class Fields:
    """The readers for one table of fields."""

    def __init__(self, fields: Mapping[str, Field], *, from_json: bool) -> None:
        finder = json_finder if from_json else html_finder
        self._fields = fields
        self._finders: dict[str, Finder] = {
            name: finder(field.select, many=field.many) for name, field in fields.items() if field.form is None
        }

    def find(self, item: Any, page: Page) -> dict[str, list[Any]]:
        """What each field finds in an item, before it is converted."""
        found = {name: find(item) for name, find in self._finders.items()}
        if len(found) < len(self._fields):
            form = page.request.context.get("form", {}) if page.request else {}
            found |= {name: [form[field.form]] for name, field in self._fields.items() if field.form in form}
        return found

    def convert(self, name: str, values: list[Any], page: Page) -> Any:
        """A field's value. Raises ValueError, naming the field, for one that will not convert."""
        field = self._fields[name]
        if field.regex:
            matches = [found for value in values for found in re.finditer(field.regex, _text(value))]
            values = [found[(found.lastindex and 1) or 0] for found in (matches if field.many else matches[:1])]
        try:
            convert = page.link if field.type == "url" else _CONVERTERS[field.type]
            values = [
                converted for value in values if value is not None and (converted := convert(_text(value))) is not None
            ]
        except (ValueError, OverflowError) as error:
            raise ValueError(f"{name} will not convert to {field.type}: {error}") from None
        if not values and field.required:
            raise ValueError(f"{name} is missing")
        return (values if field.many else values[0]) if values else None

    def row(self, found: Mapping[str, list[Any]], page: Page) -> dict[str, Any]:
        """Every field's value."""
        return {name: self.convert(name, found.get(name, []), page) for name in self._fields}


def _text(value: Any) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()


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
    "text": lambda text: text.strip() or None,
    "int": to_int,
    "float": to_float,
    "bool": _to_bool,
    "date": _to_date,
    "datetime": _to_datetime,
}
