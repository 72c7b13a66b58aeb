"""Files that are filled from the store."""

import csv
import os
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from scrapers.errors import IncompleteError, InputError
from scrapers.storage.schema import Row, Table, converter

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def check_target(target: str) -> None:
    """Refuse a target that cannot be written, before any work is done for it."""
    path = Path(target)
    if path.suffix.lower() not in _WRITERS:
        raise InputError(f"Cannot write to {target}: the name must end in {' or '.join(_WRITERS)}.")
    if path.is_dir():
        raise InputError(f"Cannot write to {target}: it is a folder.")


def write_target(target: str, table: Table, rows: Iterable[Row]) -> None:
    """Replace a file in one step, so that a failure leaves the earlier one as it was."""
    path = Path(target)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            _WRITERS[path.suffix.lower()](draft, table, rows)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        hint = " If Excel has it open, close it." if isinstance(error, PermissionError) else ""
        raise IncompleteError(f"Cannot write {target}: {error.strerror}.{hint}") from error


def _inert(text: str) -> str:
    """Text that a spreadsheet will not run as a formula."""
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _write_csv(path: Path, table: Table, rows: Iterable[Row]) -> None:
    cells = converter([column.encoder or (_inert if column.kind == "text" else None) for column in table.columns])
    with path.open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark to see UTF-8
        writer = csv.writer(file)
        writer.writerow(map(_inert, table.names))
        writer.writerows(map(cells, rows))


def _write_json_lines(path: Path, table: Table, rows: Iterable[Row]) -> None:
    names, encode = table.names, msgspec.json.Encoder().encode
    with path.open("wb") as file:
        file.writelines(encode(dict(zip(names, row, strict=True))) + b"\n" for row in rows)


def _write_json(path: Path, table: Table, rows: Iterable[Row]) -> None:
    names, encode = table.names, msgspec.json.Encoder().encode
    with path.open("wb") as file:
        file.write(b"[")
        for number, row in enumerate(rows):
            file.write((b",\n" if number else b"\n") + encode(dict(zip(names, row, strict=True))))
        file.write(b"\n]\n")


_WRITERS: dict[str, Callable[[Path, Table, Iterable[Row]], None]] = {
    ".csv": _write_csv,
    ".json": _write_json,
    ".jsonl": _write_json_lines,
}
