"""Part of a table's history: since a day, the latest day, or one run."""

import re
from datetime import date

from scrapers.errors import InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table
from scrapers.storage.store import Store
from scrapers.values.dates import to_date
from scrapers.values.days import is_before, resolve_since, today

_DATING_NAMES = ("day", "trade_date", "month", "time")
_MONTH = re.compile(r"\d{4}-\d\d")


def selected(
    dataset: Dataset, store: Store | None, *, since: str | None, latest: bool, run: int | None
) -> tuple[Dataset, list[str]]:
    """The chosen rows, and a sentence on them. Stored rows that have no date are dated by their runs."""
    if (since is not None) + latest + (run is not None) > 1:
        raise InputError("Give only one of --since, --latest and --run.")
    if run is not None:
        if store is None or run not in store.run_days(dataset.table):
            raise InputError(f"No run {run} has filled {dataset.table.name}. `shisui runs` lists the store's runs.")
        return store.dataset(dataset.table, [run]), []
    if since is None and not latest:
        return dataset, []
    since, at = since or "last", _dating_column(dataset.table)
    if at is not None:
        name = dataset.table.names[at]
        stated = (_day(name, row[at]) for row in dataset.rows())
        first = resolve_since(since, today(), lambda: max(filter(None, stated), default=None))
        return dataset.where(lambda row: _is_within(_day(name, row[at]), first)), _sentence(name, first)
    if store is None:
        raise InputError(f"{dataset.table.name} has no column of dates, so --since and --latest cannot choose rows.")
    days = store.run_days(dataset.table)
    first = resolve_since(since, today(), lambda: max(days.values(), default=None))
    return store.dataset(dataset.table, [run for run, day in days.items() if not is_before(day, first)]), _sentence(
        "run", first
    )


def _dating_column(table: Table) -> int | None:
    """A date that is only a fact about the row, such as a film's release, is a last resort."""
    named = [table.names.index(name) for name in _DATING_NAMES if name in table.names]
    typed = [at for at, one in enumerate(table.columns) if one.kind in ("date", "datetime") and not one.many]
    return next((at for at in (*named, *typed) if table.columns[at].kind in ("text", "date", "datetime")), None)


def _day(column: str, value: object) -> str | None:
    """A value's day in ISO form. A month stays a month."""
    if not isinstance(value, str) or _MONTH.fullmatch(value):
        return None if value is None else str(value)[:10]
    try:
        day = to_date(value)
    except ValueError as error:
        raise InputError(f"Rows are chosen by their {column}, but {error}.") from None
    return day.isoformat() if day else None


def _is_within(day: str | None, first: date | None) -> bool:
    return day is not None and not is_before(day, first)


def _sentence(column: str, first: date | None) -> list[str]:
    return [f"Only the rows whose {column} is on or after {first}."] if first else []
