"""A typed table with its rows, wherever they are. Targets take one, and sources give one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from scrapers.storage.schema import Row, Table

T = TypeVar("T")


@dataclass(frozen=True)
class Dataset:
    """`rows` starts afresh each time that it is called, so nothing has to be held in memory."""

    table: Table
    rows: Callable[[], Iterator[Row]]
    batches: Callable[[], Iterator[Any]] | None = None
    """The same rows as Arrow record batches, where the source has them in that form."""

    def where(self, keeps: Callable[[Row], bool]) -> "Dataset":
        """Only some of the rows."""
        return Dataset(self.table, lambda: filter(keeps, self.rows()))


def in_batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Lists of at most `size` items."""
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def in_portions(rows: Iterable[Row], most_rows: int, most_characters: int) -> Iterator[list[Row]]:
    """Batches that stay small where rows hold long texts. Their size is judged by every tenth row."""
    portion: list[Row] = []
    size = 0
    for ten in in_batches(rows, 10):
        portion += ten
        size += 10 * len(repr(ten[0]))
        if len(portion) >= most_rows or size >= most_characters:
            yield portion
            portion, size = [], 0
    if portion:
        yield portion
