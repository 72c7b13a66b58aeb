"""The colours, and what the axes of all shapes share."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from functools import cache
from math import floor, log10
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib import style
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator

from analysis.reporting import typeface
from analysis.reporting.plots import Label
from analysis.wording import Wording

BLUE, ORANGE, GREY, INK = "#3b7cb4", "#d9730d", "#5d6772", "#1f2933"
# The green leans to blue, which readers who confuse red and green can still tell from the red.
RED, GREEN = "#c8372d", "#14917e"
SMALL = 8.5
_TICK_LETTERS = 60
_LABEL_WIDTH, _SHORTEST, _LETTER = 24, 14, 0.55


def applied() -> AbstractContextManager[None]:
    """The chart style, whatever the caller's own settings, which are back in force afterwards."""
    return matplotlib.rc_context(_settings())


@cache
def _settings() -> dict[Any, Any]:
    typeface.register()
    with style.context(["default", str(Path(__file__).parents[2] / "templates" / "charts.mplstyle")]):
        return {name: value for name, value in dict.items(matplotlib.rcParams) if name != "backend"}


def width(text: str, size: float) -> float:
    """The width of one line, in points."""
    return size * sum(map(_advance, text))


@cache
def _advance(character: str) -> float:
    if "一" <= character <= "鿿":
        return 1
    font = FontProperties(family=[typeface.FAMILY], size=1)
    between, without = (text_to_path.get_text_width_height_descent(t, font, False)[0] for t in (f"|{character}|", "||"))
    return float(between - without)


def number(value: float, form: str = ",.10g") -> str:
    """A number as a chart writes it: with a true minus sign, and short however huge."""
    text = format(round(value, 12), form if abs(value) < 1e12 else ".3g")
    return text.replace("-", "−") if text.strip("+-0.%") else text.lstrip("+-")


def names(labels: Sequence[Label], words: Wording, most: int = _LABEL_WIDTH) -> list[str]:
    """Labels short enough for an axis."""
    return [_fitted(words.say(label), most) for label in labels]


def _fitted(text: str, most: int) -> str:
    """Capitals are wider than the average letter by which text is shortened."""
    room = most * _LETTER
    while width(short := typeface.shorten(text, most), 1) > room and most > _SHORTEST:
        most -= 1
    return short


def scale(axis: Axis, *, whole: bool = False) -> None:
    """Round ticks and grid lines within the axis's present limits, fewer where their numbers are long."""
    low, high = axis.get_view_interval()
    for most in (8, 6, 4, 2):
        ticks = MaxNLocator(most, integer=whole, steps=[1, 2, 5, 10]).tick_values(low, high)
        inside = [tick for tick in ticks if low <= tick <= high]
        decimals = max(0, -floor(log10(ticks[1] - ticks[0]) + 1e-6))
        labels = [number(tick, f",.{decimals}f" if decimals < 7 else ".8g") for tick in inside]
        if (max(map(len, labels), default=0) + 1) * len(ticks) <= _TICK_LETTERS:
            break
    axis.set_ticks(inside, labels)
    axis.grid(True)


def legend(axes: Axes) -> None:
    """Above the plot, where it hides no data, with two entries to a row."""
    axes.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0.2, borderpad=0, labelspacing=0.2)
