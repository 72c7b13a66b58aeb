"""What MySQL and MongoDB share: logging in, trying again, and a key for every row."""

import getpass
import hashlib
import os
import sqlite3
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing
from typing import Any, ClassVar, TypeVar

import msgspec

from scrapers.errors import IncompleteError, InputError
from scrapers.storage.dataset import Dataset, in_portions
from scrapers.storage.schema import Column, Row, Table, practice_name
from scrapers.storage.targets.address import Address
from scrapers.values.text import counted

T = TypeVar("T")

OWN = "_shisui_"
"""Starts the names of the columns that only the database needs."""
CONTENT = OWN + "content"
WAITS = (0.5, 1, 2, 4)
_ROWS_AT_ONCE = 5000


class ServerError(Exception):
    """The server said no, for a reason that is fit to show."""


class LostError(ServerError):
    """There is no connection, which may pass."""


class DeniedError(ServerError):
    """The login was refused."""


class Server(ABC):
    """A database as a target and as a source."""

    name: ClassVar[str]

    def __init__(self, address: Address) -> None:
        self.address = address
        self._variable = f"SHISUI_{address.kind.upper()}_PASSWORD"
        self._password = os.environ.get(self._variable) if address.password is None else address.password
        self._connection: Any = None

    def __str__(self) -> str:
        return str(self.address)

    def check(self, table: Table) -> None:
        if not table.columns:
            raise InputError(f"Cannot write to {self}: the source has no columns.")
        table = self._as_stored(table)
        self._at_first(lambda: self._prepare(table), "write to")

    def write(self, dataset: Dataset) -> list[str]:
        table, count = self._as_stored(dataset.table), 0
        rows = _with_content_key(dataset) if table.key == (CONTENT,) else dataset.rows()
        try:
            self._persistently(lambda: self._prepare(table))
            for portion in in_portions(rows, _ROWS_AT_ONCE, most_characters=2_000_000):
                self._persistently(lambda: self._upsert(table, portion))  # noqa: B023
                count += len(portion)
        except ServerError as error:
            advice = f" The password comes from {self._variable} or a prompt." * bool(self.address.password)
            raise IncompleteError(f"Cannot write to {self} after {counted(count, 'row')}: {error}.{advice}") from None
        finally:
            self._disconnect()
        return [f"Wrote {counted(count, 'row')} to {table.name} in {self}."]

    def read(self, *, practice: bool = False) -> Dataset:
        """The table that the address names, or the database's only one."""
        return self._at_first(lambda: self._read(self._chosen(self._names(), practice)), "read")

    def _chosen(self, names: list[str], practice: bool) -> str:
        wanted = self.address.table and (practice_name(self.address.table) if practice else self.address.table)
        fitting = [
            name for name in names if name == wanted or (not wanted and (not practice or name == practice_name(name)))
        ]
        if len(fitting) != 1:
            choice = f"End the address with one of /{', /'.join(names)}" if names else "It has no tables"
            raise ServerError(f"there is no table {wanted}. {choice}" if wanted else f"no table is named. {choice}")
        return fitting[0]

    def _streamed(self, rows: Callable[[], Iterator[T]]) -> Iterator[T]:
        """Rows that are read on a connection of their own."""
        try:
            with self._translated():
                self._connection = self._connect()
                yield from rows()
        except ServerError as error:
            raise IncompleteError(f"Cannot read {self}: {error}.") from None
        finally:
            self._disconnect()

    def _as_stored(self, table: Table) -> Table:
        name = self.address.table or table.name
        table = msgspec.structs.replace(table, name=practice_name(name) if table.is_practice else name)
        if table.key and set(table.key) <= set(table.names):
            return table
        return msgspec.structs.replace(table, columns=(*table.columns, Column(CONTENT)), key=(CONTENT,))

    def _at_first(self, work: Callable[[], T], verb: str) -> T:
        """The first contact, when a person is at hand: it may ask for the password, and does not wait."""
        try:
            try:
                return self._attempt(work)
            except DeniedError:
                if self._password is not None or not (sys.stdin.isatty() or "ipykernel" in sys.modules):
                    raise
                self._password = getpass.getpass(f"Password for {self}: ")
                return self._attempt(work)
        except DeniedError as error:
            advice = f"Check the user, and give the password in {self._variable} or as USER:PASSWORD@ in the address."
            raise InputError(f"Cannot log in to {self}: {error}. {advice}") from None
        except LostError as error:
            advice = f"Check that {self.name} is running, and its host and port."
            raise InputError(f"Cannot reach {self}: {error}. {advice}") from None
        except ServerError as error:
            raise InputError(f"Cannot {verb} {self}: {error}.") from None
        finally:
            self._disconnect()  # a scrape may take longer than the server keeps an idle connection

    def _persistently(self, work: Callable[[], T]) -> T:
        """Every step can be repeated without harm, so after a lost connection the whole of it is."""
        for wait in WAITS:
            try:
                return self._attempt(work)
            except LostError:
                time.sleep(wait)
        return self._attempt(work)

    def _attempt(self, work: Callable[[], T]) -> T:
        try:
            with self._translated():
                self._connection = self._connect() if self._connection is None else self._connection
                return work()
        except ServerError:
            self._disconnect()
            raise

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    @abstractmethod
    def _translated(self) -> AbstractContextManager[None]:
        """Turns the library's errors into `ServerError`."""

    @abstractmethod
    def _connect(self) -> Any: ...

    @abstractmethod
    def _prepare(self, table: Table) -> None:
        """Create what is missing, and refuse what is there in another shape."""

    @abstractmethod
    def _upsert(self, table: Table, rows: list[Row]) -> None: ...

    @abstractmethod
    def _names(self) -> list[str]: ...

    @abstractmethod
    def _read(self, name: str) -> Dataset: ...


def _with_content_key(dataset: Dataset) -> Iterator[Row]:
    """Rows with no key are known by their content, and equal ones by their number. The count is kept on disk."""
    with closing(sqlite3.connect("")) as counts:
        counts.execute("CREATE TABLE seen (hash BLOB PRIMARY KEY, times INTEGER) WITHOUT ROWID")
        count = "INSERT INTO seen VALUES (?, 1) ON CONFLICT (hash) DO UPDATE SET times = times + 1 RETURNING times"
        names, encode = dataset.table.names, msgspec.json.Encoder(order="sorted").encode
        for row in dataset.rows():
            # By name and without gaps, so that a row stays itself when its table gains a column.
            content = {name: value for name, value in zip(names, row, strict=True) if value is not None}
            digest = hashlib.blake2b(encode(content), digest_size=16).digest()
            yield (*row, f"{digest.hex()}-{counts.execute(count, (digest,)).fetchone()[0]}")
