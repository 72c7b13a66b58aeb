"""What a SOURCE names, and its rows."""

import difflib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from scrapers.storage import InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table, practice_name
from scrapers.storage.store import Store
from scrapers.storage.targets import is_address, server_at

if TYPE_CHECKING:
    import pandas as pd


@dataclass
class Source:
    """A table that has been opened."""

    label: str
    """For people: a file's name, a table's, or an address without its password."""
    dataset: Dataset
    notes: list[str] = field(default_factory=list)
    """What reading left out or repaired, as sentences."""
    has_header: bool = True
    """Without one the columns are named column_1, column_2, ..."""
    store: Store | None = None


@contextmanager
def opened(
    source: "str | Path | pd.DataFrame",
    *,
    db: str | Path = "shisui.db",
    practice: bool = False,
    known: Callable[[], Iterable[Table]] = tuple,
) -> Iterator[Source]:
    """Open a source. A file with exactly the columns of a `known` table gets that table's types, name and key."""
    if not isinstance(source, str | Path):
        from scrapers.storage.frames import from_frame

        yield Source("DataFrame", from_frame(source))
    elif is_address(text := str(source)):
        server = server_at(text)
        yield Source(str(server), server.read(practice=practice))
    elif (path := Path(text).expanduser()).suffix.lower() in (".db", ".sqlite"):
        raise InputError(f"Name one of the store's tables, and the store with --db {path}.")
    elif path.suffix or len(path.parts) != 1:
        from analysis.reading.files import read_file

        yield read_file(path, known)
    else:
        with Store(Path(db), create=False) as store:
            table = _stored(store, practice_name(text) if practice else text)
            yield Source(table.name, store.dataset(table), store=store)


def _stored(store: Store, name: str) -> Table:
    tables = {its_name.lower(): table for its_name, table in store.tables().items()}
    if name.lower() in tables:
        return tables[name.lower()]
    if practice_name(name).lower() in tables:
        advice = "It has the practice rows: add --practice."
    elif close := difflib.get_close_matches(name.lower(), tables, n=1):
        advice = f"Did you mean {close[0]}?"
    else:
        advice = f"It has {', '.join(tables) or 'none'}. A file's name needs its suffix, such as .csv."
    raise InputError(f"{store.path} has no table {name}. {advice}")
