"""One run in the store: how it begins, continues and ends, and the rows that its pages gave."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import chain
from operator import itemgetter
from typing import Self

from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Row, Table, quoted
from scrapers.storage.store import Store
from scrapers.values.days import BEIJING

_ROWS_A_STATEMENT = 100


@dataclass
class Reading:
    """One attempt at a page. Its rows replace those of earlier attempts once it is complete."""

    page: int
    number: int
    position: int = 0


class Run:
    """Rows come and go here as SQLite holds them. Callers wrap each change in `store.transaction()`."""

    def __init__(self, store: Store, table: Table, number: int, *, resumed: bool) -> None:
        self.store, self.table, self.id, self.resumed = store, table, number, resumed
        self._sql = store.sql
        ((day, since),) = self._sql.execute("SELECT day, since FROM _runs WHERE id = ?", (number,))
        self.day = date.fromisoformat(day)
        self.since = date.fromisoformat(since) if since else None
        self._name = quoted(table.name)
        self._has_key = " AND ".join(f"{quoted(name)} = ?" for name in table.key)
        positions = [table.names.index(name) for name in table.key]
        self.key_of = (
            itemgetter(*positions) if len(positions) > 1 else itemgetter(slice(positions[0], positions[0] + 1))
        )
        self._upsert = _upsert(table, table.kept)

    @classmethod
    def begin(cls, store: Store, table: Table, signature: str, day: date, since: date | None) -> Self:
        """Start a new run."""
        started = datetime.now(BEIJING).isoformat(timespec="seconds")
        cursor = store.sql.execute(
            f"""INSERT INTO _runs (target, signature, day, since, started, rows_before)
                SELECT ?, ?, ?, ?, ?, coalesce(max(_id), 0) FROM {quoted(table.name)}""",
            (table.name, signature, day.isoformat(), since and since.isoformat(), started),
        )
        return cls(store, table, cursor.lastrowid or 0, resumed=False)

    @classmethod
    def unfinished(cls, store: Store, table: Table, signature: str, day: date) -> Self | None:
        """The same command's last run, if it has something left to do and its day still serves."""
        query = "SELECT id, day, finished FROM _runs WHERE target = ? AND signature = ? ORDER BY id DESC LIMIT 1"
        number, its_day, finished = store.sql.execute(query, (table.name, signature)).fetchone() or (0, "", True)
        is_daily = not {"day", "trade_date"}.isdisjoint(table.key)
        if finished or (is_daily and its_day != day.isoformat()):
            return None
        return cls(store, table, number, resumed=True)

    def end(self, exit_code: int, *, finished: bool) -> None:
        """Record how the command ended, and whether it left anything to continue."""
        self._sql.execute("UPDATE _runs SET exit_code = ?, finished = ? WHERE id = ?", (exit_code, finished, self.id))
        if finished:  # requests may hold a recipe's headers or a password, and stores get shared
            self._sql.execute("PRAGMA secure_delete = FAST")
            self._sql.execute("UPDATE _pages SET request = x'' WHERE run = ?", (self.id,))

    def add_rows(self, reading: Reading, rows: Sequence[Row], *, are_whole: bool = False) -> None:
        """Store rows by key, and note that this page gave them. In whole rows, None replaces even a kept value."""
        self._sql.executemany(_upsert(self.table, kept=()) if are_whole else self._upsert, rows)
        for first in range(0, len(rows), _ROWS_A_STATEMENT):
            batch = rows[first : first + _ROWS_A_STATEMENT]
            sighting = (reading.page, self.id, reading.number, reading.position + first)
            self._sql.execute(_sight(self.table, len(batch)), (*sighting, *chain(*map(self.key_of, batch))))
        reading.position += len(rows)

    def set_aside(self, reading: Reading, items: Iterable[tuple[str, str]]) -> None:
        """Keep unreadable items, each as its reason and its source."""
        self._sql.executemany(
            "INSERT INTO _set_aside VALUES (?, ?, ?, ?)", [(reading.page, reading.number, *item) for item in items]
        )

    def drop_earlier(self, reading: Reading) -> None:
        """Remove what only earlier readings of the page gave."""
        earlier = (reading.page, reading.number)
        rows = self._sql.execute("SELECT row FROM _sightings WHERE page = ? AND reading < ?", earlier).fetchall()
        self._sql.execute("DELETE FROM _sightings WHERE page = ? AND reading < ?", earlier)
        self._sql.execute("DELETE FROM _set_aside WHERE page = ? AND reading < ?", earlier)
        self._sql.executemany(
            f"""DELETE FROM {self._name} WHERE _id = ? AND NOT EXISTS
                (SELECT 1 FROM _runs r JOIN _sightings s ON s.run = r.id WHERE r.target = ? AND s.row = _id)""",
            [(row, self.table.name) for (row,) in rows],
        )

    def has(self, row: Row) -> bool:
        """Whether this run has a row with the same key."""
        query = f"SELECT 1 FROM _sightings WHERE run = ? AND row = (SELECT _id FROM {self._name} WHERE {self._has_key})"
        return self._sql.execute(query, (self.id, *self.key_of(row))).fetchone() is not None

    def stored(self, row: Row) -> tuple[Row, str] | None:
        """The row that any run stored under the same key, and the address or file that last gave it."""
        found = self._sql.execute(
            f"""SELECT {", ".join(map(quoted, self.table.names))},
                  (SELECT p.url FROM _runs r CROSS JOIN _sightings s ON s.run = r.id AND s.row = t._id
                   JOIN _pages p ON p.id = s.page WHERE r.target = ? ORDER BY p.id DESC LIMIT 1)
                FROM {self._name} t WHERE {self._has_key}""",
            (self.table.name, *self.key_of(row)),
        ).fetchone()
        return (found[:-1], found[-1]) if found else None

    def dataset(self) -> Dataset:
        """The run's rows, in the order of its pages."""
        return self.store.dataset(self.table, [self.id])

    def count(self) -> int:
        """How many distinct rows the run has."""
        return int(
            self._sql.execute("SELECT count(DISTINCT row) FROM _sightings WHERE run = ?", (self.id,)).fetchone()[0]
        )


