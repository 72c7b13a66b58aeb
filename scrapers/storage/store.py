"""The SQLite file: its format, its transactions and its typed tables."""

import sqlite3
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from importlib.resources import files
from pathlib import Path
from typing import Self

import msgspec

from scrapers.errors import IncompleteError, InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table, converter, quoted

FORMAT = 1
_APPLICATION = int.from_bytes(b"SHSU")


class Store:
    """An open store. SQLite's failures leave its `with` block as messages."""

    def __init__(self, path: Path, *, create: bool = True) -> None:
        self.path = path
        if not create and not path.is_file():
            raise InputError(f"There is no store at {path}. Scrape something first, or name the store with --db.")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # One thread at a time uses it: the caller's before and after a crawl, the engine's during it.
            self.sql = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        except (OSError, sqlite3.Error) as error:
            raise InputError(f"Cannot open the store {path}: {error}. Name another file with --db.") from error

    def __enter__(self) -> Self:
        try:
            self._prepare()
        except BaseException as error:
            self.__exit__(None, error, None)
            raise
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _trace: object) -> None:
        self.sql.close()
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            raise IncompleteError(
                f"Cannot write to {self.path}: {error}. Free some disk space and run the same command to continue."
            ) from error
        if code == sqlite3.SQLITE_BUSY:
            raise InputError(f"Another program is writing to {self.path}. Wait for it, then try again.") from error
        if code in (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_CANTOPEN):
            raise InputError(f"Cannot use {self.path} as a store: {error}. Name another file with --db.") from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. An inner one is committed with the outer, and takes the outer along if it fails."""
        is_outer = not self.sql.in_transaction
        self.begin()
        try:
            yield
        except BaseException:
            self.sql.rollback()
            raise
        if is_outer:
            self.sql.commit()

    def begin(self) -> None:
        """Let the next transactions share one commit, until `commit` is called."""
        if not self.sql.in_transaction:
            self.sql.execute("BEGIN IMMEDIATE")

    def commit(self) -> None:
        """Make everything since `begin` durable."""
        self.sql.commit()

    def tables(self) -> dict[str, Table]:
        """The scraped tables by name."""
        found = self.sql.execute("SELECT name, definition FROM _tables ORDER BY name")
        return {name: msgspec.json.decode(definition, type=Table) for name, definition in found}

    def ensure(self, table: Table) -> None:
        """Create a table, or add the columns that it lacks."""
        with self.transaction():
            stored = next((one for name, one in self.tables().items() if name.lower() == table.name.lower()), None)
            merged = self._create(table) if stored is None else self._extend(stored, table)
            definition = msgspec.json.encode(merged).decode()
            self.sql.execute("INSERT OR REPLACE INTO _tables VALUES (?, ?)", (merged.name, definition))

    def dataset(self, table: Table, runs: Collection[int] | None = None) -> Dataset:
        """A table's rows as Python values: all of them, or some runs' in the order of their pages."""
        table = table.shown
        columns = ", ".join(f"t.{quoted(name)}" for name in table.names)
        query = f"SELECT {columns} FROM {quoted(table.name)} t ORDER BY _id"
        if runs is not None:
            chosen = ", ".join(f"{run:d}" for run in runs)
            # Walking the pages by id streams the rows. Through an index, SQLite would sort them all in memory.
            query = f"""
                SELECT {columns} FROM _pages p NOT INDEXED
                CROSS JOIN _sightings s ON s.page = p.id CROSS JOIN {quoted(table.name)} t ON t._id = s.row
                WHERE p.run IN ({chosen}) AND NOT EXISTS
                  (SELECT 1 FROM _sightings e WHERE e.run IN ({chosen}) AND e.row = s.row AND e.page < s.page)
                ORDER BY p.id, s.position"""
        decode = converter([column.decoder for column in table.columns])
        return Dataset(table, lambda: map(decode, self.sql.execute(query)))

    def run_days(self, table: Table) -> dict[int, str]:
        """The day of each run that gave the table any rows."""
        query = "SELECT id, day FROM _runs WHERE target = ? AND EXISTS (SELECT 1 FROM _sightings WHERE run = id)"
        return dict(self.sql.execute(query, (table.name,)))

    def _prepare(self) -> None:
        with self.transaction():
            ((application, version),) = self.sql.execute("SELECT * FROM pragma_application_id, pragma_user_version")
            if application != _APPLICATION and self.sql.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise InputError(f"{self.path} is another program's database. Name a new file with --db.")
            if version > FORMAT:
                raise InputError(f"{self.path} was written by a newer Shisui (format {version}). Upgrade to open it.")
            if application != _APPLICATION:
                for statement in files(__package__).joinpath("layout.sql").read_text(encoding="utf-8").split(";\n"):
                    self.sql.execute(statement)
                self.sql.execute(f"PRAGMA application_id = {_APPLICATION}")
                self.sql.execute(f"PRAGMA user_version = {FORMAT}")
        self.sql.execute("PRAGMA journal_mode = WAL")
        self.sql.execute("PRAGMA temp_store = MEMORY")
        self.sql.execute("PRAGMA cache_size = -16000")
        self.sql.execute("PRAGMA wal_autocheckpoint = 8000")  # fewer, larger writes to the main file
        self.sql.execute("PRAGMA synchronous = NORMAL")  # a power cut may undo the last commits, but never half of one

    def _create(self, table: Table) -> Table:
        columns = ", ".join(column.sql + " NOT NULL" * (column.name in table.key) for column in table.columns)
        key = ", ".join(map(quoted, table.key))
        self.sql.execute(f"CREATE TABLE {quoted(table.name)} ({columns}, _id INTEGER PRIMARY KEY, UNIQUE ({key}))")
        return table

    def _extend(self, stored: Table, table: Table) -> Table:
        advice = "Its rows are untouched. Give the table a new name, or use another store with --db."
        if set(stored.key) != set(table.key):
            raise InputError(f"{self.path} holds {table.name} with the key {', '.join(stored.key)}. {advice}")
        columns = {column.name.lower(): column for column in stored.columns}
        for column in table.columns:
            old = columns.get(column.name.lower())
            if old is None:
                self.sql.execute(f"ALTER TABLE {quoted(table.name)} ADD COLUMN {column.sql}")
            elif old.annotation != column.annotation:
                held = f"a list of {old.kind}" if old.many else old.kind
                raise InputError(f"{self.path} holds {table.name} with {column.name} as {held}. {advice}")
            columns[column.name.lower()] = column
        return msgspec.structs.replace(table, columns=tuple(columns.values()))
