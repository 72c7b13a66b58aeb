"""Bars and dots with a label each, and histograms."""

from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.transforms import ScaledTranslation

from analysis.reporting import plots
from analysis.reporting.drawing import style
from analysis.wording import Wording

_AXIS_POINTS, _RIGHT_MARGIN, _FEWEST_SLOTS = 350, 26, 5


def ranking(axes: Axes, plot: plots.Ranking, words: Wording) -> None:
    _bars(axes, plot, upright=False)
    _rows(axes, plot, words, [style.number(value, plot.form) for value in plot.values])
    axes.set_xlim(min(0, *plot.values), max(plot.values) * 1.25 or 1)
    style.scale(axes.xaxis, whole=_whole(plot))


def diverging(axes: Axes, plot: plots.Diverging, words: Wording) -> None:
    _bars(axes, plot, upright=False)
    signs = ["▲ " if value > 0 else "▼ " if value < 0 else "" for value in plot.values]
    _rows(axes, plot, words, [sign + style.number(v, plot.form) for sign, v in zip(signs, plot.values, strict=True)])
    low, high = min(0, *plot.values), max(0, *plot.values)
    span = high - low or 1
    axes.set_xlim(low - span * 0.03, high + span * 0.3)
    axes.axvline(0, color=style.GREY, linewidth=0.8)
    style.scale(axes.xaxis, whole=_whole(plot))


def dots(axes: Axes, plot: plots.Dots, words: Wording) -> None:
    axes.scatter(plot.values, range(len(plot.values)), s=55, color=_colours(plot), zorder=3)
    _rows(axes, plot, words, [style.number(value, plot.form) for value in plot.values])
    span = max(np.ptp(plot.values), 0.3)
    axes.set_xlim(min(plot.values) - span * 0.15, max(plot.values) + span * 0.25)
    style.scale(axes.xaxis)


def columns(axes: Axes, plot: plots.Series, words: Wording) -> None:
    _bars(axes, plot, upright=True)
    labels = style.names(plot.labels, words, 16)
    room = _AXIS_POINTS / len(labels)
    widest = max(style.width(label, 10) for label in labels)
    overhanging = int(max(0, widest / 2 - _RIGHT_MARGIN) / room + 0.5)
    named = range(0, len(labels) - overhanging, ceil((widest + 6) / room))
    axes.set_xticks(named, [labels[place] for place in named])
    axes.set_xlim(-0.7, len(labels) - 0.3)
    texts = {place: style.number(value, plot.form) for place, value in enumerate(plot.values) if value}
    if all(style.width(text, style.SMALL) + 2 <= room for text in texts.values()):
        for place, text in texts.items():
            value = plot.values[place]
            _write(axes, text, (place, value), (0, 7 if value > 0 else -8), "center")
    low, high = min(0, *plot.values), max(0, *plot.values)
    margin = (high - low or 1) * 0.12
    axes.set_ylim(low and low - margin, high + margin)
    if low:
        axes.axhline(0, color=style.GREY, linewidth=0.8)
    style.scale(axes.yaxis, whole=_whole(plot))


def histogram(axes: Axes, plot: plots.Histogram, words: Wording) -> None:
    bins = zip(plot.edges, plot.edges[1:], plot.counts, strict=False)
    gap = (plot.edges[-1] - plot.edges[0]) / 800
    outlines = [_outline(left + gap, right - gap, count) for left, right, count in bins]
    axes.add_collection(PolyCollection(outlines, facecolors=style.BLUE, linewidths=0))
    axes.axvline(plot.median, color=style.ORANGE, linestyle="--", label=words("label.median"))
    if plot.beyond:
        axes.plot([], [], " ", label=words("label.beyond", count=plot.beyond))
    margin = (plot.edges[-1] - plot.edges[0]) * 0.02
    axes.set(xlim=(plot.edges[0] - margin, plot.edges[-1] + margin), ylim=(0, max(plot.counts) * 1.08))
    style.scale(axes.xaxis)
    style.scale(axes.yaxis, whole=True)
    axes.xaxis.grid(False)
    style.legend(axes)


def _whole(plot: plots.Series) -> bool:
    return all(value == round(value) for value in plot.values)


def _colours(plot: plots.Series) -> list[str]:
    if isinstance(plot, plots.Diverging | plots.DivergingColumns):
        return [style.RED if value > 0 else style.GREEN for value in plot.values]
    highest = format(max(plot.values), plot.form)
    return [style.ORANGE if format(value, plot.form) == highest else style.BLUE for value in plot.values]


def _outline(left: float, right: float, top: float) -> list[tuple[float, float]]:
    return [(left, 0), (left, top), (right, top), (right, 0)]


def _bars(axes: Axes, plot: plots.Series, *, upright: bool) -> None:
    # One collection draws several times faster than a patch for each bar.
    outlines = np.array([_outline(place - 0.36, place + 0.36, value) for place, value in enumerate(plot.values)])
    corners = list(outlines if upright else outlines[..., ::-1])
    axes.add_collection(PolyCollection(corners, facecolors=_colours(plot), linewidths=0))


def _rows(axes: Axes, plot: plots.Series, words: Wording, texts: list[str]) -> None:
    """Name each row on the axis, and write its text to the right of its bar or dot."""
    axes.set_yticks(range(len(texts)), style.names(plot.labels, words))
    margin = 0.6 + max(0, _FEWEST_SLOTS - len(texts)) / 2  # two bars should not fill the plot
    axes.set_ylim(len(texts) - 1 + margin, -margin)
    axes.tick_params(axis="y", left=False)
    for row, (text, value) in enumerate(zip(texts, plot.values, strict=True)):
        end, gap = (value, 7) if isinstance(plot, plots.Dots) else (max(value, 0), 3)
        _write(axes, text, (end, row), (gap, 0), "left")


def _write(axes: Axes, text: str, at: tuple[float, float], points: tuple[float, float], align: str) -> None:
    shift = ScaledTranslation(points[0] / 72, points[1] / 72, axes.figure.dpi_scale_trans)
    axes.text(*at, text, transform=axes.transData + shift, ha=align, va="center", fontsize=style.SMALL)