def newest(store: Store, table: Table, column: str, scope: Mapping[str, object]) -> str | None:
    """The latest stored value of a date column, among the rows that have the scope's values.

    Only complete runs count: one that broke off has left a gap behind its newest rows.
    """
    complete = "_id IN (SELECT row FROM _runs r JOIN _sightings ON run = r.id WHERE target = ? AND exit_code = 0)"
    where = " AND ".join([complete, *(f"{quoted(name)} = ?" for name in scope)])
    query = f"SELECT max({quoted(column)}) FROM {quoted(table.name)} WHERE {where}"
    value: str | None = store.sql.execute(query, (table.name, *scope.values())).fetchone()[0]
    return value


def _upsert(table: Table, kept: tuple[str, ...]) -> str:
    """OR FAIL spares SQLite a journal for each statement; a failure undoes the whole transaction anyway."""
    names = [quoted(name) for name in table.names]
    updates = ", ".join(
        f"{name} = coalesce(excluded.{name}, {name})" if plain in kept else f"{name} = excluded.{name}"
        for plain, name in zip(table.names, names, strict=True)
    )
    return f"""INSERT OR FAIL INTO {quoted(table.name)} ({", ".join(names)}) VALUES ({", ".join("?" * len(names))})
               ON CONFLICT ({", ".join(map(quoted, table.key))}) DO UPDATE SET {updates}"""


@lru_cache(maxsize=256)
def _sight(table: Table, rows: int) -> str:
    """Notes many rows in one statement, which is twice as quick as one each."""
    keys = ", ".join(f"({position}{', ?' * len(table.key)})" for position in range(rows))
    is_row = " AND ".join(f"t.{quoted(name)} = k.column{at}" for at, name in enumerate(table.key, 2))
    return f"""INSERT OR FAIL INTO _sightings SELECT ?, t._id, ?, ?, ? + k.column1
               FROM (VALUES {keys}) k CROSS JOIN {quoted(table.name)} t WHERE {is_row}
               ON CONFLICT (page, row) DO UPDATE SET reading = excluded.reading, position = excluded.position
               WHERE reading != excluded.reading"""
