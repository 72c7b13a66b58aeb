"""The profile of any other table: types, gaps, distributions, top values, correlations and a trend."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date
from functools import partial

import numpy as np
import pandas as pd
from pandas.api import types

from analysis.cases.study import Rows, Study
from analysis.reading.types import ID_NAME
from analysis.reporting import plots
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase

_MOST_OF_A_KIND, _MOST_CORRELATED, _MOST_STEPS, _FIRST_LOOK = 4, 8, 12, 10_000
_PERIODS = (("Y", "year", 3650), ("M", "month", 120), ("D", "day", 0))  # each from so many days on


def type_of(values: pd.Series) -> str:
    """The name of a column's type, in the wording."""
    if types.is_bool_dtype(values):
        return "truth"
    if types.is_numeric_dtype(values):
        return "number"
    if types.is_datetime64_any_dtype(values):
        return "date"
    first = next(iter(values.head(_FIRST_LOOK).dropna()), None)
    return "list" if isinstance(first, list) else "date" if isinstance(first, date) else "text"


def gaps(table: pd.DataFrame) -> Chart:
    missing = table.isna().sum()
    if not missing.any():
        raise ThinDataError
    most = plots.ranked(missing).head(plots.MOST_BARS)
    return plots.count_chart(plots.Ranking, most, len(table))


def distribution(table: pd.DataFrame, column: str) -> Chart:
    values = _finite(table, column)[column]
    chart = plots.distribution(values)
    if (
        types.is_integer_dtype(values) and int(values.max()) - int(values.min()) < _MOST_STEPS
    ):  # such as one to five stars
        counts = values.value_counts().reindex(range(values.min(), values.max() + 1), fill_value=0)
        chart = replace(chart, plot=plots.Columns(list(map(str, counts.index)), counts.tolist()))
    return _about(column, chart)


def top_values(table: pd.DataFrame, column: str) -> Chart:
    return _about(column, plots.commonest(table, column))


def correlations(table: pd.DataFrame, measures: list[str]) -> Chart:
    numbers = table[measures[:_MOST_CORRELATED]].astype(float).replace([np.inf, -np.inf], np.nan)
    matrix = numbers.corr(min_periods=plots.MIN_ROWS)
    strengths = np.triu(matrix.abs().fillna(0).to_numpy(), 1)
    if not strengths.any():
        raise ThinDataError
    names = list(matrix.columns)
    first, second = (names[at] for at in np.unravel_index(strengths.argmax(), strengths.shape))
    pair = numbers[[first, second]].dropna()
    facts = plots.correlation(pair[first], pair[second]) | {"first": first, "second": second}
    return Chart(plots.HeatMap(names, names, matrix.to_numpy().tolist()), len(pair), facts)


def trend(table: pd.DataFrame, column: str, measure: str | None) -> Chart:
    """The first measure's median, or else the number of rows, by day, month or year."""
    rows = plots.known(table, column) if measure is None else _finite(table, measure, column)
    times = pd.to_datetime(rows[column], errors="coerce").dt.tz_localize(None)
    code, period = next(one[:2] for one in _PERIODS if (times.max() - times.min()).days >= one[2])
    grouped = rows.groupby(times.dt.to_period(code))
    values = grouped.size() if measure is None else grouped[measure].median()
    if len(values) < 3:
        raise ThinDataError
    what = Phrase("general.label.rows") if measure is None else Phrase("general.label.median", {"column": measure})
    facts = {"what": what, "column": column, "period": Phrase(f"general.period.{period}"), "tie": plots.tie(values)}
    line = plots.Lines(pd.PeriodIndex(values.index).to_timestamp(), [what], [values.astype(float).tolist()])
    return Chart(line, len(rows), facts | {"top": str(values.idxmax()), "high": float(values.max())})


def general(rows: Rows) -> Study:
    table = rows.history
    kinds = {str(name): type_of(values) for name, values in table.items() if name != "practice"}
    measures = [name for name, kind in kinds.items() if kind == "number" and not _is_label(table[name])]
    categories = [name for name, kind in kinds.items() if kind in ("text", "list") and _repeats(table[name])]
    dates = [name for name, kind in kinds.items() if kind == "date"]
    charts: dict[str, Callable[[], Chart]] = {}
    for chart, columns in ((distribution, measures), (top_values, categories)):
        for number, column in enumerate(columns[:_MOST_OF_A_KIND], 1):
            charts[f"{chart.__name__}_{number}"] = partial(chart, table, column)
    charts["correlations"] = partial(correlations, table, measures)
    if dates:
        charts["trend"] = partial(trend, table, dates[0], next(iter(measures), None))
    missing = int(table.isna().sum().sum())
    if missing:
        charts["gaps"] = partial(gaps, table)
    is_wide = max(len(measures), len(categories)) > _MOST_OF_A_KIND
    notes = (Phrase("general.note.wide", {"most": _MOST_OF_A_KIND, "correlated": _MOST_CORRELATED}),) * is_wide
    return Study({"rows": len(table), "columns": table.shape[1], "gaps": 100 * missing / table.size}, charts, notes)


def _about(column: str, chart: Chart) -> Chart:
    return replace(chart, facts={**chart.facts, "column": column})


def _finite(table: pd.DataFrame, measure: str, *others: str) -> pd.DataFrame:
    rows = table[[measure, *others]]
    return plots.known(rows[np.isfinite(rows[measure].astype(float))], measure, *others)


def _is_label(values: pd.Series) -> bool:
    """An id, or a number that only counts the rows or the years."""
    counts_up = len(values) > 2 and (values.head(_FIRST_LOOK).astype(float).diff()[1:] == 1).all()
    return bool(counts_up or ID_NAME.search(str(values.name)))


def _repeats(values: pd.Series) -> bool:
    start = values.head(_FIRST_LOOK).explode().dropna().astype("str")
    return 1 < start.nunique() <= len(start) / 2
