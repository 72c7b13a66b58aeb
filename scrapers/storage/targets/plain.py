"""CSV, JSON and JSON Lines."""

import csv
import re
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any

import msgspec

from scrapers.storage.dataset import Dataset, in_batches
from scrapers.storage.schema import converter

FORMULA = r"'*[=+\-@\t\r]"
"""Text that gets an apostrophe in CSV. So does what already has one there, which lets a reader take it off again."""

_is_formula = re.compile(FORMULA).match
_ROWS_AT_ONCE = 200


def write_csv(path: Path, dataset: Dataset) -> tuple[int, list[str]]:
    """CSV for Excel."""
    columns, count = dataset.table.columns, 0
    cells = converter([column.encoder or (_inert if column.kind == "text" else None) for column in columns])
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
        writer = csv.writer(file, quoting=csv.QUOTE_ALL if len(columns) == 1 else csv.QUOTE_MINIMAL)
        writer.writerow(map(_inert, dataset.table.names))
        for batch in in_batches(dataset.rows(), _ROWS_AT_ONCE):
            writer.writerows(map(cells, batch))
            count += len(batch)
    return count, []


def write_json_lines(path: Path, dataset: Dataset) -> tuple[int, list[str]]:
    """One object a line."""
    encoder, count = msgspec.json.Encoder(), 0
    with path.open("wb") as file:
        for batch in _objects(dataset):
            file.write(encoder.encode_lines(batch))
            count += len(batch)
    return count, []


def write_json(path: Path, dataset: Dataset) -> tuple[int, list[str]]:
    """An array of objects, each on a line of its own."""
    encoder, count = msgspec.json.Encoder(), 0
    with path.open("wb") as file:
        file.write(b"[")
        for batch in _objects(dataset):
            file.write((b",\n" if count else b"\n") + b",\n".join(map(encoder.encode, batch)))
            count += len(batch)
        file.write(b"\n]\n")
    return count, []


def _inert(text: str) -> str:
    return f"'{text}" if _is_formula(text) else text


def _objects(dataset: Dataset) -> Iterator[list[Any]]:
    names = dataset.table.names
    if any(re.search(r'[\x00-\x1f"\\]', name) for name in names):  # which a struct's fields may not hold
        return in_batches((dict(zip(names, row, strict=True)) for row in dataset.rows()), _ROWS_AT_ONCE)
    fields = {f"f{at}": name for at, name in enumerate(names)}
    return in_batches(starmap(msgspec.defstruct("Row", fields, rename=fields, gc=False), dataset.rows()), _ROWS_AT_ONCE)
