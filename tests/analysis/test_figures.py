"""What the drawn charts show, and that every label can be read."""

import subprocess
import sys
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex

from analysis.reporting import figures, plots, typeface
from analysis.reporting.drawing import style
from analysis.wording import Wording
from tests.analysis.labels import faults
from tests.analysis.studies import EN, Studied, index_rows

# matplotlib warns of a missing glyph.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

AWKWARD = ["$\\x{$ 🎬 {0} " + "很长的片名" * 30, "W" * 200, "🎬", "_private\nline", "short"]
HUGE = [9e15, 123_456_789_012, 5, 0, 0]
OUTLYING = pd.Series([*range(1, 40), 1e300])
SHAPES = [
    plots.Ranking(AWKWARD, HUGE),
    plots.Ranking(AWKWARD, [3_900_000, 70, 5, 1, 1]),
    plots.Columns(AWKWARD * 20, HUGE * 20),
    plots.Dots(AWKWARD, [9.5] * 5, ".2f"),
    plots.Diverging(AWKWARD, [12_345.6, 1, 0, -1, -99_999.9], "+,.1f"),
    plots.DivergingColumns(AWKWARD, [0.5, -0.001, 0, -1, 0.25], "+.2f"),
    plots.distribution(OUTLYING).plot,
    plots.Scatter(OUTLYING * 1e-9, OUTLYING + 1e9, fit=(1e9, 1e9)),
    plots.Scatter(pd.Series([1, 10, 1e4, 1e7, 1e11]), pd.Series([2.0] * 5), log_x=True),
    plots.Lines(pd.DatetimeIndex(["2001-01-01", "2001-01-02", "2026-05-05"]), AWKWARD[:4], [[1, np.nan, -1e9]] * 4, 0),
    plots.HeatMap(AWKWARD, AWKWARD, np.eye(5).tolist()),
    plots.Cloud({word: 1000 / 3**place for place, word in enumerate([*AWKWARD, "上涨", "下跌"])}, {"上涨": 1}),
]


def drawn(plot, text="标题"):
    words = Wording("en")
    words.sentences = {**words.sentences, **{f"any.{part}": "{text}" for part in ("title", "x", "y", "scale")}}
    return figures.draw("any", plots.Chart(plot, 10**6, {"text": text}, text, text), words, practice=True)


@pytest.mark.parametrize("plot", SHAPES, ids=lambda plot: type(plot).__name__)
def test_awkward_labels_and_numbers_neither_overlap_nor_leave_the_figure(plot):
    assert faults(drawn(plot, AWKWARD[1] + AWKWARD[0])) == []


def test_the_measure_of_labels_finds_faults():
    figure = drawn(SHAPES[1])
    with style.applied():
        figure.text(0.98, 0.5, "clipped")
        figure.text(0.02, 0.94, "covering")
    assert faults(figure) == ["clipped", ("标题", "covering")]


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_the_labels_of_real_charts_can_be_read(captured, lang):
    tables = [pd.DataFrame(captured(prefix)) for prefix in ("douban/top250/top250-2025-p", "housing/sale/")]
    words = Wording(lang)
    for study in map(Studied, [*tables, index_rows(["2026-01", "2026-02"])]):
        assert len(study.charts) >= 6
        for name, chart in study.charts.items():
            assert faults(figures.draw(f"{study.case}.{name}", chart, words)) == [], name


def test_the_figure_shows_the_numbers(films):
    figure = figures.draw("douban.countries", Studied(films).charts["countries"], Wording("zh"), practice=True)
    [axes] = figure.axes
    assert [bar.vertices[:, 0].max() for bar in axes.collections[0].get_paths()] == [3, 2]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["法国", "日本"]
    assert [text.get_text() for text in figure.texts] == [
        "法国参与制作的影片最多，占 75%",
        "虚构的练习数据 · 样本量 n = 4",
    ]


def test_a_rise_is_red_and_a_fall_green_but_not_by_colour_alone():
    [axes] = drawn(plots.Diverging(["甲", "乙"], [2, -3], "+.0f")).axes
    assert [to_hex(colour) for colour in axes.collections[0].get_facecolor()] == [style.RED, style.GREEN]
    assert [text.get_text() for text in axes.texts] == ["▲ +2", "▼ −3"]


def test_an_svg_needs_no_font_and_is_the_same_each_time():
    cloud = plots.Cloud({"配乐": 3, "剧本": 2, "a--b<c>": 1})
    picture = figures.svg(drawn(cloud))
    assert picture == figures.svg(drawn(cloud))
    tags = {element.tag.partition("}")[2] for element in ElementTree.fromstring(picture).iter()}
    assert "use" in tags
    assert "text" not in tags


def test_a_million_points_make_small_files_and_say_that_they_are_sampled():
    x = pd.Series(np.random.default_rng(1).normal(size=10**6))
    figure = drawn(plots.Scatter(x, x[::-1]))
    assert max(len(figures.svg(figure)), len(figures.png(figure))) < 300_000
    assert figure.axes[0].get_legend().get_texts()[0].get_text() == EN("label.drawn", count=5000)


def test_the_callers_settings_neither_change_nor_matter():
    plain = figures.png(drawn(SHAPES[1]))
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "black", "figure.autolayout": True}):
        settings = matplotlib.rcParams.copy()
        assert figures.png(drawn(SHAPES[1])) == plain
        assert matplotlib.rcParams.copy() == settings


def test_drawing_does_not_import_pyplot():
    script = (
        "import sys; from analysis.reporting import figures, plots; from analysis.wording import Wording;"
        "chart = plots.Chart(plots.Cloud({'配乐': 1}), 1, {'words': 'abc'});"
        "figures.png(figures.draw('douban.cloud', chart, Wording('zh'))); print('matplotlib.pyplot' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_tables_too_thin_for_any_chart_raise_nothing(films, homes):
    rentals = homes.rename(columns={"total_price_wan": "rent_yuan_month"}).drop(columns="unit_price_yuan_m2")
    comments = pd.DataFrame({"comment_id": ["1"], "text": ["好看"], "stars": [5]})
    for table in (films, homes, rentals, comments, index_rows(["2026-01"])):
        assert [Studied(table.head(rows)).charts for rows in (0, 1)] == [{}, {}]


def test_a_coefficient_is_not_split_across_lines():
    assert typeface.wrap("两者呈弱负相关（r = -0.29）", 22) == "两者呈弱负相关\n（r = -0.29）"
