"""Draws charts, without pyplot and without leaving a matplotlib setting changed."""

from io import BytesIO
from math import ceil
from pathlib import Path

import numpy as np
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter

from analysis.reporting import plots, typeface
from analysis.wording import Wording

_STYLE = ["default", str(Path(__file__).parents[1] / "templates" / "charts.mplstyle")]
_BLUE, _ORANGE, _GREY = "#3b7cb4", "#d9730d", "#5d6772"
_TITLE_WIDTH, _LABEL_WIDTH, _AXIS_WIDTH = 62, 24, 66
_MOST_POINTS = 5000


def draw(name: str, chart: plots.Chart, words: Wording, *, practice: bool = False) -> Figure:
    """The chart whose wording is under `name`, as a figure. It travels alone, so it says if its data is invented."""
    typeface.register()
    with style.context(_STYLE):
        figure = Figure()
        axes = figure.subplots()
        axes.tick_params(labelfontfamily=typeface.FAMILY)
        figure.suptitle(typeface.wrap(words(f"{name}.title", **chart.facts), _TITLE_WIDTH), x=0.02, ha="left")
        sample = words("label.practice_sample" if practice else "label.sample", count=chart.sample)
        axes.set_title(sample, loc="right", fontsize=9, color=_GREY)
        axes.set(xlabel=words(f"{name}.x"), ylabel=words(f"{name}.y"))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))
        match chart.plot:
            case plots.Ranking() as plot:
                _ranking(axes, plot, words)
            case plots.Dots() as plot:
                _dots(axes, plot, words)
            case plots.Series() as plot:
                _columns(axes, plot, words)
            case plots.Histogram() as plot:
                _histogram(axes, plot, words)
            case plots.Scatter() as plot:
                _scatter(axes, plot, words)
    return figure


def png(figure: Figure) -> bytes:
    """The figure as a PNG file."""
    file = BytesIO()
    with style.context(_STYLE):
        figure.savefig(file, format="png")
    return file.getvalue()


def _number(value: float) -> str:
    return f"{value:,.10g}"


def _colours(plot: plots.Series) -> list[str]:
    highest = max(plot.values)
    return [_ORANGE if value == highest else _BLUE for value in plot.values]


def _label_rows(axes: Axes, plot: plots.Series, words: Wording) -> range:
    rows = range(len(plot.labels))
    axes.set_yticks(rows, [typeface.shorten(words.say(label), _LABEL_WIDTH) for label in plot.labels])
    axes.set_ylim(len(rows) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    return rows


def _ranking(axes: Axes, plot: plots.Ranking, words: Wording) -> None:
    bars = axes.barh(_label_rows(axes, plot, words), plot.values, height=0.66, color=_colours(plot))
    axes.bar_label(bars, [_number(round(value)) for value in plot.values], padding=3, fontsize=9)
    axes.margins(x=0.2)
    axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")


def _dots(axes: Axes, plot: plots.Dots, words: Wording) -> None:
    rows = _label_rows(axes, plot, words)
    axes.scatter(plot.values, rows, s=60, color=_colours(plot), zorder=3)
    for row, value in zip(rows, plot.values, strict=True):
        axes.annotate(f"{value:.2f}", (value, row), (8, 0), textcoords="offset points", va="center", fontsize=9)
    axes.set_xlim(min(plot.values) - 0.1, max(plot.values) + 0.1 + np.ptp(plot.values) / 10)
    axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    axes.grid(axis="x")


def _columns(axes: Axes, plot: plots.Series, words: Wording) -> None:
    labels = [words.say(label) for label in plot.labels]
    positions = range(len(labels))
    bars = axes.bar(positions, plot.values, width=0.78, color=_colours(plot))
    every = ceil(len(labels) * (max(map(len, labels)) + 1.5) / _AXIS_WIDTH)
    axes.set_xticks(positions[::every], labels[::every])
    if len(labels) * (len(_number(max(plot.values))) + 0.7) <= _AXIS_WIDTH:
        axes.bar_label(bars, [_number(value) if value else "" for value in plot.values], padding=2, fontsize=9)
    _count_axis(axes)


def _histogram(axes: Axes, plot: plots.Histogram, words: Wording) -> None:
    axes.bar(plot.edges[:-1], plot.counts, np.diff(plot.edges), align="edge", color=_BLUE, edgecolor="white")
    axes.axvline(plot.median, color=_ORANGE, linestyle="--", label=words("label.median"))
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 5, 10]))
    axes.legend(loc="upper right")
    _count_axis(axes)


def _count_axis(axes: Axes) -> None:
    axes.margins(y=0.15)
    axes.yaxis.set_major_locator(MaxNLocator(6, integer=True, steps=[1, 2, 5, 10]))
    axes.grid(axis="y")


def _scatter(axes: Axes, plot: plots.Scatter, words: Wording) -> None:
    x, y = plot.x.to_numpy(float), plot.y.to_numpy(float)
    shown = np.random.default_rng(0).permutation(len(x))[:_MOST_POINTS]
    label = words("label.drawn", count=len(shown)) if len(shown) < len(x) else None
    axes.scatter(x[shown], y[shown], s=20, alpha=0.55, linewidths=0, color=_BLUE, label=label)
    if plot.log_x and (span := x.max() / x.min()) >= 10:
        axes.set_xscale("log")
        axes.set_xlabel(words("label.log", axis=axes.get_xlabel()))
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 3) if span < 300 else (1,), numticks=6))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: _number(value)))
        axes.xaxis.set_minor_formatter(NullFormatter())
    else:
        axes.xaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
    if plot.fit:
        ends = np.array([x.min(), x.max()])
        axes.plot(ends, np.polyval(plot.fit, ends), color=_ORANGE, label=words("label.fit"))
    if plot.fit or label:
        axes.legend(loc="upper left")
    axes.grid()
