"""The cells of a CSV or TSV file, as text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import suppress
from mmap import ACCESS_READ, mmap
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from analysis.reading.headers import header_votes
from analysis.reading.layout import LayoutProblemError, head_rows
from analysis.reading.ragged import Mender
from scrapers.storage.targets.plain import FORMULA
from scrapers.storage.text_files import recognise
from scrapers.values.text import counted

_Bytes = bytes | mmap
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 1 << 18, 300
# A bar or a full-width comma is as often inside a value, so those must do better to be chosen.
_HANDICAPS = {"\t": 0, ",": 0, ";": 0, "|": 0.25, "，": 0.25}
_LEAST_SHARE = 0.3
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]')
_FULL_WIDTH, _UNIT_SEPARATOR = "，", "\x1f"
_BLOCK_BYTES = 16 << 20  # also the longest row


def read_delimited(path: Path, notes: list[str]) -> pa.Table:
    """Every line of the file, titles and header included, in the table's number of columns."""
    with path.open("rb") as file:  # mapped, which spares a large file one copy
        data: _Bytes = mmap(file.fileno(), 0, access=ACCESS_READ) if path.stat().st_size else b""
    start = recognise(_first_lines(data), path)
    sample, encoding = str(start)[:_SAMPLE_CHARACTERS], start.encoding
    if not sample.strip():
        raise LayoutProblemError("it is empty")
    if encoding == "gb18030":
        notes.append("Read as GBK. If the text looks wrong, save the file as UTF-8.")
    separator, width = _dialect(sample)
    if separator == _FULL_WIDTH:  # Arrow splits at single bytes
        data, encoding = str(data, encoding).replace(separator, _UNIT_SEPARATOR).encode(), "utf_8"
    splitter = _UNIT_SEPARATOR if separator == _FULL_WIDTH else separator
    grid, uneven = _parse(data, encoding, splitter, width)
    if data.find(b'"') >= 0 and _line_breaks(data) >= len(grid) + len(uneven):  # some cell holds a line break
        _check_quotes(io.TextIOWrapper(io.BytesIO(data), encoding, newline=""), splitter)
    if uneven:
        grid = _with_uneven(grid, uneven, splitter, separator, notes)
    return grid if data.find(b"'") < 0 else pa.table(list(map(_without_apostrophes, grid.columns)), grid.column_names)


def _first_lines(data: _Bytes) -> bytes:
    """Some megabytes, cut after a line and at an even length, so that no character of any encoding is cut."""
    end = data.find(b"\n", _BLOCK_BYTES)
    while end > 0 and end % 2 == 0 and data[end + 1 : end + 2] != b"\0":
        end = data.find(b"\n", end + 1)
    return data[:] if end < 0 else data[: end + 2 - end % 2]


def _line_breaks(data: _Bytes) -> int:
    """How many there are, apart from one at the very end."""
    last = len(data) - 1
    return sum(data[start : min(last, start + _BLOCK_BYTES)].count(b"\n") for start in range(0, last, _BLOCK_BYTES))


def _dialect(sample: str) -> tuple[str, int]:
    """The separator that splits most lines alike, and the number of columns."""
    if declared := _DECLARED.match(sample):
        return declared[1], _fit(sample, declared[1])[1]
    fits = {separator: _fit(sample, separator) for separator in _HANDICAPS}
    separator = max(fits, key=lambda its: (fits[its][0] - _HANDICAPS[its], fits[its][1]))
    share, width = fits[separator]
    return (separator, width) if width > 1 and share - _HANDICAPS[separator] > _LEAST_SHARE else (",", 1)


