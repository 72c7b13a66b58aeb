"""Part of a table's history: since a day, the latest day, or one run."""

from datetime import date

from scrapers.errors import InputError
from scrapers.storage.dataset import Dataset
from scrapers.storage.schema import Table
from scrapers.storage.store import Store
from scrapers.values.days import is_before, resolve_since, today

_DATING_NAMES = ("day", "trade_date", "month", "time")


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
        first = resolve_since(
            since, today(), lambda: max((str(row[at])[:10] for row in dataset.rows() if row[at]), default=None)
        )
        chosen = dataset.where(lambda row: row[at] is not None and not is_before(row[at], first))
        return chosen, _sentence(dataset.table.names[at], first)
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


def _sentence(column: str, first: date | None) -> list[str]:
    return [f"Only the rows whose {column} is on or after {first}."] if first else []
