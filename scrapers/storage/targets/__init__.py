"""Files and databases that are filled from the store."""

import re
from datetime import date
from typing import Protocol

from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table
from scrapers.storage.targets.address import parse_address
from scrapers.storage.targets.files import File
from scrapers.storage.targets.server import Server
from scrapers.values.days import today

TARGETS = (
    "a .csv, .xlsx, .json, .jsonl or .parquet file, mysql://USER@HOST/DATABASE or mongodb://HOST/DATABASE; repeatable"
)
_LIKE_AN_ADDRESS = re.compile(r"""^[\s'"]*([a-z][\w+:]+[:：]/|(mysql|mongodb)([:：]|//)|\w+[:：][^\\/].*@)""", re.I)


class Target(Protocol):
    """Its `str` names it for people and for commands, with no password."""

    def check(self, table: Table) -> None:
        """Raise `InputError` if the table's rows could not be written, before any work is done for them."""

    def write(self, dataset: Dataset) -> list[str]:
        """Write the rows, and say in sentences what was done. Raises `IncompleteError`."""


def target_for(text: str, day: date | None = None) -> Target:
    """The target that a user named. `day` fills `{day}` in a file's name."""
    return server_at(text) if is_address(text) else File(text.replace("{day}", (day or today()).isoformat()))


def is_address(text: str) -> bool:
    """Whether a source or target is on a server, however badly its address is written."""
    return _LIKE_AN_ADDRESS.search(text) is not None


def server_at(text: str) -> Server:
    """The database at an address. Only its own library is imported."""
    address = parse_address(text)
    if address.kind == "mysql":
        from scrapers.storage.targets.mysql import MySQL

        return MySQL(address)
    from scrapers.storage.targets.mongodb import MongoDB

    return MongoDB(address)
