"""A file as a source, by its suffix."""

from collections.abc import Callable, Iterable
from pathlib import Path

import pyarrow as pa

from analysis.reading import layout, types
from analysis.reading.source import Source
from scrapers.storage import InputError
from scrapers.storage.arrow import as_arrow
from scrapers.storage.schema import Table

_DELIMITED, _WORKBOOKS, _JSON = (".csv", ".tsv", ".txt"), (".xlsx", ".xls", ".xlsm"), (".json", ".jsonl", ".ndjson")


def read_file(path: Path, known: Callable[[], Iterable[Table]]) -> Source:
    """Parquet is streamed, and the other formats are read whole. `BOOK.xlsx#NAME` chooses a sheet."""
    name, mark, sheet = path.name.rpartition("#")
    path, sheet = (path.with_name(name), sheet) if mark and name.lower().endswith(_WORKBOOKS) else (path, "")
    suffix = path.suffix.lower()
    if not path.is_file():
        raise InputError(f"{path} is a folder. Name a file in it." if path.is_dir() else f"There is no file {path}.")
    notes: list[str] = []
    try:
        if suffix == ".parquet":
            from scrapers.storage.targets.parquet import read_parquet

            return Source(path.name, read_parquet(path))
        if suffix in _JSON:
            from analysis.reading.records import read_records

            records = as_arrow(read_records(path, notes))
            return Source(path.name, types.typed(records, path.stem, known(), from_text=False), notes)
        cells, has_header = layout.table_in(_grid(path, sheet, notes), notes)
    except OSError as error:
        hint = " If Excel has it open, close it." if isinstance(error, PermissionError) else ""
        raise InputError(f"Cannot read {path}: {error.strerror or error}.{hint}") from error
    except UnicodeError:
        raise InputError(f"Cannot read {path}: it mixes text encodings. Save it as UTF-8.") from None
    except layout.LayoutProblemError as error:
        raise InputError(f"Cannot read {path}: {error}.") from None
    dataset = types.typed(cells, path.stem, known(), from_text=True, is_workbook=suffix in _WORKBOOKS)
    return Source(path.name, dataset, notes, has_header)


def _grid(path: Path, sheet: str, notes: list[str]) -> pa.Table:
    if path.suffix.lower() in _DELIMITED:
        from analysis.reading.delimited import read_delimited

        return read_delimited(path, notes)
    if path.suffix.lower() in _WORKBOOKS:
        from analysis.reading.workbooks import read_workbook

        return read_workbook(path, sheet, notes)
    raise InputError(f"Cannot read {path}: a source is a .csv, .tsv, .xls, .xlsx, .json, .jsonl or .parquet file.")