def _fit(sample: str, separator: str) -> tuple[float, int]:
    """The share of lines that a separator splits into enough columns, and how many those are."""
    rows = [row for row in _rows(sample, separator)[:_SAMPLE_ROWS] if "".join(row).strip()] or [[""]]
    widths = list(map(len, rows))
    usual = max(Counter(widths).items(), key=lambda entry: entry[::-1])[0]
    even = [row for row in rows if len(row) == usual]
    if usual == 1 or (separator not in ",\t" and widths[0] == 1 and header_votes(even[0], even[1:]) <= 0):
        return 0, 1  # such as one column of sentences under its name
    # Unquoted commas make rows wider than the header, perhaps most of them.
    width = next(
        one for one in widths if one == usual or (1 < one < usual and widths.count(one) > max(1, len(rows) / 20))
    )
    share = sum(one >= width for one in widths) / len(widths)
    # And every row may leave out its last cells.
    is_wider = widths[0] > usual and header_votes(rows[0][:usual], even) > 0 >= header_votes(even[0], even[1:])
    return share, widths[0] if is_wider else width


def _rows(text: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), _BLOCK_BYTES))
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def _parse(data: _Bytes, encoding: str, separator: str, width: int) -> tuple[pa.Table, dict[int, str]]:
    """The rows that have `width` fields, and the text of the others by their place in the file."""
    names, uneven = [str(at) for at in range(width)], {}

    def keep(row: pyarrow.csv.InvalidRow) -> str:
        uneven[row.number - 1] = row.text
        return "skip"

    def read(block_size: int, handler: Callable[[pyarrow.csv.InvalidRow], str] | None) -> pa.Table:
        return pyarrow.csv.read_csv(
            pa.py_buffer(data),
            pyarrow.csv.ReadOptions(
                column_names=names, encoding=encoding, use_threads=not handler, block_size=block_size
            ),
            pyarrow.csv.ParseOptions(
                delimiter=separator, newlines_in_values=True, ignore_empty_lines=False, invalid_row_handler=handler
            ),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.large_string())),
        )

    if len(data) > _BLOCK_BYTES and encoding == "utf_8":
        with suppress(pa.ArrowInvalid):  # threads are quicker, but cannot say where an uneven row is
            return read(_BLOCK_BYTES // 4, None), uneven
    try:
        return read(_BLOCK_BYTES, keep), uneven
    except pa.ArrowInvalid as error:
        is_long = "straddl" in str(error)
        reason = f"a row is over {_BLOCK_BYTES >> 20} MB, or a quote is never closed" if is_long else str(error)
        raise LayoutProblemError(reason) from None


def _check_quotes(text: Iterable[str], separator: str) -> None:
    """A stray quote takes the rows up to the next one into one cell, and that cell then ends badly."""
    reader = csv.reader(text, delimiter=separator, strict=True)
    while True:
        first = reader.line_num + 1
        try:
            next(reader)
        except StopIteration:
            return
        except csv.Error:
            if reader.line_num > first:
                raise LayoutProblemError(
                    f'line {first:,} opens a quote (") that is never closed as it should be. Close it or remove it'
                ) from None


def _with_uneven(grid: pa.Table, uneven: dict[int, str], splitter: str, separator: str, notes: list[str]) -> pa.Table:
    mender, rows = Mender(head_rows(grid), grid.num_columns, separator), []
    for place, text in uneven.items():
        rows.append(mender.fitted(next(iter(_rows(text, splitter)), []), place))
    for at, mended in mender.joined.items():
        where = f"{counted(len(mended), 'row')}, such as row {mended[0] + 1:,}"
        notes.append(f"Joined unquoted separators back into column {at + 1} in {where}.")
    places = np.fromiter(uneven, int)
    even = np.setdiff1d(np.arange(len(grid) + len(places)), places, assume_unique=True)
    uneven_rows = pa.table(list(zip(*rows, strict=True)), schema=grid.schema)
    return pa.concat_tables([grid, uneven_rows]).take(np.argsort(np.concatenate([even, places])))


def _without_apostrophes(cells: pa.ChunkedArray) -> pa.ChunkedArray:
    """Shisui's own CSV keeps a spreadsheet from running text as a formula by putting one before it."""
    return (
        pc.replace_substring_regex(cells, f"^'({FORMULA})", r"\1")
        if pc.any(pc.starts_with(cells, "'")).as_py()
        else cells
    )
