import base64
import io

import matplotlib
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from selectolax.lexbor import LexborHTMLParser

from analysis.clean import clean
from analysis.report import report
from analysis.reporting import figures
from analysis.reporting.section import summarise
from analysis.wording import Wording
from scrapers.storage import InputError

# matplotlib warns of a missing glyph and of a layout that does not fit.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

AWKWARD = "<script>alert(1)</script> $\\x{$ 🎬 {0} " + "很长的片名" * 30


def page(written):
    return LexborHTMLParser(written.path.read_text(encoding="utf-8"))


def test_the_page_holds_its_charts_and_its_font(films, homes, tmp_path):
    with matplotlib.rc_context({"font.family": "serif"}):
        settings = matplotlib.rcParams.copy()
        written = report([films, clean(homes.assign(practice=True))], tmp_path / "new" / "报告")
        assert matplotlib.rcParams.copy() == settings
    html = page(written)
    assert len(written.charts) == 12
    embedded = [base64.b64decode(image.attributes["src"].partition(",")[2]) for image in html.css("img")]
    assert embedded == [chart.read_bytes() for chart in written.charts]
    assert ["虚构" in section.text() for section in html.css("section")] == [False, True]
    font = TTFont(io.BytesIO(base64.b64decode(html.css_first("style").text().split("base64,")[1].split(")")[0])))
    assert set(map(ord, "".join(html.body.text().split()))) <= font.getBestCmap().keys()
    frame = LexborHTMLParser(written._repr_html_()).css_first("iframe")
    assert frame.attributes["srcdoc"] == written.path.read_text(encoding="utf-8")


def test_scraped_text_stays_text(films, tmp_path):
    films = films.assign(title=AWKWARD, countries=[[AWKWARD]] * 5 + [["🎬"]])
    html = page(report(pd.concat([films, films]), tmp_path, lang="en", title=AWKWARD))
    assert not html.css("script")
    assert html.css_first("h1").text() == AWKWARD
    assert AWKWARD in html.css_first(".findings").text()


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_long_labels_stay_inside_the_figure(films, lang):
    figure = figures.draw("most_voted", summarise(films.assign(title=AWKWARD)).charts["most_voted"], Wording(lang))
    figures.png(figure)
    assert all(figure.bbox_inches.contains(*corner) for corner in figure.get_tightbbox().corners())


def test_empty_thin_and_narrow_tables_give_notes_instead_of_charts(films, homes, tmp_path):
    articles = pd.DataFrame(columns=["article_id", "published_at"])
    tables = [pd.DataFrame(), films.head(0), homes.head(0), articles, films.head(1), homes.head(1)]
    written = report([*tables, films[["subject_id", "rating"]]], tmp_path, lang="en")
    sections = page(written).css("section")
    assert ["has no rows" in section.text() for section in sections] == [True] * 4 + [False] * 3
    assert [len(section.css(".left-out")) for section in sections[4:]] == [6, 6, 5]
    assert [chart.name for chart in written.charts] == ["7-douban-ratings.png"]


def test_a_table_that_was_only_parsed_is_cleaned_for_its_report(homes):
    section = summarise(clean(pd.concat([homes, homes]), parse_only=True))
    assert (section.figures["homes"], len(section.cleaned.set_aside)) == (12, 12)


def test_both_languages_have_every_sentence():
    assert Wording("zh").sentences.keys() == Wording("en").sentences.keys()


@pytest.mark.parametrize("lang", ["zh", "en"])
def test_every_case_has_six_charts_on_real_rows(captured, tmp_path, lang):
    prefixes = ["douban/top250/top250-2025-p", "douban/chart/", "stock/commentary/", "housing/sale/lianjia-list-bj"]
    written = report([pd.DataFrame(captured(prefix)) for prefix in prefixes], tmp_path, lang=lang)
    assert [len(section.css("img")) for section in page(written).css("section")] == [6] * 4


def test_bad_arguments_are_explained(films, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Choose another folder"):
        report(films.head(1), tmp_path / "file")
    with pytest.raises(InputError, match="zh or en"):
        report(films, tmp_path, lang="fr")
    with pytest.raises(InputError, match="no table"):
        report([], tmp_path)
