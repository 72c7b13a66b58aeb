"""Datasets as Arrow, which is the way to Parquet and to pandas."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from scrapers.storage.dataset import Dataset, in_portions
from scrapers.storage.inference import as_text
from scrapers.storage.schema import Column, Kind, Row, Table, decimal_kind

_ZONE = "+08:00"  # a named zone would need a database that Windows lacks
_TYPES: dict[Kind, pa.DataType] = {
    "text": pa.large_string(),
    "int": pa.int64(),
    "float": pa.float64(),
    "bool": pa.bool_(),
    "date": pa.date32(),
    "datetime": pa.timestamp("us", _ZONE),
}
_KINDS: dict[Kind, tuple[Callable[[pa.DataType], bool], ...]] = {
    "text": (pa.types.is_string, pa.types.is_large_string, pa.types.is_string_view, pa.types.is_null),
    "int": (pa.types.is_signed_integer, pa.types.is_uint8, pa.types.is_uint16, pa.types.is_uint32),
    "float": (pa.types.is_floating,),
    "bool": (pa.types.is_boolean,),
    "date": (pa.types.is_date,),
    "datetime": (pa.types.is_timestamp,),
}
_ROWS_AT_ONCE = 20_000


def arrow_type(column: Column) -> pa.DataType:
    """The type of a column's values."""
    return pa.list_(_TYPES[column.kind]) if column.many else _TYPES[column.kind]


def schema_of(table: Table) -> pa.Schema:
    """A table's columns in Arrow's types."""
    return pa.schema((column.name, arrow_type(column)) for column in table.columns)


def as_arrow(dataset: Dataset) -> pa.Table:
    """All of a dataset, in memory."""
    return pa.Table.from_batches(batches_of(dataset), schema_of(dataset.table))


def batches_of(dataset: Dataset) -> Iterator[pa.RecordBatch]:
    """A dataset's rows, some thousands at a time."""
    if dataset.batches:
        return dataset.batches()
    schema = schema_of(dataset.table)
    portions = in_portions(dataset.rows(), _ROWS_AT_ONCE, most_characters=10_000_000)
    return (pa.record_batch(list(zip(*portion, strict=True)), schema) for portion in portions)


def column_for(field: pa.Field) -> Column:
    """The column that holds an Arrow field's values. What has no kind of its own, such as a struct, is JSON text."""
    many = pa.types.is_list(field.type) or pa.types.is_large_list(field.type)
    kind = _kind(field.type.value_type if many else field.type)
    return Column(field.name, kind, many) if kind else Column(field.name)


def from_batches(table: Table, batches: Callable[[], Iterable[pa.RecordBatch]]) -> Dataset:
    """A dataset over batches whose fields `column_for` has turned into the table's columns."""
    schema = schema_of(table)

    def typed() -> Iterator[pa.RecordBatch]:
        return (pa.record_batch(list(map(_cast, batch.columns, schema.types)), schema) for batch in batches())

    def rows() -> Iterator[Row]:
        for batch in typed():
            for start in range(0, len(batch), _ROWS_AT_ONCE):
                yield from zip(*(part.to_pylist() for part in batch.slice(start, _ROWS_AT_ONCE).columns), strict=True)

    return Dataset(table, rows, typed)


def from_arrow(values: pa.Table, name: str, key: tuple[str, ...]) -> Dataset:
    """A dataset over a table in memory. It has the key only if that tells all rows apart."""
    table = Table(name, tuple(map(column_for, values.schema)), key if is_key(values, key) else ())
    return from_batches(table, values.to_batches)


def is_key(values: pa.Table, key: tuple[str, ...]) -> bool:
    """Whether these columns tell all rows apart. A database would merge the rows that they do not."""
    is_filled = bool(key) and all(part in values.column_names and not values[part].null_count for part in key)
    return is_filled and values.select(key).group_by(list(key)).aggregate([]).num_rows == values.num_rows


def _kind(given: pa.DataType) -> Kind | None:
    given = given.value_type if pa.types.is_dictionary(given) else given
    if pa.types.is_decimal(given):
        return decimal_kind(given.precision, given.scale)
    return next((kind for kind, tests in _KINDS.items() if any(test(given) for test in tests)), None)


def _cast(values: Any, wanted: pa.DataType) -> Any:
    if wanted == _TYPES["text"] and not _kind(values.type):
        return pa.array([None if value is None else as_text(value) for value in values.to_pylist()], wanted)
    if pa.types.is_timestamp(values.type) and not values.type.tz:
        values = pc.assume_timezone(values, _ZONE)
    values = values.cast(wanted, safe=not pa.types.is_temporal(wanted))  # nanoseconds are dropped
    return pc.if_else(pc.is_nan(values), None, values) if pa.types.is_floating(wanted) else values
