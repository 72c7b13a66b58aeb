"""`shisui.read` and `shisui.export`: any source as a DataFrame, or into any target."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from analysis.reading.source import Source, opened
from scrapers.classroom import practice_is_default
from scrapers.errors import IncompleteError, InputError
from scrapers.storage.schema import Table
from scrapers.storage.selection import selected
from scrapers.storage.store import Store
from scrapers.storage.targets import target_for

if TYPE_CHECKING:
    import pandas as pd

    from analysis.cleaning.cleaned import Cleaned


def read(source: str | Path, /, *, db: str | Path = "shisui.db", practice: bool | None = None) -> "pd.DataFrame":
    """A table of the store, a file or a database's table, as it is. `shisui.clean` also parses and checks it."""
    from scrapers.storage.frames import to_frame

    with open_source(source, db, practice) as found:
        _say(found.notes)
        return to_frame(found.dataset)


def export(
    source: "str | Path | pd.DataFrame | Cleaned",
    /,
    to: str | Path | Iterable[str | Path],
    *,
    db: str | Path = "shisui.db",
    practice: bool | None = None,
    since: str | None = None,
    latest: bool = False,
    run: int | None = None,
) -> None:
    """Write a source's rows to one or more targets: all of them, those `since` a day, the `latest` day's, or a `run`'s.

    One target that fails does not stop the others; `IncompleteError` names it afterwards.
    """
    targets = [target_for(str(one)) for one in ([to] if isinstance(to, str | Path) else to)]
    if not targets:
        raise InputError("Name at least one target.")
    with open_source(source, db, practice) as found:
        dataset, notes = selected(found.dataset, found.store, since=since and str(since), latest=latest, run=run)
        _say([*found.notes, *notes])
        for target in targets:
            target.check(dataset.table)
        failures = []
        for target in targets:
            try:
                _say(target.write(dataset))
            except IncompleteError as error:
                failures.append(str(error))
    if failures:
        raise IncompleteError("\n".join(failures))


def open_source(
    source: "str | Path | pd.DataFrame | Cleaned", db: str | Path, practice: bool | None
) -> AbstractContextManager[Source]:
    """Open a source, knowing the tables of the built-in scrapers and of the store."""
    practice = practice_is_default() if practice is None else practice
    named = source if isinstance(source, str | Path) else _frame_of(source)
    return opened(named, db=db, practice=practice, known=lambda: _known_tables(Path(db)))


def _frame_of(source: object) -> "pd.DataFrame":
    import pandas as pd

    from analysis.cleaning.cleaned import Cleaned

    frame = source.table if isinstance(source, Cleaned) else source
    if not isinstance(frame, pd.DataFrame):
        raise InputError(f"A {type(source).__name__} is no table. Pass a DataFrame, or the name of a file or a table.")
    return frame


def _known_tables(db: Path) -> Iterator[Table]:
    from shisui.scraping import built_in

    for scraper in built_in().values():
        table = scraper.__new__(scraper).schema()  # whatever its arguments, it has one table
        yield from (table.shown, table.for_practice().shown)
    if db.is_file():
        with Store(db) as store:
            tables = list(store.tables().values())
        yield from (table.shown for table in tables)


def _say(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr)
