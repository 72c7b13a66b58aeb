"""Near-duplicate text, found by SimHash with an index: a row is compared with a few candidates, not with all."""

from array import array
from collections import defaultdict
from functools import partial

from scrapers.storage.run import Run
from scrapers.storage.schema import Row

MOST_DIFFERENT_BITS = 7
_BANDS, _BAND_BITS = 4, 16
_FLIPS = (0, *(1 << bit for bit in range(_BAND_BITS)))


class Copies:
    """Fills a table's `duplicate_of` column with the key of an earlier row whose text is nearly the same.

    The store has each original's hash. Their index is in memory: 32 bytes an original, and at most 45 MB more.
    """

    def __init__(self, run: Run) -> None:
        self._run, self._sql, self._target = run, run.store.sql, run.table.name
        self._mark = run.table.names.index("duplicate_of")
        self._index: dict[int, array[int]] = defaultdict(partial(array, "Q"))
        for (stored,) in self._sql.execute("SELECT hash FROM _simhashes WHERE target = ?", (self._target,)):
            self._enter(int.from_bytes(stored))

    def marked(self, row: Row, value: int | None) -> Row:
        """The row with its mark, given its SimHash. Only originals enter the index, so copies add no work."""
        key = str(self._run.key_of(row)[0])
        self._forget(key)
        original = None if value is None else self._original(value)
        if value is not None and original is None:
            self._sql.execute("INSERT INTO _simhashes VALUES (?, ?, ?)", (self._target, key, value.to_bytes(8)))
            self._enter(value)
        return (*row[: self._mark], original, *row[self._mark + 1 :])

    def _original(self, value: int) -> str | None:
        # Hashes that differ in at most 7 bits have a band that differs in at most one.
        buckets = [self._index.get(band ^ flip, ()) for band in _bands(value) for flip in _FLIPS]
        near = [other for bucket in buckets for other in bucket if (other ^ value).bit_count() <= MOST_DIFFERENT_BITS]
        if not near:
            return None
        nearest = min(near, key=lambda other: (other ^ value).bit_count())
        query = "SELECT key FROM _simhashes WHERE target = ? AND hash = ?"
        return str(self._sql.execute(query, (self._target, nearest.to_bytes(8))).fetchone()[0])

    def _enter(self, value: int) -> None:
        for band in _bands(value):
            self._index[band].append(value)

    def _forget(self, key: str) -> None:
        its_row = "FROM _simhashes WHERE target = ? AND key = ?"
        if stored := self._sql.execute(f"SELECT hash {its_row}", (self._target, key)).fetchone():
            self._sql.execute(f"DELETE {its_row}", (self._target, key))
            value = int.from_bytes(stored[0])
            for band in _bands(value):
                self._index[band].remove(value)


def _bands(value: int) -> list[int]:
    return [at << _BAND_BITS | (value >> at * _BAND_BITS) & 0xFFFF for at in range(_BANDS)]
