"""The numbers of a chart, free of language and of matplotlib."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt
import pandas as pd

from analysis.wording import Phrase

Label = Phrase | str

MIN_ROWS = 5
MIN_GROUP = 3
MOST_BARS = 10
_MOST_MOVES = 6
_FAR = 3


class ThinDataError(Exception):
    """The table holds too little for this chart."""


@dataclass(frozen=True)
class Series:
    """One value a label. `form` is the format in which a value is written beside its bar."""

    labels: Sequence[Label]
    values: Sequence[float]
    form: str = ",.0f"


class Ranking(Series):
    """Horizontal bars, largest first."""


class Columns(Series):
    """Upright bars in the labels' own order."""


class Dots(Series):
    """Means, whose scale need not start at zero."""


class Diverging(Series):
    """Horizontal bars from zero: red and ▲ for a rise, green and ▼ for a fall."""


class DivergingColumns(Series):
    """Upright bars from zero in the labels' own order: red above it, green below."""


@dataclass(frozen=True)
class Histogram:
    """Counts between edges, the median, and the number of extreme values `beyond` the edges."""

    edges: Sequence[float]
    counts: Sequence[int]
    median: float
    beyond: int = 0


@dataclass(frozen=True)
class Scatter:
    """Points, with a straight line's slope and intercept where one is fitted. Of many, a sample is drawn."""

    x: pd.Series
    y: pd.Series
    log_x: bool = False
    fit: tuple[float, float] | None = None


@dataclass(frozen=True)
class Lines:
    """Up to four series over the same dates, which have no zone. NaN breaks a line, and `baseline` is ruled across."""

    times: pd.DatetimeIndex
    labels: Sequence[Label]
    values: Sequence[Sequence[float]]
    baseline: float | None = None


@dataclass(frozen=True)
class HeatMap:
    """A value for each row and column, coloured from -`limit` to `limit`. Its wording names the `scale` too.

    `market` colours are red for a rise and green for a fall. Cells show their numbers where there is room.
    """

    rows: Sequence[Label]
    columns: Sequence[Label]
    values: Sequence[Sequence[float]]
    limit: float = 1
    market: bool = False
    form: str = ".2f"


@dataclass(frozen=True)
class Cloud:
    """Words sized by weight. One with a mood is red above zero and green below. Its wording needs no `x` or `y`."""

    weights: Mapping[str, float]
    moods: Mapping[str, float] = field(default_factory=dict)


Plot = Series | Histogram | Scatter | Lines | HeatMap | Cloud


@dataclass(frozen=True)
class Chart:
    """A plot, the number of rows behind it, and the facts that fill its title, finding and axis names.

    A `remark` is written under the plot, and a `scope`, such as the city, before the sample size.
    """

    plot: Plot
    sample: int
    facts: Mapping[str, object]
    remark: Label = ""
    scope: Label = ""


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


def tie(values: pd.Series) -> Label:
    """The words that mark the highest value as shared, if it is."""
    return Phrase("label.tied") if (values == values.max()).sum() > 1 else ""


def count_chart(kind: type[Series], counts: pd.Series, sample: int, name: Callable[[Any], Label] = str) -> Chart:
    """Bars of counts, with the facts `top`, `tie`, `count` and `share`."""
    if len(counts) < 2:
        raise ThinDataError
    plot = kind([name(label) for label in counts.index], counts.tolist())
    most = int(counts.max())
    facts = {"top": name(counts.idxmax()), "tie": tie(counts), "count": most, "share": most / sample}
    return Chart(plot, sample, facts)


def members(lists: pd.Series) -> pd.Series:
    """Each row's distinct values, indexed by the row's position. A column of text has one a row."""
    values: pd.Series = lists.reset_index(drop=True).explode().dropna()
    codes, distinct = pd.factorize(values)
    repeated: npt.NDArray[np.bool_] = pd.Index(values.index.to_numpy() * len(distinct) + codes).duplicated()
    return values[~repeated]


def commonest(table: pd.DataFrame, column: str) -> Chart:
    """The most frequent values of a column of text or of lists, if any is repeated."""
    values = members(known(table, column)[column])
    counts = ranked(values.value_counts().nlargest(MOST_BARS, keep="all")).head(MOST_BARS)
    if counts.max() < 2:
        raise ThinDataError
    return count_chart(Ranking, counts, values.index.nunique())


