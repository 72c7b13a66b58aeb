"""Cleaning that invents no value and accounts for every row."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

import pandas as pd

from analysis.cleaning import columns
from analysis.cleaning.changes import EXAMPLES, Change, examples
from analysis.cleaning.cleaned import Cleaned
from analysis.cleaning.duplicates import duplicates
from analysis.cleaning.parsing import Parsing
from analysis.kinds.kind import Kind
from analysis.understanding import understand
from analysis.understanding.plan import RAW
from scrapers.errors import InputError

if TYPE_CHECKING:
    from analysis.steps import Step


def clean(
    table: pd.DataFrame,
    *,
    case: str | None = None,
    meanings: Mapping[str, str] | None = None,
    steps: Iterable["Step"] = (),
    parse_only: bool = False,
) -> Cleaned:
    """Parse the columns; unless `parse_only`, set duplicates aside and flag doubtful rows; then apply the steps."""
    table, attrs = _numbered(table), table.attrs
    plan = understand(table, case, meanings)
    parsed = Parsing(table, plan)
    nothing = _with_reasons(parsed.table, pd.Series(dtype="str"))
    cleaned = Cleaned(parsed.table, tuple(parsed.log), nothing, plan.kind, len(table), parsed.meanings)
    if not parse_only:
        cleaned = _flagged(_without_duplicates(cleaned))
    for step in steps:
        cleaned = _after(step, cleaned)
    # Under its own name, a database would take the cleaned rows for updates of the raw ones.
    name = attrs.get("name", "data" if not plan.kind.fields else plan.kind.name)
    cleaned.table.attrs = {"name": f"{name}_clean", "key": tuple(attrs.get("key") or _key(cleaned))}
    cleaned.set_aside.attrs = {"name": f"{name}_set_aside", "key": ()}
    return replace(cleaned, log=tuple(change for change in cleaned.log if change.count))


def _numbered(table: object) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame):
        raise InputError(f"Expected a table, not {type(table).__name__}. Pass a pandas DataFrame.")
    named = [name for name in table.index.names if name is not None and name not in table]
    table = (table.reset_index(named) if named else table).reset_index(drop=True)
    table.columns = pd.Index([" ".join(map(str, one)).strip() if isinstance(one, tuple) else str(one) for one in table])
    if table.columns.has_duplicates:
        raise InputError(f"Two columns are named {table.columns[table.columns.duplicated()][0]!r}. Rename or drop one.")
    table.attrs = {}
    return table


def _without_duplicates(cleaned: Cleaned) -> Cleaned:
    table, kind = cleaned.table, cleaned.kind
    reasons = duplicates(table, kind)
    if reasons.empty:
        return cleaned
    log = [_row_change(str(reason), table, rows.index, kind) for reason, rows in reasons.groupby(reasons)]
    kept = table.drop(index=reasons.index)
    return replace(cleaned, table=kept, log=(*cleaned.log, *log), set_aside=_with_reasons(table, reasons))


def _with_reasons(table: pd.DataFrame, reasons: pd.Series) -> pd.DataFrame:
    rows = table.loc[reasons.index] if len(reasons) else table.head(0)  # a look-up would copy each text column
    return rows.rename(columns={"reason": f"reason{RAW}"}).assign(reason=reasons)


def _flagged(cleaned: Cleaned) -> Cleaned:
    table, kind = cleaned.table, cleaned.kind
    complete = kind.complete(table)
    flags = {name: test(complete).fillna(False).astype(bool) for name, test in kind.flags.items()}
    log = []
    for name, flag in flags.items():
        is_new = flag & ~columns.truth(table[name]).fillna(False) if name in table else flag
        log.append(_row_change(name, table, table.index[is_new], kind))
    return replace(cleaned, table=table.assign(**flags).reset_index(drop=True), log=(*cleaned.log, *log))


def _after(step: "Step", cleaned: Cleaned) -> Cleaned:
    outcome = step.apply(cleaned.table)
    set_aside = [rows for rows in (cleaned.set_aside, outcome.set_aside) if len(rows)]
    return replace(
        cleaned,
        table=outcome.table,
        log=(*cleaned.log, *outcome.changes),
        set_aside=pd.concat(set_aside) if set_aside else cleaned.set_aside,
        added=cleaned.added + outcome.added,
        merged=cleaned.merged + outcome.merged,
    )


def _key(cleaned: Cleaned) -> list[str]:
    kind, table = cleaned.kind, cleaned.table
    return [name for name in (kind.identity, *kind.history) if name in table] if kind.identity in table else []


def _row_change(step: str, table: pd.DataFrame, rows: pd.Index, kind: Kind) -> Change:
    shown = table.filter([kind.identity, "title"]).loc[rows[:EXAMPLES]]
    names = (" ".join(map(str, row.dropna())) or f"row {int(str(at)) + 1:,}" for at, row in shown.iterrows())
    return Change(step, len(rows), examples(names))
