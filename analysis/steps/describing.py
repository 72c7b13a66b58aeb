"""Rows, results and differences as entries of the log."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from analysis.cleaning.changes import EXAMPLES, Change, examples
from analysis.toolbox.cells import Flags, cells, filled_in, is_numeric

_MOST_FINDINGS = 20


def rows_change(sentence: str, rows: pd.DataFrame) -> Change:
    """These rows, with the first few as examples."""
    texts = (", ".join(map(_shown, row)) for row in rows.head(EXAMPLES).itertuples(index=False))
    return Change(sentence, len(rows), examples(texts))


def findings(sentence: str, result: pd.DataFrame) -> Change:
    """A measurement. Its rows are the point of the step, so they are not cut short as examples are."""
    rows = result.head(_MOST_FINDINGS).to_dict("records")
    lines = [", ".join(f"{name} = {_shown(value)}" for name, value in row.items()) for row in rows]
    if len(result) > len(lines):
        lines.append(f"and {len(result) - len(lines):,} more, which the function gives in Python")
    return Change(sentence, len(result), tuple(lines) or ("nothing found",))


def column_changes(label: str, before: pd.DataFrame, after: pd.DataFrame) -> Iterator[Change]:
    """How two tables with the same rows differ."""
    for name in after.columns:
        if name not in before.columns:
            values = after[name].dropna()
            if values.dtype == bool and values.any():
                flagged = rows_change("", before[values.to_numpy()])
                yield Change(f"{label} flagged rows", flagged.count, flagged.examples, name)
            else:
                count = 0 if values.dtype == bool else len(values)
                yield Change(f"{label} added the column", count, examples(map(_shown, values[:count])), name)
        elif (changed := np.flatnonzero(_differs(before, after, name))).size:
            pairs = zip(before[name].iloc[changed[:EXAMPLES]], after[name].iloc[changed[:EXAMPLES]], strict=True)
            texts = examples(f"{_shown(old)} → {_shown(new)}" for old, new in pairs)
            yield Change(f"{label} changed values", len(changed), texts, name)
    for name in before.columns.difference(after.columns, sort=False):
        yield Change(f"{label} removed the column", int(before[name].count()), (), name)


def _differs(before: pd.DataFrame, after: pd.DataFrame, name: str) -> Flags:
    if before[name].equals(after[name]):
        return np.zeros(len(before), dtype=bool)
    was_there, is_there = filled_in(before, [name]), filled_in(after, [name])
    differs, both = was_there != is_there, was_there & is_there
    kind = float if is_numeric(before[name]) and is_numeric(after[name]) else object
    differs[both] = cells(before, name)[both].to_numpy(kind) != cells(after, name)[both].to_numpy(kind)
    return np.asarray(differs)


def _shown(value: object) -> str:
    if value is None or value is pd.NA or value is pd.NaT or (isinstance(value, float) and np.isnan(value)):
        return "(missing)"
    if isinstance(value, float):
        return f"{value:.0f}" if 1e6 <= abs(value) < 1e15 else f"{value:.6g}"
    return " ".join(str(value).splitlines())
