"""Typed tables, and how their values are held in SQLite."""

from collections.abc import Callable
from datetime import date, datetime
from typing import Any, Literal

import msgspec

from scrapers.values.days import BEIJING

Kind = Literal["text", "int", "float", "bool", "date", "datetime"]
Row = tuple[Any, ...]

PYTHON_TYPES: dict[Kind, type] = {
    "text": str,
    "int": int,
    "float": float,
    "bool": bool,
    "date": date,
    "datetime": datetime,
}
_SQL_TYPES = {"int": "INTEGER", "bool": "INTEGER", "float": "REAL"}


class Column(msgspec.Struct, frozen=True):
    """One field of a record."""

    name: str
    kind: Kind = "text"
    many: bool = False
    required: bool = False

    @property
    def annotation(self) -> Any:
        """The Python type of a value that is present."""
        single: Any = PYTHON_TYPES[self.kind]
        return list[single] if self.many else single

    @property
    def sql(self) -> str:
        """The column's definition in SQLite."""
        return f"{quoted(self.name)} {'TEXT' if self.many else _SQL_TYPES.get(self.kind, 'TEXT')}"

    @property
    def encoder(self) -> Callable[[Any], Any] | None:
        """Turns a value into what SQLite holds, where that differs: JSON for lists, ISO 8601 for dates and times."""
        if self.many:
            return lambda values: msgspec.json.encode(values).decode()
        return {"date": date.isoformat, "datetime": _beijing_time}.get(self.kind)

    @property
    def decoder(self) -> Callable[[Any], Any] | None:
        """The reverse of `encoder`."""
        if self.many:
            single: Any = PYTHON_TYPES[self.kind] | None
            return msgspec.json.Decoder(list[single]).decode
        return {"date": date.fromisoformat, "datetime": datetime.fromisoformat, "bool": bool}.get(self.kind)


class Table(msgspec.Struct, frozen=True):
    """A table's name, columns and natural key."""

    name: str
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    kept: tuple[str, ...] = ()
    """Columns in which None never replaces a stored value."""

    @property
    def names(self) -> list[str]:
        """The columns' names, in order."""
        return [column.name for column in self.columns]

    @property
    def shown(self) -> "Table":
        """The table without the columns that only the store needs, whose names start with an underscore."""
        return msgspec.structs.replace(self, columns=tuple(one for one in self.columns if one.name[0] != "_"))

    @property
    def is_practice(self) -> bool:
        """Whether the rows say if they are invented."""
        return any(column.name == "practice" and column.kind == "bool" for column in self.columns)

    def for_practice(self) -> "Table":
        """The table that holds this one's invented rows."""
        columns = (*self.columns, Column("practice", "bool", required=True))
        return msgspec.structs.replace(self, name=practice_name(self.name), columns=columns)


def decimal_kind(digits: int, fraction: int) -> Kind:
    """The kind that holds a fixed-point number exactly. Long ones are often ids."""
    return "int" if not fraction and digits <= 18 else "float" if digits <= 15 else "text"


def practice_name(table: str) -> str:
    """The name under which a table's invented rows are kept."""
    return "practice_" + table.removeprefix("practice_")


def quoted(name: str) -> str:
    """A name that stays a name in SQL."""
    return '"' + name.replace('"', '""') + '"'


def converter(functions: list[Callable[[Any], Any] | None]) -> Callable[[Row], Row]:
    """Applies each column's function, if it has one, to the values that are present."""
    active = [(at, function) for at, function in enumerate(functions) if function]

    def convert(row: Row) -> Row:
        values = list(row)
        for at, function in active:
            if values[at] is not None:
                values[at] = function(values[at])
        return tuple(values)

    return convert if active else tuple


def _beijing_time(moment: datetime) -> str:
    # One zone throughout, so that the text sorts as time does.
    return (moment.astimezone(BEIJING) if moment.tzinfo else moment.replace(tzinfo=BEIJING)).isoformat()
