"""Scatters, and lines over time."""

import numpy as np
import pandas as pd
from matplotlib import dates
from matplotlib.axes import Axes

from analysis.reporting import plots
from analysis.reporting.drawing import style
from analysis.wording import Wording

_MOST_POINTS, _MOST_OUTLINED, _MOST_MARKED, _MOST_DATES = 5000, 600, 40, 5
_STROKES = [(style.BLUE, "-", "o"), (style.ORANGE, "--", "s"), (style.GREY, ":", "^"), (style.INK, "-.", "D")]


def scatter(axes: Axes, plot: plots.Scatter, words: Wording) -> None:
    x, y = plot.x.to_numpy(float), plot.y.to_numpy(float)
    logarithmic = plot.log_x and x.max() >= 10 * x.min() > 0
    shown = np.flatnonzero(plots.ordinary(y) & (logarithmic or plots.ordinary(x)))
    remarks = [words("label.beyond", count=len(x) - len(shown))] if len(shown) < len(x) else []
    if len(shown) > _MOST_POINTS:
        shown = np.random.default_rng(0).choice(shown, _MOST_POINTS, replace=False)
        remarks = [words("label.drawn", count=_MOST_POINTS)]
    x, y, many = x[shown], y[shown], len(shown) > _MOST_OUTLINED
    # In an SVG file, many points are one picture.
    axes.plot(x, y, "o", ms=3 if many else 4.5, mew=0, alpha=0.35 if many else 0.55, color=style.BLUE, rasterized=many)
    if plot.fit:
        ends = np.array([x.min(), x.max()])
        axes.plot(ends, np.polyval(plot.fit, ends), color=style.ORANGE, label=words("label.fit"))
    for remark in remarks:
        axes.plot([], [], " ", label=remark)
    if plot.fit or remarks:
        style.legend(axes)
    if logarithmic:
        _log_scale(axes, x.min() / 1.2, x.max() * 1.2)
        axes.set_xlabel(words("label.log", axis=axes.get_xlabel()))
    else:
        style.scale(axes.xaxis)
    style.scale(axes.yaxis)


def lines(axes: Axes, plot: plots.Lines, words: Wording) -> None:
    days = dates.date2num(plot.times.to_numpy())  # type: ignore[no-untyped-call]
    labels = style.names(plot.labels, words, 28)
    for label, values, (colour, dashes, marker) in zip(labels, plot.values, _STROKES, strict=False):
        gaps = np.isnan(np.pad(np.asarray(values, float), 1, constant_values=np.nan))
        marked = (gaps[:-2] & gaps[2:]) | (len(days) <= _MOST_MARKED)  # a lone value has no line to show it
        # The space keeps in the legend a name that starts with an underscore.
        axes.plot(days, values, color=colour, ls=dashes, marker=marker, ms=3.5, markevery=marked, label=f" {label}")
    if plot.baseline is not None:
        axes.axhline(plot.baseline, color=style.GREY, linewidth=0.8, zorder=1)
    if len(labels) > 1:
        style.legend(axes)
    _date_ticks(axes, plot.times, days)
    style.scale(axes.yaxis)


def _log_scale(axes: Axes, low: float, high: float) -> None:
    axes.set_xscale("log")
    axes.set_xlim(low, high)
    axes.minorticks_off()
    steps = (1, 2, 5) if high / low < 30 else (1, 3) if high / low < 300 else (1,)
    powers = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
    ticks = [tick for power in powers for step in steps if low <= (tick := step * 10.0**power) <= high]
    ticks = ticks[:: len(ticks) // 7 + 1]
    axes.set_xticks(ticks, [style.number(tick) for tick in ticks])
    axes.xaxis.grid(True)


def _date_ticks(axes: Axes, times: pd.DatetimeIndex, days: np.ndarray) -> None:
    """Ticks at some of the dates themselves, far enough apart for their labels."""
    form = "%m-%d %H:%M" if not times.is_normalized else "%Y-%m" if times.is_month_start.all() else "%Y-%m-%d"
    gap = np.ptp(days) / (_MOST_DATES + 0.5)
    chosen = [0]
    while gap and (following := int(np.searchsorted(days, days[chosen[-1]] + gap))) < len(days):
        chosen.append(following)
    axes.set_xticks(days[chosen], times[chosen].strftime(form))
