"""The ways in which a function can treat rows, each with its accounting. `table` is indexed by position."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analysis.cleaning.changes import Change
from analysis.steps.describing import column_changes, findings, rows_change
from analysis.steps.outcome import Outcome
from analysis.toolbox.cells import listed
from analysis.toolbox.reshaping import group


@dataclass(frozen=True)
class Run:
    """A function that has been called."""

    label: str
    options: dict[str, Any]
    table: pd.DataFrame
    index: pd.Index
    """The rows' own labels."""
    result: Any

    def unchanged(self) -> pd.DataFrame:
        """The table as it was given."""
        return self.table.set_axis(self.index)

    def set_aside(self, rows: Any = slice(0), reason: str = "") -> pd.DataFrame:
        """The rows at these positions, with the reason. A `reason` of the user's own moves to `reason_`."""
        removed: pd.DataFrame = self.unchanged().iloc[rows]
        spare = "reason_"
        while spare in removed.columns:
            spare += "_"
        return removed.rename(columns={"reason": spare}).assign(reason=f"{self.label}: {reason}")


Effect = Callable[[Run], Outcome]


def edits(run: Run) -> Outcome:
    """Every row stays."""
    changes = list(column_changes(run.label, run.table, run.result))
    return Outcome(run.result.set_axis(run.index), run.set_aside(), changes)


def renames(run: Run) -> Outcome:
    """Every value stays."""
    changes = [
        Change(f"{run.label} renamed to {new}", len(run.table), (), old) for old, new in run.options["names"].items()
    ]
    return Outcome(run.result.set_axis(run.index), run.set_aside(), changes)


def measures(run: Run) -> Outcome:
    """The result goes to the log, and the table stays as it is."""
    result = run.result if isinstance(run.result, pd.DataFrame) else pd.DataFrame([run.result])
    return Outcome(run.unchanged(), run.set_aside(), [findings(f"{run.label} found", result)])


def selects(reason: str) -> Effect:
    """The result's index tells which rows it has left out, and which it repeats."""

    def effect(run: Run) -> Outcome:
        kept = run.result.index
        if kept.equals(run.table.index):
            return edits(run)
        removed, copies = np.flatnonzero(~run.table.index.isin(kept)), run.result[kept.duplicated()]
        changes = [
            rows_change(f"{run.label} set rows aside: {reason}", run.table.iloc[removed]),
            rows_change(f"{run.label} added rows", copies),
        ]
        table = run.result.reset_index(drop=True) if len(copies) else run.result.set_axis(run.index[kept])
        return Outcome(table, run.set_aside(removed, reason), [one for one in changes if one.count], len(copies))

    return effect


def grows(run: Run) -> Outcome:
    """Every row stays, and there may be more."""
    change = rows_change(f"{run.label} added rows", run.result.iloc[len(run.table) :])
    return Outcome(run.result.reset_index(drop=True), run.set_aside(), [change], added=change.count)


def folds(run: Run) -> Outcome:
    """Every row goes into one group."""
    return _folded(run, len(run.result))


def cubes(run: Run) -> Outcome:
    """Rows are folded into the base cuboid, and the others are added."""
    return _folded(run, len(group(run.table, listed(run.options["by"]))))


def joins(run: Run) -> Outcome:
    """Only an inner join removes rows, but the log has what did not match on either side."""
    table, unmatched, other_unmatched = run.result
    removed = unmatched.index if run.options.get("how") == "inner" else slice(0)
    set_aside = run.set_aside(removed, "no match in the other table")
    keys, their_keys = listed(run.options["on"]), listed(run.options.get("other_on", run.options["on"]))
    added = len(table) + len(set_aside) - len(run.table)
    changes = [
        rows_change(f"{run.label} matched rows", run.table[keys].drop(index=unmatched.index)),
        rows_change(f"{run.label} found no match for rows", unmatched[keys]),
        rows_change(f"{run.label} found no match for the other table's rows", other_unmatched[their_keys]),
        Change(f"{run.label} added rows", added, ()),
    ]
    return Outcome(table, set_aside, [one for one in changes if one.count], added)


def _folded(run: Run, groups: int) -> Outcome:
    merged, added = len(run.table) - groups, len(run.result) - groups
    changes = [rows_change(f"{run.label} folded {len(run.table):,} rows into groups", run.result.iloc[:groups])]
    if added:
        changes.append(rows_change(f"{run.label} added totals", run.result.iloc[groups:]))
    return Outcome(run.result, run.set_aside(), changes, added, merged)
