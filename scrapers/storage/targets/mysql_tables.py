"""A table's shape in MySQL and MariaDB: the statements that make it, and whether one that exists will do."""

import re
from typing import NamedTuple

from scrapers.storage.schema import PYTHON_TYPES, Column, Kind, Table, decimal_kind
from scrapers.storage.targets.server import CONTENT, OWN, ServerError

COLLATIONS = ("utf8mb4_nopad_bin", "utf8mb4_0900_bin")
"""Those that tell a from A and from "a ", as SQLite does: MariaDB's and MySQL 8's."""
ROW_NUMBER, HASH = OWN + "row", OWN + "hash"

_INVISIBLE = "/*!80023 INVISIBLE */ /*M!100303 INVISIBLE */"
_INDEXED_CHARACTERS = 760
_TYPES = {"int": "BIGINT", "float": "DOUBLE", "bool": "BOOLEAN", "date": "DATE", "datetime": "DATETIME(6)"}
_KINDS: dict[str, Kind] = {
    **dict.fromkeys(("tinyint", "smallint", "mediumint", "int", "bigint", "year", "bit"), "int"),
    **dict.fromkeys(("float", "double"), "float"),
    **dict.fromkeys(("datetime", "timestamp"), "datetime"),
    "date": "date",
}
_EXACT = ("varchar", "tinytext", "text", "mediumtext", "longtext", "json", "double")
_LIST, _KEY = "JSON list of ", "key"


class MySQLColumn(NamedTuple):
    """A column as `SHOW FULL COLUMNS` describes it."""

    name: str
    type: str
    collation: str | None
    null: str
    indexed: str
    default: object
    extra: str
    privileges: str
    comment: str

    @property
    def base(self) -> str:
        """The type without its length."""
        return self.type.replace("(", " ").split()[0]

    @property
    def column(self) -> Column:
        """The column that holds its values."""
        if listed := next((kind for kind in PYTHON_TYPES if self.comment == _LIST + kind), None):
            return Column(self.name, listed, many=True)
        if self.base == "decimal":
            digits, fraction = map(int, re.findall(r"\d+", self.type))
            return Column(self.name, decimal_kind(digits, fraction))
        return Column(self.name, "bool" if self.type == "tinyint(1)" else _KINDS.get(self.base, "text"))


class Shape(NamedTuple):
    """A table that exists."""

    fields: list[MySQLColumn]
    unique: list[list[str]]
    """The columns of each unique index. One that covers only a prefix has that prefix's length in its name."""

    @property
    def keys(self) -> list[list[str]]:
        """What tells rows apart."""
        hashed = [field.name for field in self.fields if field.comment == _KEY]
        return [hashed if index == [HASH] else index for index in self.unique if index != [ROW_NUMBER]]


def quoted(name: str) -> str:
    """A name that stays a name."""
    return "`" + name.replace("`", "``") + "`"


def key_length(table: Table) -> int:
    """The most characters that an index holds of each text in the key."""
    return _INDEXED_CHARACTERS // len(table.key)


def create(table: Table, collation: str) -> str:
    """The row number keeps the rows in their order, and lets the server append them."""
    columns = [_definition(column, table, collation) for column in table.columns]
    number = f"{ROW_NUMBER} BIGINT AUTO_INCREMENT PRIMARY KEY {_INVISIBLE}"
    return f"""CREATE TABLE IF NOT EXISTS {quoted(table.name)}
               ({", ".join(columns)}, {number}, UNIQUE KEY {OWN}key ({", ".join(map(quoted, table.key))}))
               ENGINE = InnoDB ROW_FORMAT = DYNAMIC CHARACTER SET utf8mb4"""


def extend(table: Table, shape: Shape, collation: str) -> str | None:
    """The statement that adds the columns which a table lacks. Raises `ServerError` if it has another shape."""
    if difference := _difference(table, shape):
        raise ServerError(
            f"the table {table.name} is there already, but {difference}. It is untouched. "
            "End the address with /NEW_NAME to write another table"
        )
    present = {field.name.lower() for field in shape.fields}
    added = [f"ADD {_definition(one, table, collation)}" for one in table.columns if one.name.lower() not in present]
    return f"ALTER TABLE {quoted(table.name)} {', '.join(added)}" if added else None


