"""Parquet, with the table's name and key in its metadata."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain, islice
from pathlib import Path

import msgspec
import pyarrow as pa
import pyarrow.parquet as pq

from scrapers.errors import InputError
from scrapers.storage.arrow import batches_of, column_for, from_batches, is_key, schema_of
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table

_MARK = b"shisui"


def write_parquet(path: Path, dataset: Dataset) -> tuple[int, list[str]]:
    """One row group for each batch."""
    table, count = dataset.table, 0
    schema = schema_of(table).with_metadata({_MARK: msgspec.json.encode((table.name, table.key))})
    batches = batches_of(dataset)
    first = list(islice(batches, 1))
    # A dictionary of texts that hardly repeat, and their least and greatest, take a third of the time for no gain.
    varied = {name for batch in first for name in table.names if _is_varied(batch[name])}
    rest = [name for name in table.names if name not in varied]
    with path.open("wb") as file, pq.ParquetWriter(file, schema, use_dictionary=rest, write_statistics=rest) as writer:
        for batch in chain(first, batches):
            writer.write_batch(batch)
            count += len(batch)
    return count, []


def read_parquet(path: Path) -> Dataset:
    """Anyone's Parquet file. The row numbers that pandas leaves in one are no column."""
    with _translated(path):
        schema = pq.read_schema(path)
        mark = (schema.metadata or {}).get(_MARK)
        name, key = msgspec.json.decode(mark, type=tuple[str, tuple[str, ...]]) if mark else (path.stem, ())
        # The mark survives what other programs do to the rows.
        has_key = key and set(key) <= set(schema.names) and is_key(pq.read_table(path, columns=list(key)), key)
    fields = [field for field in schema if not field.name.startswith("__index_level_")]
    table = Table(name, tuple(map(column_for, fields)), key if has_key else ())

    def batches() -> Iterator[pa.RecordBatch]:
        with _translated(path), pq.ParquetFile(path) as file:
            yield from (batch.select(table.names) for batch in file.iter_batches())

    return from_batches(table, batches)


def _is_varied(values: pa.Array) -> bool:
    return bool(pa.types.is_large_string(values.type) and len(values.slice(0, 1000).unique()) > 500)


@contextmanager
def _translated(path: Path) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError) as error:
        raise InputError(f"{path} is not a whole Parquet file ({str(error).strip()}).") from error
