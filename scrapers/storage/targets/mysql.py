"""MySQL 8 and MariaDB, through PyMySQL."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import pymysql
from pymysql.constants import CR, ER
from pymysql.cursors import SSCursor

from scrapers.storage.dataset import Dataset
from scrapers.storage.inference import as_text
from scrapers.storage.schema import Column, Row, Table, converter
from scrapers.storage.targets import mysql_tables
from scrapers.storage.targets.mysql_tables import COLLATIONS, ROW_NUMBER, MySQLColumn, Shape, quoted
from scrapers.storage.targets.server import OWN, DeniedError, LostError, Server, ServerError
from scrapers.values.days import BEIJING

_CONNECTION_KILLED, _NEEDS_A_PASSWORD = 1927, 1698
_PASSING = {
    *(CR.CR_CONN_HOST_ERROR, CR.CR_SERVER_GONE_ERROR, CR.CR_SERVER_LOST, _CONNECTION_KILLED),
    *(ER.SERVER_SHUTDOWN, ER.QUERY_INTERRUPTED, ER.CON_COUNT_ERROR, ER.LOCK_DEADLOCK, ER.LOCK_WAIT_TIMEOUT),
}
_ADVICE = {
    ER.NET_PACKET_TOO_LARGE: ". Raise that setting on the server",
    ER.TOO_BIG_ROWSIZE: ". Keep fewer columns, or write a .parquet file",
    **dict.fromkeys((ER.INVALID_CHARACTER_STRING, ER.WRONG_COLUMN_NAME, ER.TOO_LONG_IDENT), ". Rename that column"),
}
# Strict, so that nothing is cut to fit. Without backslashes, text is escaped several times as quickly.
_SESSION = "SET sql_mode = 'STRICT_ALL_TABLES,NO_BACKSLASH_ESCAPES', time_zone = '+08:00', net_write_timeout = 3600"
_SECONDS_FOR_AN_ANSWER = 600


class MySQL(Server):
    """Times are held as Beijing time, and lists as JSON."""

    name = "MySQL"

    @contextmanager
    def _translated(self) -> Iterator[None]:
        try:
            yield
        except pymysql.MySQLError as error:
            code, reason = error.args[0], str(error.args[-1]).rstrip(".") or "the connection is closed"
            if code in (ER.ACCESS_DENIED_ERROR, _NEEDS_A_PASSWORD):
                raise DeniedError(reason) from None
            reason += _ADVICE.get(code, "")
            is_lost = code in _PASSING or isinstance(error, pymysql.InterfaceError)
            raise (LostError if is_lost else ServerError)(reason) from None
        except OSError as error:
            raise ServerError(f"the file that ssl_ca names cannot be used ({error.strerror or error})") from None

    def _connect(self) -> Any:
        place, settings = urlsplit(f"//{self.address.host}"), dict(parse_qsl(self.address.query))
        if unknown := settings.keys() - {"charset", "ssl_ca"}:
            raise ServerError(f"the address may end in ?ssl_ca=FILE, but not in {', '.join(unknown)}")
        authority = settings.get("ssl_ca")
        return pymysql.connect(
            host=place.hostname,
            port=place.port or 3306,
            user=self.address.user or "root",
            password=(self._password or "").encode(),  # text would be taken for Latin-1
            charset="utf8mb4",
            init_command=_SESSION,
            autocommit=True,
            read_timeout=_SECONDS_FOR_AN_ANSWER,
            ssl_ca=authority,
            ssl_verify_cert=bool(authority) or None,
            ssl_verify_identity=bool(authority) or None,
        )

    def _prepare(self, table: Table) -> None:
        found = self._ask(f"SHOW COLLATION WHERE Collation IN {COLLATIONS}")
        if not found:
            raise ServerError("the server cannot compare keys exactly. It must be MySQL 8.0.17, MariaDB 10.2 or newer")
        self._collation = found[0][0]
        database = quoted(self.address.database)
        try:
            self._ask(f"USE {database}")
        except pymysql.OperationalError as error:  # asked first, because a user may lack the right to create one
            if error.args[0] != ER.BAD_DB_ERROR:
                raise
            self._ask(f"CREATE DATABASE IF NOT EXISTS {database} CHARACTER SET utf8mb4")
        if table.name not in self._names():
            self._ask(mysql_tables.create(table, self._collation))
        shape = self._shape(table.name)
        for column in mysql_tables.misfits(table, shape):
            # A column that had only gaps was made as text, for want of a type.
            if not self._ask(f"SELECT 1 FROM {quoted(table.name)} WHERE {quoted(column.name)} IS NOT NULL LIMIT 1"):
                self._ask(mysql_tables.retype(table, column))
                shape = self._shape(table.name)
        if statement := mysql_tables.extend(table, shape, self._collation):
            self._ask(statement)
        self._may_hash = (
            any(field.name == ROW_NUMBER for field in shape.fields) and [mysql_tables.HASH] not in shape.unique
        )

    def _upsert(self, table: Table, rows: list[Row]) -> None:
        self._connection.select_db(self.address.database)
        if self._may_hash and _has_long_key(table, rows):
            self._may_hash = False
            self._ask(mysql_tables.hash_key(table, self._collation))
        encode = converter([_encoder(column) for column in table.columns])
        with self._connection.cursor() as cursor:
            cursor.executemany(mysql_tables.upsert(table), list(map(encode, rows)))

    def _names(self) -> list[str]:
        self._connection.select_db(self.address.database)
        return [name for (name,) in self._ask("SHOW TABLES")]

    def _read(self, name: str) -> Dataset:
        shape = self._shape(name)
        columns = tuple(self._column(name, field) for field in shape.fields if not field.name.startswith(OWN))
        required = {field.name for field in shape.fields if field.null == "NO" and not field.name.startswith(OWN)}
        table = Table(name, columns, tuple(next((key for key in shape.keys if set(key) <= required), ())))
        order = f" ORDER BY {ROW_NUMBER}" * any(field.name == ROW_NUMBER for field in shape.fields)
        query = (
            f"SELECT {', '.join(map(quoted, table.names))} FROM {quoted(self.address.database)}.{quoted(name)}{order}"
        )

        def rows() -> Iterator[Row]:
            cursor = self._connection.cursor(SSCursor)
            cursor.execute(query)
            try:
                yield from map(converter([_decoder(column) for column in columns]), cursor)
            finally:  # the connection is closed next, so PyMySQL must not try to read the rest
                cursor._result.unbuffered_active, cursor.connection = False, None

        return Dataset(table, lambda: self._streamed(rows))

    def _column(self, table: str, field: MySQLColumn) -> Column:
        """Numbers too large for 64 bits with a sign are read as text."""
        if field.base == "bigint" and "unsigned" in field.type:
            ((largest,),) = self._ask(f"SELECT max({quoted(field.name)}) FROM {quoted(table)}")
            if (largest or 0) >= 2**63:
                return Column(field.name)
        return field.column

    def _shape(self, name: str) -> Shape:
        indexes = defaultdict(list)
        for _, is_plain, index, _, column, _, _, prefix, *_ in self._ask(f"SHOW INDEX FROM {quoted(name)}"):
            if not int(is_plain):
                indexes[index].append(f"{column}({prefix})" if prefix else str(column))
        return Shape(
            [MySQLColumn(*one) for one in self._ask(f"SHOW FULL COLUMNS FROM {quoted(name)}")], [*indexes.values()]
        )

    def _ask(self, statement: str) -> list[Row]:
        with self._connection.cursor() as cursor:
            cursor.execute(statement)
            return list(cursor.fetchall())


def _has_long_key(table: Table, rows: list[Row]) -> bool:
    places = [at for at, column in enumerate(table.columns) if column.name in table.key and column.kind == "text"]
    return any(max(len(row[at]) for row in rows) > mysql_tables.key_length(table) for at in places)


def _encoder(column: Column) -> Callable[[Any], Any] | None:
    if column.kind == "datetime" and not column.many:
        return lambda moment: moment.astimezone(BEIJING).isoformat(" ").removesuffix("+08:00")
    if column.kind == "float" and not column.many:
        return lambda number: number if math.isfinite(number) else _refuse(column)
    return column.encoder


def _refuse(column: Column) -> None:
    raise ServerError(
        f"{column.name} holds an infinite number, which MySQL cannot. Replace it, or write a .parquet file"
    )


def _decoder(column: Column) -> Callable[[Any], Any] | None:
    """PyMySQL gives a date of zeros as text, and MySQL means a missing one by it."""
    decoders: dict[str, Callable[[Any], Any]] = {
        "text": lambda value: as_text(value) if isinstance(value, bytes) else str(value),
        "int": lambda value: int.from_bytes(value) if isinstance(value, bytes) else int(value),
        "float": float,
        "bool": bool,
        "date": lambda value: None if type(value) is str else value,
        "datetime": lambda value: value.replace(tzinfo=BEIJING) if isinstance(value, datetime) else None,
    }
    return column.decoder if column.many else decoders.get(column.kind)