def by_group(rows: pd.DataFrame, group: str, value: str, statistic: str, most: int = MOST_BARS) -> pd.DataFrame:
    """The `size` and `value` of the most populous groups, highest value first."""
    grouped = rows.groupby(group)[value]
    groups = pd.DataFrame({"size": grouped.size(), "value": grouped.agg(statistic)})
    largest = ranked(groups.loc[groups["size"] >= MIN_GROUP, "size"]).head(most)
    return groups.reindex(ranked(groups.loc[largest.index, "value"]).index)


def group_chart(kind: type[Series], groups: pd.DataFrame, sample: int, name: Callable[[Any], Label] = str) -> Chart:
    """Groups from `by_group`, in any order, with the facts `top`, `tie`, `high`, `bottom`, `low` and `groups`."""
    values = groups["value"]
    labels = [Phrase("label.sized", {"name": name(group), "size": size}) for group, size in groups["size"].items()]
    ends = {"top": name(values.idxmax()), "high": values.max(), "bottom": name(values.idxmin()), "low": values.min()}
    decimals = 2 if kind is Dots else 0
    plot = kind(labels, values.tolist(), f",.{decimals}f")
    return Chart(plot, sample, ends | {"tie": tie(values.round(decimals)), "groups": len(groups)})


def extremes(changes: pd.Series) -> pd.Series:
    """The largest rises and the largest falls, highest first."""
    if not changes.any():
        raise ThinDataError
    rises = changes[changes > 0].nlargest(_MOST_MOVES, keep="all").sort_index()
    falls = changes[changes < 0].nsmallest(_MOST_MOVES, keep="all").sort_index()
    ends: pd.Series = pd.concat([rises.nlargest(_MOST_MOVES), falls.nsmallest(_MOST_MOVES)])
    return ends.sort_values(ascending=False, kind="stable")


def ordinary(values: npt.NDArray[np.float64]) -> npt.NDArray[np.bool_]:
    """False for values so extreme that an axis which reached them would squeeze the rest into a corner."""
    low, high = np.quantile(values, [0.1, 0.9], method="nearest")
    reach = _FAR * (high - low) or np.inf
    return np.asarray((values >= low - reach) & (values <= high + reach))


def distribution(values: pd.Series) -> Chart:
    """A histogram on round edges, with the facts `median`, `q1` and `q3`."""
    numbers = values.to_numpy(float)
    q1, median, q3 = np.quantile(numbers, [0.25, 0.5, 0.75])
    shown = numbers[ordinary(numbers)]
    low, high = shown.min(), shown.max()
    if np.isclose(low, high, rtol=1e-9, atol=0):
        raise ThinDataError
    rough = (high - low) / np.clip(2 * np.sqrt(len(values)), 6, 30)
    power = 10 ** np.floor(np.log10(rough))
    width = next(step * power for step in (1, 2, 5, 10) if step * power >= rough)
    if pd.api.types.is_integer_dtype(values):
        width = max(width, 1)
    edges = np.arange(np.floor(low / width), np.floor(high / width) + 2) * width
    edges[0] = min(edges[0], low)  # rounding must not push the smallest value out
    counts, _ = np.histogram(numbers, edges)
    plot = Histogram(edges.tolist(), counts.tolist(), float(median), len(numbers) - int(counts.sum()))
    return Chart(plot, len(values), {"median": median, "q1": q1, "q3": q3})


def link(r: float) -> Phrase:
    """A correlation in words, which agree with its two printed decimals."""
    r = round(r, 2)
    strength = "strong" if abs(r) >= 0.7 else "moderate" if abs(r) >= 0.4 else "weak"
    return Phrase("link.none" if abs(r) < 0.2 else f"link.{strength}_{'up' if r > 0 else 'down'}")


def correlation(x: pd.Series, y: pd.Series) -> dict[str, object]:
    """Pearson's `r`, and the `link` that it shows in words."""
    if x.min() == x.max() or y.min() == y.max():
        raise ThinDataError
    r = x.astype(float).corr(y.astype(float))
    return {"r": r, "link": link(r)}