def misfits(table: Table, shape: Shape) -> list[Column]:
    """The columns that Shisui made as text in a table of its own, and that these rows have in another type."""
    texts = {field.name for field in shape.fields if field.base == "longtext" and not field.comment}
    is_own = any(field.name == ROW_NUMBER for field in shape.fields)
    return [one for one in table.columns if is_own and one.name in texts and one.kind != "text" and not one.many]


def retype(table: Table, column: Column) -> str:
    """The statement that gives an empty column its type."""
    return f"ALTER TABLE {quoted(table.name)} MODIFY {_definition(column, table, '')}"


def hash_key(table: Table, collation: str) -> str:
    """The statement that makes room for keys of any length, such as long addresses, by indexing their hash."""
    columns = [column for column in table.columns if column.name in table.key]
    changes = [f"MODIFY {quoted(one.name)} {_type(one, collation)} NOT NULL COMMENT '{_KEY}'" for one in columns]
    digest = f"UNHEX(SHA2(CONCAT({', '.join(f'SHA2({quoted(name)}, 256)' for name in table.key)}), 256))"
    return f"""ALTER TABLE {quoted(table.name)} DROP KEY {OWN}key, {", ".join(changes)},
               ADD {HASH} BINARY(32) AS ({digest}) STORED {_INVISIBLE}, ADD UNIQUE KEY ({HASH})"""


def upsert(table: Table) -> str:
    """The statement for `executemany`, which takes % for its own."""
    names = {name: quoted(name).replace("%", "%%") for name in table.names}
    updates = ", ".join(
        f"{name} = COALESCE(VALUES({name}), {name})" if plain in table.kept else f"{name} = VALUES({name})"
        for plain, name in names.items()
    )
    return (
        f"INSERT INTO {quoted(table.name).replace('%', '%%')} ({', '.join(names.values())}) "
        f"VALUES ({', '.join(['%s'] * len(names))}) ON DUPLICATE KEY UPDATE {updates}"
    )


def _type(column: Column, collation: str, length: int | None = None) -> str:
    if column.many or column.kind == "text":
        exactly = f" COLLATE {collation}" if collation else ""
        return f"{f'VARCHAR({length})' if length else 'LONGTEXT'} CHARACTER SET utf8mb4{exactly}"
    return _TYPES[column.kind]


def _definition(column: Column, table: Table, collation: str) -> str:
    name, comment = quoted(column.name), f" COMMENT '{_LIST}{column.kind}'" * column.many
    if column.name == CONTENT:
        return f"{name} {_type(column, collation, 48)} NOT NULL DEFAULT '' {_INVISIBLE}"
    if column.name in table.key:
        return f"{name} {_type(column, collation, key_length(table))} NOT NULL{comment}"
    return f"{name} {_type(column, '')}{comment}"


def _difference(table: Table, shape: Shape) -> str | None:
    """Anything by which rows would be repeated, merged, changed or refused."""
    key = {name.lower() for name in table.key}
    numbered = [
        [field.name] for field in shape.fields if "auto_increment" in field.extra and field.name not in table.names
    ]
    if [{name.lower() for name in index} for index in shape.keys if index not in numbered] != [key]:
        theirs = " and ".join(f"({', '.join(index)})" for index in shape.keys) or "missing"
        ours = "these rows have none" if key == {CONTENT} else f"these rows need ({', '.join(table.key)})"
        return f"its unique key is {theirs}, and {ours}"
    ours_by_name = {column.name.lower(): column for column in table.columns}
    for field in shape.fields:
        column, held = ours_by_name.get(field.name.lower()), field.column
        if column is None:
            if field.null == "NO" and field.default is None and not field.extra:
                return f"it requires a column {field.name}, which these rows lack"
        elif not _holds(field, held, column):
            ours = "lists of " * column.many + column.kind
            return f"its column {field.name} is {field.type}, and these rows have {ours} there"
        elif field.name.lower() in key and field.collation and field.collation not in COLLATIONS:
            return f"its key {field.name} compares by {field.collation}, which takes different texts for equal"
    return None


def _holds(field: MySQLColumn, held: Column, column: Column) -> bool:
    if field.base == "bit":
        return False
    if column.many or column.kind == "text":
        return held.kind == "text" and field.base in _EXACT if not held.many else column.many
    if held.kind == "float":
        return field.base in _EXACT and column.kind in ("int", "float") and not held.many
    return bool(held.annotation == column.annotation)
