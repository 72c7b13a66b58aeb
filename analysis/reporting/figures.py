"""Draws charts, without pyplot and without leaving a matplotlib setting changed.

Margins are worked out from the widths of the labels, since a layout engine would draw each chart several times.
"""

from io import BytesIO
from math import ceil, radians, sin

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from analysis.reporting import plots, typeface
from analysis.reporting.drawing import bars, cloud, heat, points, style
from analysis.wording import Wording

_TITLE_WIDTH, _REMARK_WIDTH = 62, 96  # in Latin letters
_WIDTH, _PLOT_HEIGHT, _EDGE, _TITLE_LINE, _LINE = 460.8, 200, 10, 19, 13  # in points


def draw(key: str, chart: plots.Chart, words: Wording, *, practice: bool = False) -> Figure:
    """The chart whose wording is under `key`, such as `douban.ratings`. It says if its data is invented."""
    title = typeface.wrap(words(f"{key}.title", **chart.facts), _TITLE_WIDTH)
    sample = words("label.practice_sample" if practice else "label.sample", count=chart.sample)
    if chart.scope:
        sample = f"{typeface.shorten(words.say(chart.scope), 40)} · {sample}"
    remark = typeface.wrap(words.say(chart.remark), _REMARK_WIDTH) if chart.remark else ""
    top = _EDGE + _TITLE_LINE * len(title.splitlines()) + _LINE + 8
    bottom = _EDGE + _LINE * len(remark.splitlines())
    with style.applied():
        figure = Figure()
        axes = figure.add_axes((0, 0, 1, 1))
        if isinstance(chart.plot, plots.Cloud):
            axes.set_axis_off()
            _place(figure, axes, _EDGE, _EDGE, top, bottom, _PLOT_HEIGHT + 20)
            cloud.cloud(axes, chart.plot)
        else:
            _plot(axes, key, chart, words)
            _fit(figure, axes, chart.plot, top, bottom)
        left, point = _EDGE / _WIDTH, 1 / 72 / figure.get_figheight()
        figure.suptitle(title, x=left, y=1 - _EDGE * point, ha="left", fontsize=_size(title, 13), linespacing=1.4)
        figure.text(left, 1 - (top - 11) * point, sample, fontsize=9, color=style.GREY)
        if remark:
            size = _size(remark, style.SMALL)
            figure.text(left, 6 * point, remark, fontsize=size, color=style.GREY, va="bottom", linespacing=1.4)
    return figure


def png(figure: Figure) -> bytes:
    """The figure as a PNG file."""
    canvas, file = FigureCanvasAgg(figure), BytesIO()
    with style.applied():
        canvas.draw()  # type: ignore[no-untyped-call]
    picture = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba())  # type: ignore[no-untyped-call]
    picture.convert("RGB").save(file, "png", compress_level=3, dpi=(figure.dpi, figure.dpi))
    return file.getvalue()


def svg(figure: Figure) -> bytes:
    """The figure as an SVG file, whose text is outlines and so needs no font."""
    file = BytesIO()
    with style.applied():
        figure.savefig(file, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    return file.getvalue()


def _size(text: str, usual: float) -> float:
    """The usual font size, or less if a line of wide letters would leave the figure."""
    return min(usual, (_WIDTH - 3 * _EDGE) / max(style.width(line, 1) for line in text.splitlines()))


def _plot(axes: Axes, key: str, chart: plots.Chart, words: Wording) -> None:
    def name(part: str) -> str:
        text = words(f"{key}.{part}", **chart.facts)
        return text and style.names([text], words, 60 if part == "x" else 36)[0]

    axes.tick_params(labelfontfamily=typeface.FAMILY)
    axes.set_xlabel(name("x"))
    axes.set_ylabel(name("y"))
    match chart.plot:
        case plots.Ranking() as plot:
            bars.ranking(axes, plot, words)
        case plots.Diverging() as plot:
            bars.diverging(axes, plot, words)
        case plots.Dots() as plot:
            bars.dots(axes, plot, words)
        case plots.Series() as plot:
            bars.columns(axes, plot, words)
        case plots.Histogram() as plot:
            bars.histogram(axes, plot, words)
        case plots.Scatter() as plot:
            points.scatter(axes, plot, words)
        case plots.Lines() as plot:
            points.lines(axes, plot, words)
        case plots.HeatMap() as plot:
            heat.heat_map(axes, plot, words, name("scale"))


def _fit(figure: Figure, axes: Axes, plot: plots.Plot, top: float, bottom: float) -> None:
    """Leave room for the labels around the plot, and make it tall enough for its rows."""
    rows, columns = axes.get_yticklabels(), axes.get_xticklabels()
    size = float(rows[0].get_fontsize()) if rows else 0
    beside = 18 + max((style.width(row.get_text(), size) for row in rows), default=0)
    below = 24 + max(
        (style.width(one.get_text(), size) * sin(radians(one.get_rotation())) for one in columns), default=0
    )
    left = _EDGE + beside + _LINE * bool(axes.get_ylabel())
    right = 72 if isinstance(plot, plots.HeatMap) else 30
    height = max(_PLOT_HEIGHT, len(rows) * size * 1.4)
    if legend := axes.get_legend():
        top += _LINE * ceil(len(legend.get_texts()) / 2)
    _place(figure, axes, left, right, top, bottom + below + _LINE * bool(axes.get_xlabel()), height)
    # Fixed places spare matplotlib from measuring every tick label again for each name and each file.
    axes.xaxis.set_label_coords(0.5, -below / height)
    axes.yaxis.set_label_coords(-beside / (_WIDTH - left - right), 0.5)
    axes.set_title("", y=1)


def _place(figure: Figure, axes: Axes, left: float, right: float, top: float, bottom: float, height: float) -> None:
    whole = top + height + bottom
    figure.set_size_inches(_WIDTH / 72, round(whole / 72 * figure.dpi) / figure.dpi)
    axes.set_position((left / _WIDTH, bottom / whole, 1 - (left + right) / _WIDTH, height / whole))
