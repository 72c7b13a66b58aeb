"""Word clouds. The library finds each word's place, and matplotlib writes it, so that it stays sharp in an SVG file."""

from matplotlib.axes import Axes
from noto_cjk_sans_otc import FONT_PATH

from analysis.reporting import plots, typeface
from analysis.reporting.drawing import style

_WIDTH, _HEIGHT, _MOST_WORDS, _LARGEST, _SMALLEST = 400, 200, 40, 44, 9


def cloud(axes: Axes, plot: plots.Cloud) -> None:
    """On axes that have their final size."""
    from PIL import ImageFont
    from wordcloud import WordCloud

    heaviest = sorted(plot.weights, key=lambda word: (-plot.weights[word], word))[:_MOST_WORDS]
    shown = {typeface.shorten(word, 16): word for word in heaviest}
    layout = WordCloud(
        str(FONT_PATH),
        _WIDTH,
        _HEIGHT,
        margin=10,
        prefer_horizontal=1,
        max_font_size=_LARGEST,
        min_font_size=_SMALLEST,
        font_step=2,
        random_state=0,
        color_func=lambda *_, **__: "black",  # the default imports pyplot
    ).generate_from_frequencies({text: plot.weights[word] for text, word in shown.items()})
    axes.set(xlim=(0, _WIDTH), ylim=(_HEIGHT, 0), aspect="equal")
    points = min(axes.bbox.width / _WIDTH, axes.bbox.height / _HEIGHT) * 72 / axes.figure.dpi
    for place, ((text, _), size, (top, left), _, _) in enumerate(layout.layout_):
        ascent = -ImageFont.truetype(str(FONT_PATH), size).getbbox(text, anchor="ls")[1]
        axes.text(left, top + ascent, text, fontsize=size * points, color=_colour(plot, shown[text], place))


def _colour(plot: plots.Cloud, word: str, place: int) -> str:
    if not plot.moods:
        return style.ORANGE if place == 0 else style.BLUE if place < plots.MOST_BARS else style.GREY
    mood = plot.moods.get(word, 0)
    return style.RED if mood > 0 else style.GREEN if mood < 0 else style.GREY
