"""Near-duplicate text, found by SimHash with an index: a row is compared with a few candidates, not with all."""

from scrapers.storage.run import Run
from scrapers.storage.schema import Row

MOST_DIFFERENT_BITS = 7
_BANDS, _BAND_BITS = 4, 16


class Copies:
    """Fills a table's `duplicate_of` column with the key of an earlier row whose text is nearly the same."""

    def __init__(self, run: Run) -> None:
        self._run, self._sql = run, run.store.sql
        self._mark = run.table.names.index("duplicate_of")
        # Hashes that differ in at most 7 bits have a band that differs in at most one.
        probes = ", ".join(f"?{2 + at}" for at in range(_BANDS * (_BAND_BITS + 1)))
        self._candidates = f"SELECT hash, key FROM _simhashes WHERE target = ?1 AND band IN ({probes})"

    def marked(self, row: Row, value: int | None) -> Row:
        """The row with its mark, given its SimHash. Only originals enter the index, so copies add no work."""
        target, key = self._run.table.name, str(self._run.key_of(row)[0])
        self._sql.execute("DELETE FROM _simhashes WHERE target = ? AND key = ?", (target, key))
        original = None
        if value is not None:
            bands = [at << _BAND_BITS | (value >> at * _BAND_BITS) & 0xFFFF for at in range(_BANDS)]
            probes = bands + [band ^ 1 << bit for band in bands for bit in range(_BAND_BITS)]
            found = self._sql.execute(self._candidates, (target, *probes))
            distance, nearest = min(
                (((int.from_bytes(other) ^ value).bit_count(), its_key) for other, its_key in found), default=(64, None)
            )
            if distance <= MOST_DIFFERENT_BITS:
                original = nearest
            else:
                entries = [(target, band, key, value.to_bytes(8)) for band in bands]
                self._sql.executemany("INSERT INTO _simhashes VALUES (?, ?, ?, ?)", entries)
        return (*row[: self._mark], original, *row[self._mark + 1 :])
