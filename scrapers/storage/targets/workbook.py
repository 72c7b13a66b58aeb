"""XLSX with real types. What exceeds Excel's limits goes on in further sheets."""

import math
import re
import tempfile
import unicodedata
import zlib
from collections.abc import Callable
from datetime import date, datetime
from itertools import chain, islice
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from scrapers.errors import IncompleteError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Column, Row
from scrapers.values.days import BEIJING
from scrapers.values.text import counted

LONG_TEXT = "long text"
"""The sheet with the rest of each text that a cell cannot hold: its row in the table, its column, and the pieces."""
LONG_TEXT_HEADER = ["row", "column", "check", "continues"]

MOST_ROWS, _MOST_COLUMNS = 1_048_575, 16_384
_MOST_UNITS = 32_767  # of UTF-16, in a cell
SHORTEST_PIECE = _MOST_UNITS // 2
_MOST_DIGITS = 15
_SAMPLE_ROWS, _WIDEST = 1000, 60


def write_workbook(path: Path, dataset: Dataset) -> tuple[int, list[str]]:
    """Rows go straight to the disk, so widths are fitted to the first thousand."""
    if len(dataset.table.columns) > _MOST_COLUMNS:
        raise IncompleteError(f"Excel holds at most {_MOST_COLUMNS:,} columns. Write a .csv or .parquet file.")
    with tempfile.TemporaryDirectory(prefix="shisui-", ignore_cleanup_errors=True) as scratch:
        book = _Book(Workbook(path, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}), dataset)
        try:
            return book.fill()
        except FileCreateError as error:
            raise error.args[0] from None


def sheet_name(first: str, number: int) -> str:
    """The name of a table's second or later sheet."""
    return f"{first} ({number})"


def check_of(start: str) -> str:
    """What finds the start of a long text again, after its rows have been sorted."""
    return f"#{zlib.crc32(start.encode()):08x}"


class _Book:
    def __init__(self, book: Workbook, dataset: Dataset) -> None:
        self._book, self._table, self._rows = book, dataset.table, dataset.rows()
        self._sample = list(islice(self._rows, _SAMPLE_ROWS))
        self._name = re.sub(r"[\[\]:*?/\\'\s]", "_", self._table.name)[:25] or "data"
        self._heading = book.add_format({"bold": True, "bottom": 1})
        self._day = book.add_format({"num_format": "yyyy-mm-dd"})
        self._moment = book.add_format({"num_format": "yyyy-mm-dd hh:mm:ss"})
        self._count = self._sheets = self._long_texts = 0

    def fill(self) -> tuple[int, list[str]]:
        writers = [self._writer(column) for column in self._table.columns]
        self._add_sheet()
        for row in chain(self._sample, self._rows):
            if self._count == self._sheets * MOST_ROWS:
                self._add_sheet()
            line = self._count % MOST_ROWS + 1
            self._count += 1
            for at, value in enumerate(row):
                if value is not None:
                    writers[at](line, at, value)
        self._book.close()
        remarks = [f"A sheet holds {MOST_ROWS:,} rows, so they fill {self._sheets} sheets."] * (self._sheets > 1)
        if self._long_texts:
            longer = f"The rest of {counted(self._long_texts, 'longer text')} is on the sheet '{LONG_TEXT}'."
            remarks.append(f"A cell holds {_MOST_UNITS:,} characters. {longer}")
        return self._count, remarks

    def _add_sheet(self) -> None:
        self._sheets += 1
        sheet = self._book.add_worksheet(sheet_name(self._name, self._sheets) if self._sheets > 1 else self._name)
        sheet.freeze_panes(1, 0)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for at, column in enumerate(self._table.columns):
            sheet.set_column(at, at, _width(column, at, self._sample))
            _write_text(sheet, 0, at, column.name, self._heading)
        self._sheet = sheet

    def _writer(self, column: Column) -> Callable[[int, int, Any], object]:
        if column.many and (encode := column.encoder):
            return lambda line, at, values: self._text(line, at, encode(values))
        if column.kind == "bool":
            return lambda line, at, value: self._sheet.write_boolean(line, at, value)
        writers: dict[str, Callable[[int, int, Any], object]] = {"text": self._text, "int": self._whole}
        return writers.get(column.kind, self._number if column.kind == "float" else self._time)

    def _whole(self, line: int, at: int, value: int) -> None:
        if abs(value) < 10**_MOST_DIGITS:
            self._sheet.write_number(line, at, value)
        else:
            self._text(line, at, str(value))

    def _number(self, line: int, at: int, value: float) -> None:
        if math.isfinite(value):
            self._sheet.write_number(line, at, value)
        else:
            self._text(line, at, str(value))

    def _time(self, line: int, at: int, value: date) -> None:
        if value.year <= 1900:  # Excel's calendar starts there, with a day that never was
            self._text(line, at, value.isoformat())
        elif isinstance(value, datetime):
            self._sheet.write_datetime(line, at, value.astimezone(BEIJING).replace(tzinfo=None), self._moment)
        else:
            self._sheet.write_datetime(line, at, value, self._day)

    def _text(self, line: int, at: int, text: str) -> None:
        if len(text) > SHORTEST_PIECE:
            text, *rest = _pieces(text)
            if rest:
                self._continue([str(self._count), self._table.columns[at].name, check_of(text), *rest])
        _write_text(self._sheet, line, at, text)

    def _continue(self, cells: list[str]) -> None:
        if not self._long_texts:
            self._book.add_worksheet(LONG_TEXT).write_row(0, 0, LONG_TEXT_HEADER, self._heading)
        self._long_texts += 1
        for at, cell in enumerate(cells):
            _write_text(self._book.get_worksheet_by_name(LONG_TEXT), self._long_texts, at, cell)


def _write_text(sheet: Any, line: int, at: int, text: str, *style: object) -> None:
    if text.startswith("<r>") and text.endswith("</r>"):  # XlsxWriter would take it for its own markup
        sheet.write_rich_string(line, at, text[0], text[1], text[2:], *style)
    else:
        sheet.write_string(line, at, text, *style)


def _pieces(text: str) -> list[str]:
    size = _MOST_UNITS if max(text) <= "\uffff" else SHORTEST_PIECE
    fits = len(text.encode("utf-16-le")) <= 2 * _MOST_UNITS
    return [text] if fits else [text[start : start + size] for start in range(0, len(text), size)]


def _width(column: Column, at: int, sample: list[Row]) -> int:
    encode = column.encoder or str
    texts = [column.name, *(encode(row[at])[:_WIDEST] for row in sample if row[at] is not None)]
    widest = max(sum(1 + (unicodedata.east_asian_width(one) in "WF") for one in text) for text in texts)
    return min(_WIDEST, max(widest, 10 * (column.kind == "date"), 19 * (column.kind == "datetime"), 4) + 2)
