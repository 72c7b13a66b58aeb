"""From a scraper's declared record to a table, and from what `parse` yields to that table's rows."""

import re
import types
import typing
from collections.abc import Mapping
from typing import Any

import msgspec

from scrapers.errors import InputError
from scrapers.storage.schema import PYTHON_TYPES, Column, Row, Table, converter

_KINDS = {python_type: kind for kind, python_type in PYTHON_TYPES.items()}
_WHOLE_NUMBER = typing.Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)]


def table_of(name: str, record: type[msgspec.Struct], key: tuple[str, ...], kept: tuple[str, ...]) -> Table:
    """The table for a record class."""
    columns = [_column(field.name, field.type, field.name in key) for field in msgspec.structs.fields(record)]
    return make_table(name, columns, key, kept)


def make_table(name: str, columns: list[Column], key: tuple[str, ...], kept: tuple[str, ...]) -> Table:
    """A table, with a `day` column if its key names one."""
    if "day" in key and all(column.name != "day" for column in columns):
        columns = [*columns, Column("day", "date", required=True)]
    table = Table(name, tuple(columns), key, kept)
    if not key or isinstance(key, str) or not set(key) <= set(table.names):
        raise InputError(f"The key of {name} must be a tuple of some of its fields ({', '.join(table.names)}).")
    return table


def _column(name: str, annotation: Any, is_key: bool) -> Column:
    is_union = typing.get_origin(annotation) in (types.UnionType, typing.Union)
    choices = set(typing.get_args(annotation)) if is_union else {annotation}
    present = next(iter(choices - {type(None)}), None)
    many = typing.get_origin(present) is list
    single = typing.get_args(present)[0] if many else present
    if len(choices - {type(None)}) != 1 or single not in _KINDS:
        raise InputError(f"The field {name} must be str, int, float, bool, date, datetime or a list of one of them.")
    return Column(name, _KINDS[single], many, required=is_key or type(None) not in choices)


class RowMaker:
    """Checks a record against its table, and gives the row as SQLite holds it."""

    def __init__(self, table: Table, defaults: Mapping[str, object]) -> None:
        self._table, self._names, self._defaults = table, table.names, dict(defaults)
        self._known = set(self._names)
        self._required = [at for at, column in enumerate(table.columns) if column.required]
        checked = [_WHOLE_NUMBER if column.annotation is int else column.annotation for column in table.columns]
        # A struct, because msgspec prepares any other type afresh for each value.
        fields = [(f"f{at}", annotation | None) for at, annotation in enumerate(checked)]
        self._type = msgspec.defstruct("Row", fields, array_like=True, gc=False)
        self._encode = converter([column.encoder for column in table.columns])

    def __call__(self, record: Mapping[str, Any]) -> Row:
        """Raises ValueError, naming the field, for a record that does not fit."""
        if not record.keys() <= self._known:
            surplus = ", ".join(sorted(map(str, record.keys() - self._known)))
            raise InputError(f"The scraper gave {surplus}, which is not a field of its record.")
        values = list(map((self._defaults | record).get, self._names))  # type: ignore[operator]
        for at in self._required:
            if values[at] is None or values[at] == "":
                raise ValueError(f"{self._names[at]} is missing")
        try:
            return self._encode(msgspec.structs.astuple(msgspec.convert(values, self._type, strict=False)))
        except msgspec.ValidationError as error:
            at = int(re.findall(r"\$\[(\d+)", str(error))[0])
            column = self._table.columns[at]
            raise ValueError(f"{column.name} is {values[at]!r:.80}, which is no {column.kind} value") from error
