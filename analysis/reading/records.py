"""JSON and JSON Lines, in the shapes that scrapers, APIs and pandas write."""

import json
import re
from pathlib import Path
from typing import Any

import msgspec

from scrapers.storage import InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.inference import from_records
from scrapers.storage.text_files import recognise

_BETWEEN_VALUES = re.compile(r"[\s,\ufeff]*")
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def read_records(path: Path, notes: list[str]) -> Dataset:
    """The suffix does not matter: values may follow each other, as they do in a file that was appended to."""
    values = _values(str(recognise(path.read_bytes(), path)), path)
    if len(values) == 1 and path.suffix.lower() == ".json":
        values = _unwrapped(values[0], path, notes)
    elif all(isinstance(value, list) and all(isinstance(one, dict) for one in value) for value in values):
        values = [record for value in values for record in value]
    records = list(map(_record, values))
    return from_records(path.stem, lambda: records)


def _values(text: str, path: Path) -> list[Any]:
    try:
        is_array = text[:100].lstrip().startswith("[")
        return [msgspec.json.decode(text)] if is_array else msgspec.json.Decoder().decode_lines(text)
    except (msgspec.DecodeError, RecursionError):
        pass  # the standard decoder also takes NaN, and can say where a mistake is
    decoder, values, at = json.JSONDecoder(strict=False, parse_constant=lambda _: None), [], 0
    try:
        while (gap := _BETWEEN_VALUES.match(text, at)) and (at := gap.end()) < len(text):
            value, at = decoder.raw_decode(text, at)
            values.append(value)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{path} is not valid JSON at line {error.lineno}, column {error.colno}: {error.msg}."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(f"{path} nests too deeply, or has a number too long, to be a table.") from None
    return list(json.loads(_LONE_SURROGATE.sub("\ufffd", json.dumps(values, ensure_ascii=False))))


def _unwrapped(value: Any, path: Path, notes: list[str]) -> list[Any]:
    """The list of rows in a file's one value."""
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise InputError(f"{path} holds a single value, not a table.")
    if isinstance(value.get("columns"), list) and isinstance(value.get("data"), list):
        return [
            dict(zip(map(str, value["columns"]), row, strict=False)) if isinstance(row, list) else row
            for row in value["data"]
        ]
    if lists := _lists_of_objects(value):
        if len(lists) > 1 and "data" not in lists:
            raise InputError(f"{path} holds several lists ({', '.join(lists)}). Save the one that you want by itself.")
        name = "data" if "data" in lists else next(iter(lists))
        notes.append(f"Read the list {name}, and nothing around it.")
        return lists[name]
    parts = list(value.values())
    if parts and all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts):
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if parts and all(isinstance(part, dict) for part in parts):
        labels = dict.fromkeys(label for part in parts for label in part)
        if all(label.isdecimal() for label in labels):  # pandas' default: each column by row number
            return [{name: column.get(label) for name, column in value.items()} for label in labels]
        is_numbered = list(value) == [str(at) for at in range(len(value))]
        return parts if is_numbered else [{"key": label, **record} for label, record in value.items()]
    return [value]


def _lists_of_objects(value: dict[str, Any], prefix: str = "") -> dict[str, list[Any]]:
    found = {}
    for name, part in value.items():
        if isinstance(part, list) and part and all(isinstance(one, dict) for one in part):
            found[prefix + name] = part
        elif isinstance(part, dict) and not prefix:
            found |= _lists_of_objects(part, f"{name}.")
    return found


def _record(value: Any) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    return {f"column_{at}": one for at, one in enumerate(value if isinstance(value, list) else [value], 1)}
