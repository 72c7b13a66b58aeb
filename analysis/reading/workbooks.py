"""The cells of an Excel sheet, as text."""

from collections import defaultdict, deque
from datetime import datetime
from itertools import count, takewhile, zip_longest
from pathlib import Path
from typing import Any

import pyarrow as pa
from python_calamine import CalamineError, CalamineWorkbook, PasswordError

from analysis.reading.layout import LayoutProblemError
from scrapers.storage.targets import workbook
from scrapers.storage.targets.workbook import LONG_TEXT
from scrapers.values.text import counted


def read_workbook(path: Path, wanted: str, notes: list[str]) -> pa.Table:
    """The wanted sheet or else the longest, with the sheets on which Shisui has continued it."""
    try:
        with path.open("rb") as file:  # by content, because a file's suffix often lies about XLS and XLSX
            book = CalamineWorkbook.from_filelike(file)
        if wanted and wanted not in book.sheet_names:
            raise LayoutProblemError(f"it has no sheet {wanted}, only {', '.join(book.sheet_names)}")
        sheets = {name: book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names}
    except PasswordError:
        raise LayoutProblemError("it is locked with a password. Save a copy without one") from None
    except CalamineError as error:
        raise LayoutProblemError(
            f"it is not a whole workbook ({error}). Open it in Excel, and save it as .xlsx"
        ) from None
    first = wanted or max(sheets, key=lambda name: (name != LONG_TEXT, sheets[name].height))
    rows = sheets[first].to_python()
    later = (workbook.sheet_name(first, number) for number in count(2))
    further = list(takewhile(sheets.__contains__, later)) if len(rows) > workbook.MOST_ROWS else []
    for name in further:
        rows += sheets[name].to_python()[1:]
    if LONG_TEXT in sheets and (rests := sheets[LONG_TEXT].to_python()) and rests[0][:4] == workbook.LONG_TEXT_HEADER:
        _complete_long_texts(rows, rests[1:], notes)
        further.append(LONG_TEXT)
    if not wanted and (others := [name for name in sheets if name not in (first, *further) and sheets[name].height]):
        notes.append(f"Read the sheet {first}, and not {', '.join(others)}. To read another: {path.name}#{others[0]}")
    columns = [
        pa.array(map(_text, cells), pa.large_string(), size=len(rows)) for cells in zip_longest(*rows, fillvalue="")
    ]
    return pa.table(columns, [str(at) for at in range(len(columns))])


def _complete_long_texts(rows: list[list[Any]], rests: list[list[Any]], notes: list[str]) -> None:
    waiting: dict[str, deque[str]] = defaultdict(deque)
    for _, _, check, *pieces in rests:
        waiting[check].append("".join(pieces))
    for row in rows:
        for at, cell in enumerate(row):
            if type(cell) is str and len(cell) >= workbook.SHORTEST_PIECE and (its := waiting[workbook.check_of(cell)]):
                row[at] = cell + its.popleft()
    if left := sum(map(len, waiting.values())):
        notes.append(f"Found no start for {counted(left, 'text')} on the sheet '{LONG_TEXT}'.")


def _text(cell: object) -> str:
    if type(cell) is str:
        return cell
    if isinstance(cell, float):
        return f"{cell:.15g}" if abs(cell) < 1e15 else f"{cell:.0f}"  # as Excel shows it
    return cell.isoformat() if isinstance(cell, datetime) else str(cell)
