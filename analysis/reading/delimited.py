"""The cells of a CSV or TSV file, as text."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from analysis.reading.layout import LayoutProblemError, head_rows
from analysis.reading.ragged import Mender
from scrapers.storage.targets.plain import FORMULA
from scrapers.storage.text_files import recognise
from scrapers.values.text import counted

_SAMPLE_BYTES, _SAMPLE_ROWS = 1 << 20, 300
# A bar or a full-width comma is as often inside a value, so those must do better to be chosen.
_HANDICAPS = {"\t": 0, ",": 0, ";": 0, "|": 0.25, "，": 0.25}
_DECLARED = re.compile(r'"?sep=(.)"?[\r\n]')
_FULL_WIDTH, _UNIT_SEPARATOR = "，", "\x1f"
_BLOCK_BYTES = 16 << 20  # also the longest row


def read_delimited(path: Path, notes: list[str]) -> pa.Table:
    """Every line of the file, titles and header included, in the table's number of columns."""
    reading = recognise(path)
    sample = reading.raw[:_SAMPLE_BYTES].decode(reading.encoding, errors="ignore").removeprefix("\ufeff")
    if not sample.strip():
        raise LayoutProblemError("it is empty")
    separator, width = _dialect(sample)
    data, encoding = reading.raw, reading.encoding
    if separator == _FULL_WIDTH:  # Arrow splits at single bytes
        data, encoding = str(reading).replace(separator, _UNIT_SEPARATOR).encode(), "utf-8"
    del reading
    splitter = _UNIT_SEPARATOR if separator == _FULL_WIDTH else separator
    grid, uneven = _parse(data, encoding, splitter, width)
    if data.count(b'"') % 2 and encoding != "utf_16":
        _refuse_open_quote(grid, uneven)
    if uneven:
        grid = _with_uneven(grid, uneven, splitter, separator, notes)
    return pa.table(list(map(_without_apostrophes, grid.columns)), grid.column_names) if b"'" in data else grid


def _dialect(sample: str) -> tuple[str, int]:
    """The separator that splits most lines alike, and the number of columns."""
    declared, fits = _DECLARED.match(sample), []
    for separator, handicap in ({declared[1]: 0} if declared else _HANDICAPS).items():
        widths = [len(row) for row in _rows(sample, separator)[:_SAMPLE_ROWS] if "".join(row).strip()] or [1]
        usual = max(Counter(widths).items(), key=lambda entry: entry[::-1])[0]
        # Unquoted commas make rows wider than the header, perhaps most of them.
        width = next(
            one for one in widths if one == usual or (1 < one < usual and widths.count(one) > max(1, len(widths) / 20))
        )
        share = sum(one >= width for one in widths) / len(widths)
        fits.append((share - handicap if width > 1 else 0.3, width, separator))
    _, width, separator = max(fits, key=lambda fit: fit[:2])
    return ("," if width == 1 and not declared else separator), width


def _rows(text: str, separator: str) -> list[list[str]]:
    csv.field_size_limit(max(csv.field_size_limit(), _BLOCK_BYTES))
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def _parse(data: bytes | bytearray, encoding: str, separator: str, width: int) -> tuple[pa.Table, dict[int, str]]:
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


def _refuse_open_quote(grid: pa.Table, uneven: dict[int, str]) -> None:
    """A quote that is never closed takes the rest of the file into one cell."""
    last = len(grid) + len(uneven) - 1
    if (uneven[last] if last in uneven else grid.columns[-1][-1].as_py()).endswith(("\n", "\r")) or uneven.get(
        last, ""
    ).count('"') % 2:
        raise LayoutProblemError(f'row {last + 1:,} opens a quote (") that is never closed. Close it or remove it')


def _with_uneven(grid: pa.Table, uneven: dict[int, str], splitter: str, separator: str, notes: list[str]) -> pa.Table:
    mender, rows = Mender(head_rows(grid), grid.num_columns, separator), []
    for place, text in uneven.items():
        fields = next(iter(_rows(text, splitter)), [])
        if (
            len(fields) < grid.num_columns
            and text.count("\n") > 1
            and fields[-1].count(splitter) > 2 * grid.num_columns
        ):
            raise LayoutProblemError(f'row {place + 1:,} has a stray quote ("), which joins it with the next rows')
        rows.append(mender.fitted(fields, place))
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
