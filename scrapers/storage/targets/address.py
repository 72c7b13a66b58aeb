"""A database's address, as people type it."""

import re
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from scrapers.errors import InputError

# The password runs to the last @, because people do not escape it.
_ADDRESS = re.compile(
    r"(?P<scheme>mysql(?:\+\w+)?|mariadb|mongodb(?:\+srv)?)://(?:(?P<user>[^:：/]*)(?::(?P<password>.*))?@)?"
    r"(?P<host>(?:(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?,?)+)/(?P<database>[^/?]+)(?:/(?P<table>[^/?]*)/?)?"
    r"(?:\?(?P<query>.*))?",
    re.I | re.S,
)


@dataclass(frozen=True)
class Address:
    """Its `str` has no password, and can be given to a command again."""

    scheme: str
    user: str
    host: str
    """With the port, if one was given."""
    database: str
    table: str
    password: str | None = field(repr=False)
    query: str = field(repr=False)

    @property
    def kind(self) -> str:
        """mysql or mongodb."""
        return "mongodb" if self.scheme.startswith("mongodb") else "mysql"

    def __str__(self) -> str:
        path = "/".join(_escaped(part) for part in (self.database, self.table) if part)
        query = "&".join(pair for pair in self.query.split("&") if not re.search("pass|pwd|token|secret", pair, re.I))
        user = f"{_escaped(self.user)}@" if self.user else ""
        return f"{self.scheme}://{user}{self.host}/{path}{'?' * bool(query)}{query}"


def parse_address(text: str) -> Address:
    """Raises `InputError` without repeating the text, which may hold a password."""
    found = _ADDRESS.fullmatch(text.strip().strip("'"))  # cmd.exe passes single quotes on
    if found is None or any(not 0 < int(port) < 65536 for port in re.findall(r":(\d+)(?:,|$)", found["host"])):
        raise InputError(
            "A database's address is mysql://USER@HOST:PORT/DATABASE or mongodb://HOST:PORT/DATABASE, "
            "and /TABLE may follow. For example: mysql://root@localhost:3306/films"
        )
    user, database, table = (unquote(found[part] or "") for part in ("user", "database", "table"))
    password = found["password"] and unquote(found["password"])
    return Address(found["scheme"].lower(), user, found["host"], database, table, password, found["query"] or "")


def _escaped(part: str) -> str:
    return re.sub(r"[%/?:@#\s]", lambda found: quote(found[0], safe=""), part)
