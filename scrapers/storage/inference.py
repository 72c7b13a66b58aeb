"""A typed table for records that come with none: JSON objects and MongoDB documents."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from datetime import date, datetime
from typing import Any

import msgspec

from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import PYTHON_TYPES, Column, Kind, Table, converter

_KINDS = {python_type: kind for kind, python_type in PYTHON_TYPES.items()}
# Only as Shisui writes them, so that they are written the same way again.
_ISO = re.compile(r"\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(\.\d{6})?\+08:00)?", re.ASCII)
_EXACT_IN_A_FLOAT = 2**53


def from_records(name: str, records: Callable[[], Iterable[Mapping[str, Any]]], key: tuple[str, ...] = ()) -> Dataset:
    """Reads the records once for their types. A column whose values share no type is text, with the others as JSON."""
    seen: dict[str, set[str]] = defaultdict(set)
    for record in records():
        for field, value in record.items():
            kinds = seen[field]
            if type(value) is list:
                kinds.update(("list", *(f"[{_kind(one)}" for one in value if one is not None)))
            elif value is not None:
                kinds.add(_kind(value))
    table = Table(name, tuple(_column(field, kinds) for field, kinds in seen.items()), key)
    names, typed = table.names, converter([_reader(column) for column in table.columns])
    return Dataset(table, lambda: (typed(tuple(map(record.get, names))) for record in records()))


def as_text(value: object) -> str:
    """Text as it is, and anything else as JSON."""
    plain = msgspec.to_builtins(value, enc_hook=str, str_keys=True)
    return plain if isinstance(plain, str) else msgspec.json.encode(plain).decode()


def _kind(value: object) -> str:
    if isinstance(value, str):
        if iso := _ISO.fullmatch(value):
            with suppress(ValueError):
                datetime.fromisoformat(value)
                return "datetime" if iso[1] else "date"
        return "text"
    if isinstance(value, int) and not isinstance(value, bool):
        return "int" if abs(value) <= _EXACT_IN_A_FLOAT else "long" if -(2**63) <= value < 2**63 else "other"
    return _KINDS.get(type(value), "other")


def _column(name: str, kinds: set[str]) -> Column:
    inner = {kind[1:] for kind in kinds if kind[0] == "["}
    many = "list" in kinds and len(inner) == len(kinds) - 1 and "other" not in inner
    found = inner if many else kinds
    shared: list[tuple[Kind, set[str]]] = [("int", {"int", "long"}), ("float", {"int", "float"})]
    shared += [(kind, {kind}) for kind in PYTHON_TYPES]
    return Column(name, next((kind for kind, members in shared if found and found <= members), "text"), many)


def _reader(column: Column) -> Callable[[Any], Any]:
    readers: dict[Kind, Callable[[Any], Any]] = {
        "text": lambda value: value if type(value) is str else as_text(value),
        "float": lambda value: None if math.isnan(value) else float(value),
        "date": lambda value: date.fromisoformat(value) if type(value) is str else value,
        "datetime": lambda value: datetime.fromisoformat(value) if type(value) is str else value,
    }
    read = readers.get(column.kind, PYTHON_TYPES[column.kind])
    return (lambda values: [None if one is None else read(one) for one in values]) if column.many else read
