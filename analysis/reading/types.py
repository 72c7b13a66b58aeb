"""Types for columns that were saved as text. A column gets one only if every value is plainly of it."""

import re
from collections.abc import Iterable
from contextlib import suppress

import msgspec
import pyarrow as pa
import pyarrow.compute as pc

from scrapers.storage.arrow import arrow_type, from_arrow
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Column, Table

_WHOLE = r"-?(?:0|[1-9]\d{0,14})"  # a leading zero or a sixteenth digit marks an id
_FORMS = {
    Column("", "int"): _WHOLE,
    Column("", "float"): rf"{_WHOLE}(?:\.\d+)?(?:[eE][-+]\d\d)?",
    Column("", "bool"): "True|False|TRUE|FALSE|true|false",
    Column("", "date"): r"\d{4}-\d\d-\d\d",
    Column("", "datetime"): r"[12]\d{3}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,6})?)?(?:[-+]\d\d:\d\d|Z)?)?",
    Column("", "text", many=True): r'(?s:\[(?:".*")?\])',
}
ID_NAME = re.compile(
    r"(?i:(^|[\s_-])(id|code|zip|phone|isbn)$)|[a-z](Id|ID|Code)$|(?i:[^a-z]id$)|[编代号]码$|[编学账证工单]号$|邮编|电话|手机"
)
_ZONED = r"(?:Z|:\d\d[-+]\d\d:\d\d|\.\d+[-+]\d\d:\d\d)$"
_FIRST_LOOK = 200
_PADDED = r"^-?\d+\.\d+0$"


def typed(
    values: pa.Table, name: str, known: Iterable[Table], *, from_text: bool, is_workbook: bool = False
) -> Dataset:
    """The known table that has just these columns, if the values fit it; else a table of their own."""
    for table in known:
        if sorted(table.names) == sorted(values.column_names):
            with suppress(pa.ArrowException, msgspec.DecodeError):
                columns = list(map(_cast, values.select(table.names).columns, table.columns))
                return from_arrow(pa.table(columns, table.names), table.name, table.key)
    if from_text:
        columns = [
            cells if is_workbook and _was_text(cells) else _guessed(cells, its_name)
            for cells, its_name in zip(values.columns, values.column_names, strict=True)
        ]
        values = pa.table(columns, values.column_names)
    return from_arrow(values, name, ())


def _was_text(cells: pa.ChunkedArray) -> bool:
    """A workbook's numbers come without trailing zeros, so 1.10 was a text cell, and 1.1 would be another value."""
    return bool(pc.any(pc.match_substring_regex(cells, _PADDED)).as_py())


def _guessed(cells: pa.ChunkedArray, name: str) -> pa.ChunkedArray:
    if cells.null_count < len(cells) and not ID_NAME.search(name):
        for column, form in _FORMS.items():
            if all(_all_match(some, form) for some in (cells[:_FIRST_LOOK], cells)):
                with suppress(pa.ArrowException, msgspec.DecodeError):
                    return _cast(cells, column)
    return cells


def _all_match(cells: pa.ChunkedArray, form: str) -> bool:
    return bool(pc.all(pc.match_substring_regex(cells, f"^(?:{form})$"), min_count=0).as_py())


def _cast(cells: pa.ChunkedArray, column: Column) -> pa.ChunkedArray:
    wanted = arrow_type(column)
    if not pa.types.is_large_string(cells.type):
        return cells.cast(wanted)
    if column.many and (decode := column.decoder):
        return pa.chunked_array([[None if cell is None else decode(cell) for cell in cells.to_pylist()]], wanted)
    if column.kind == "datetime":
        has_zone = pc.match_substring_regex(cells, _ZONED)
        naive = pc.assume_timezone(pc.if_else(has_zone, None, cells).cast(pa.timestamp("us")), wanted.tz)
        return pc.coalesce(naive, pc.if_else(has_zone, cells, None).cast(wanted))
    return cells.cast(wanted)
