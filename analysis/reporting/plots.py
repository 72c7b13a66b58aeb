"""The numbers of a chart, free of language and of matplotlib."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from analysis.wording import Phrase

Label = Phrase | str

MIN_ROWS = 5
MIN_GROUP = 3
MOST_BARS = 10


class ThinDataError(Exception):
    """The table holds too little for this chart."""


@dataclass(frozen=True)
class Series:
    """One value a label."""

    labels: Sequence[Label]
    values: Sequence[float]


class Ranking(Series):
    """Horizontal bars, largest first."""


class Columns(Series):
    """Upright bars in the labels' own order."""


class Dots(Series):
    """Means, whose scale need not start at zero."""


@dataclass(frozen=True)
class Histogram:
    """Counts between edges, and the median."""

    edges: Sequence[float]
    counts: Sequence[int]
    median: float


@dataclass(frozen=True)
class Scatter:
    """Points, with a straight line's slope and intercept where one is fitted."""

    x: pd.Series
    y: pd.Series
    log_x: bool = False
    fit: tuple[float, float] | None = None


Plot = Series | Histogram | Scatter


@dataclass(frozen=True)
class Chart:
    """A plot, the number of rows behind it, and the facts that fill its title and finding."""

    plot: Plot
    sample: int
    facts: Mapping[str, object]


def known(table: pd.DataFrame, *columns: str) -> pd.DataFrame:
    """These columns of the rows that have them all."""
    rows = table.reindex(columns=columns).dropna()
    if len(rows) < MIN_ROWS:
        raise ThinDataError
    return rows


def ranked(values: pd.Series) -> pd.Series:
    """Largest first, and ties by label, so that the order of rows never changes a chart."""
    if len(values) < 2:
        raise ThinDataError
    return values.sort_index().sort_values(ascending=False, kind="stable")


def _tie(values: pd.Series) -> Label:
    return Phrase("label.tied") if (values == values.max()).sum() > 1 else ""


def count_chart(kind: type[Series], counts: pd.Series, sample: int) -> Chart:
    """Bars of counts, with the facts `top`, `tie`, `count` and `share`."""
    if len(counts) < 2:
        raise ThinDataError
    plot = kind([str(label) for label in counts.index], counts.tolist())
    facts = {"top": counts.idxmax(), "tie": _tie(counts), "count": int(counts.max()), "share": counts.max() / sample}
    return Chart(plot, sample, facts)


def commonest(table: pd.DataFrame, column: str) -> Chart:
    """The most frequent values of a column of text or of lists."""
    pairs = known(table, column).explode(column).dropna().reset_index(names="row").drop_duplicates()
    return count_chart(Ranking, ranked(pairs[column].value_counts()).head(MOST_BARS), pairs["row"].nunique())


def by_group(rows: pd.DataFrame, group: str, value: str, statistic: str) -> pd.DataFrame:
    """The `size` and `value` of the most populous groups, highest value first."""
    members = rows.groupby(group)[value]
    groups = pd.DataFrame({"size": members.size(), "value": members.agg(statistic)})
    largest = ranked(groups.loc[groups["size"] >= MIN_GROUP, "size"]).head(MOST_BARS)
    return groups.reindex(ranked(groups.loc[largest.index, "value"]).index)


def group_chart(kind: type[Series], groups: pd.DataFrame, sample: int) -> Chart:
    """The result of `by_group`, with the facts `top`, `tie`, `high`, `bottom`, `low` and `groups`."""
    values = groups["value"]
    labels = [Phrase("label.sized", {"name": name, "size": size}) for name, size in groups["size"].items()]
    ends = {"top": values.index[0], "high": values.max(), "bottom": values.index[-1], "low": values.min()}
    return Chart(kind(labels, values.tolist()), sample, ends | {"tie": _tie(values), "groups": len(groups)})


def distribution(values: pd.Series) -> Chart:
    """A histogram on round edges, with the facts `median`, `q1` and `q3`."""
    low, q1, median, q3, high = np.quantile(values.to_numpy(float), [0, 0.25, 0.5, 0.75, 1])
    if np.isclose(low, high):
        raise ThinDataError
    rough = (high - low) / np.clip(2 * np.sqrt(len(values)), 6, 30)
    power = 10 ** np.floor(np.log10(rough))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    if pd.api.types.is_integer_dtype(values):
        width = max(width, 1)
    edges = np.arange(np.floor(low / width), np.floor(high / width) + 2) * width
    edges[0] = min(edges[0], low)  # rounding must not push the smallest value out
    counts, _ = np.histogram(values.to_numpy(float), edges)
    plot = Histogram(edges.tolist(), counts.tolist(), float(median))
    return Chart(plot, len(values), {"median": median, "q1": q1, "q3": q3})


def correlation(x: pd.Series, y: pd.Series) -> dict[str, object]:
    """Pearson's `r`, and the `link` that it shows in words."""
    if x.nunique() < 2 or y.nunique() < 2:
        raise ThinDataError
    r = x.astype(float).corr(y.astype(float))
    strength = "strong" if abs(r) >= 0.7 else "moderate" if abs(r) >= 0.4 else "weak"
    link = "none" if abs(r) < 0.2 else f"{strength}_{'up' if r > 0 else 'down'}"
    return {"r": r, "link": Phrase(f"link.{link}")}
