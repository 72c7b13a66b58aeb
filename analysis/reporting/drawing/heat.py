"""Heat maps."""

from math import ceil

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from analysis.reporting import plots
from analysis.reporting.drawing import style
from analysis.wording import Wording

_AXIS_POINTS, _MOST_WRITTEN, _MANY_ROWS = 270, 150, 30
_NEUTRAL, _UNKNOWN = "#f7f7f5", "#c9ced3"


def heat_map(axes: Axes, plot: plots.HeatMap, words: Wording, scale_name: str) -> None:
    """The cells, and their scale to the right."""
    values = np.array(plot.values, float)
    low, high = (style.GREEN, style.RED) if plot.market else (style.BLUE, style.ORANGE)
    colours = LinearSegmentedColormap.from_list("", [low, _NEUTRAL, high]).with_extremes(bad=_UNKNOWN)
    edges = [np.arange(count + 1) - 0.5 for count in values.shape[::-1]]
    axes.pcolormesh(*edges, values, cmap=colours, vmin=-plot.limit, vmax=plot.limit, rasterized=values.size > 400)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.tick_params(left=False, labelsize=style.SMALL)
    if len(plot.rows) > _MANY_ROWS:
        axes.tick_params(axis="y", labelsize=7)
    axes.set_yticks(range(len(plot.rows)), style.names(plot.rows, words, 18))
    _name_columns(axes, style.names(plot.columns, words, 18), every_one=plot.columns == plot.rows)
    _write_cells(axes, values, plot)

    key = axes.inset_axes((1.03, 0, 0.035, min(1, 20 / len(plot.rows))))
    steps = np.linspace(-plot.limit, plot.limit, 22)
    key.pcolormesh([0, 1], steps, np.linspace(0, 1, 21)[:, None], cmap=colours)
    key.spines[:].set_visible(False)
    key.set_xticks([])
    key.yaxis.tick_right()
    ticks = [-plot.limit, 0, plot.limit]
    key.set_yticks(ticks, [style.number(tick, "+.3g" if tick else "g") for tick in ticks], fontsize=style.SMALL)
    key.set_ylabel(scale_name, fontsize=9, labelpad=3)
    key.yaxis.set_label_position("right")


def _name_columns(axes: Axes, labels: list[str], *, every_one: bool) -> None:
    every = ceil((max(style.width(label, style.SMALL) for label in labels) + 5) * len(labels) / _AXIS_POINTS)
    if every > 1 and every_one:
        axes.set_xticks(range(len(labels)), labels, rotation=40, ha="right", rotation_mode="anchor")
    else:
        axes.set_xticks(range(0, len(labels), every), labels[::every])


def _write_cells(axes: Axes, values: np.ndarray, plot: plots.HeatMap) -> None:
    if values.size > _MOST_WRITTEN:
        return
    texts = {cell: style.number(value, plot.form) for cell, value in np.ndenumerate(values) if np.isfinite(value)}
    if all(style.width(text, 8) + 2 < _AXIS_POINTS / len(plot.columns) for text in texts.values()):
        for (row, column), text in texts.items():
            axes.text(column, row, text, ha="center", va="center", fontsize=8)
