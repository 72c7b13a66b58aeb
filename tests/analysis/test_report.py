import base64
import io
import statistics
from datetime import date, timedelta

import matplotlib
import pandas as pd
import pytest
from fontTools.ttLib import TTFont
from matplotlib.figure import Figure
from playwright.sync_api import sync_playwright
from selectolax.lexbor import LexborHTMLParser

import shisui
from analysis.reporting.section import summarise
from analysis.wording import Wording
from browser.find import find_browser
from browser.launch import Launch
from scrapers.errors import InputError
from shisui import clean, report
from shisui.cli import main

# matplotlib warns of a missing glyph and of a layout that does not fit.
pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")

AWKWARD = "<script>alert(1)</script> $\\x{$ 🎬 {0} " + "很长的片名" * 30


def page(written):
    return LexborHTMLParser(written.path.read_text(encoding="utf-8"))


def test_the_page_holds_its_charts_and_its_font(films, homes, tmp_path):
    with matplotlib.rc_context({"font.family": "serif"}):
        settings = matplotlib.rcParams.copy()
        written = report([films, clean(homes.assign(practice=True))], tmp_path / "new" / "报告", lang="zh")
        assert matplotlib.rcParams.copy() == settings
    html = page(written)
    assert len(written.charts) >= 12 and all(chart.with_suffix(".svg").is_file() for chart in written.charts)
    embedded = [base64.b64decode(image.attributes["src"].partition(",")[2]) for image in html.css("img")]
    assert embedded == [chart.read_bytes() for chart in written.charts]
    assert ["虚构" in section.text() for section in html.css("section")] == [False, True]
    font = TTFont(io.BytesIO(base64.b64decode(html.css_first("style").text().split("base64,")[1].split(")")[0])))
    assert set(map(ord, "".join(html.body.text().split()))) <= font.getBestCmap().keys()
    frame = LexborHTMLParser(written._repr_html_()).css_first("iframe")
    assert frame.attributes["srcdoc"] == written.path.read_text(encoding="utf-8")
    assert shisui.read(written.path.parent / html.css("section a")[1].attributes["href"]).listing_id[0] == "00"


def test_on_a_phone_scraped_text_stays_text_and_nothing_leaves_the_page(films, tmp_path):
    films = films.assign(title=[*films.title[:5], AWKWARD], countries=[[AWKWARD]] * 5 + [["🎬"]])
    other = pd.DataFrame({AWKWARD: [1, 2, 3, 4, 1e300], "b": AWKWARD})
    written, troubles = report([films, other], tmp_path, lang="en", title=AWKWARD), []
    with sync_playwright() as playwright:
        tab = playwright.chromium.launch(executable_path=find_browser(), args=Launch().flags()).new_page()
        tab.set_viewport_size({"width": 360, "height": 700})
        for event in ("console", "pageerror", "dialog"):
            tab.on(event, lambda trouble: troubles.append(trouble))
        tab.on("request", lambda one: one.url.startswith(("data:", written.path.as_uri())) or troubles.append(one))
        tab.goto(written.path.as_uri())
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360
        assert tab.text_content("h1") == AWKWARD and AWKWARD in tab.text_content(".findings")
        tab.locator("input").first.fill("渡口 1999")
        assert tab.locator("#section-1 .rows tbody tr:visible").count() == 1
    assert troubles == []


def test_empty_thin_and_narrow_tables_give_notes_instead_of_charts(films, homes, tmp_path):
    articles = pd.DataFrame(columns=["article_id", "published_at"])
    tables = [pd.DataFrame(), films.head(0), homes.head(0), articles, films.head(1), homes.head(1)]
    written = report([*tables, pd.DataFrame({"a": [None]}), films[["subject_id", "rating"]]], tmp_path, lang="en")
    sections = page(written).css("section")
    assert ["has no rows" in section.text() for section in sections] == [True] * 4 + [False] * 4
    assert all(section.css(".left-out") for section in sections[4:])
    assert [chart.name for chart in written.charts] == ["8-douban-ratings.png"]


def test_a_thing_seen_on_several_days_counts_once_as_last_seen(films):
    later = films.assign(day=pd.Timestamp("2026-04-01"), rating=films.rating - 1)
    figures = summarise(clean(pd.concat([later, films]))).figures
    assert (figures["films"], figures["mean_rating"]) == (6, pytest.approx(statistics.mean(films.rating) - 1))


def test_a_table_that_was_only_parsed_is_cleaned_for_its_report(homes, tmp_path):
    written = report(clean(pd.concat([homes, homes]).iloc[:, :9], parse_only=True), tmp_path, lang="en")
    assert "24 in, 12 kept, 12 set aside" in page(written).text()


def test_the_profile_of_another_table():
    sales, costs = [(n * 37) % 50 + 1.5 for n in range(30)], [(n * 11) % 17 for n in range(30)]
    days = [date(2026, 1, 1) + timedelta(n // 3) for n in range(30)]
    shops = [None, *"甲甲乙乙甲"] * 5
    section = summarise(
        clean(pd.DataFrame({"order_id": range(7, 37), "销量": sales, "cost": costs, "店": shops, "d": days}))
    )
    charts, medians = section.charts, [statistics.median(sales[at : at + 3]) for at in range(0, 30, 3)]
    assert list(charts) == ["distribution_1", "distribution_2", "top_values_1", "correlations", "trend", "gaps"]
    assert charts["distribution_1"].facts["median"] == statistics.median(sales)
    assert charts["top_values_1"].plot.values == [15, 10] and charts["gaps"].facts["count"] == 5
    assert charts["correlations"].facts["r"] == pytest.approx(statistics.correlation(sales, costs))
    assert charts["trend"].plot.values == [medians] and section.figures["gaps"] == pytest.approx(100 * 5 / 150)


def test_a_second_report_replaces_the_first_and_nothing_else(films, homes, tmp_path, monkeypatch):
    monkeypatch.setenv("LC_ALL", "zh_CN.UTF-8")
    report(films[["subject_id", "rating"]], tmp_path)
    (tmp_path / "mine.png").touch()
    source = tmp_path / "1-douban-table.csv"
    before = source.read_bytes()
    shisui.export(homes.head(1), to=tmp_path / "homes.csv")
    assert main(["report", str(tmp_path / "homes.csv"), str(source), "--out", str(tmp_path)]) == 0
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["2-douban-ratings.png", "mine.png"]
    text = (tmp_path / "index.html").read_text(encoding="utf-8")
    assert source.read_bytes() == before and 'lang="zh-CN"' in text and str(tmp_path) not in text


def test_every_chart_is_a_function(films):
    figure = shisui.charts.ratings(films, lang="zh")
    figure.savefig(io.BytesIO())
    assert isinstance(figure, Figure) and "8.8" in figure.get_suptitle() and figure._repr_png_().startswith(b"\x89PNG")
    assert {"ratings", "mood", "area_and_price", "distribution"} <= set(dir(shisui.charts))
    with pytest.raises(InputError, match=r"It has: .*ratings"):
        shisui.charts.mood(films)


def test_both_languages_have_every_sentence():
    assert Wording("zh").sentences.keys() == Wording("en").sentences.keys()


def test_bad_arguments_are_explained(films, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(InputError, match="Choose another folder"):
        report(films.head(1), tmp_path / "file")
    with pytest.raises(InputError, match="zh or en"):
        report(films, tmp_path, lang="fr")
    with pytest.raises(InputError, match="no table"):
        report([], tmp_path)


def test_links_tell_apart_two_tables_of_a_kind(films, homes, tmp_path):
    for name in ("a.csv", "b.csv"):
        homes.head(1).to_csv(tmp_path / name, index=False)
    written = report([tmp_path / "a.csv", tmp_path / "b.csv", films.head(1)], tmp_path / "out", lang="en")
    first, second, third = (link.text() for link in page(written).css("nav a"))
    assert (first, second) == ("1. Resale homes · a.csv", "2. Resale homes · b.csv")
    assert "·" not in third


def test_rows_that_the_scraper_flagged_are_accounted_for(homes):
    notes = summarise(clean(homes.assign(is_parking=[True] * 2 + [False] * 10))).notes
    assert "Parking spaces: 2." in map(Wording("en").say, notes)


def test_comments_state_their_dates():
    times = ["2025-06-20 05:58:31", "2024-01-02 10:00:00", "昨天", None]
    comments = pd.DataFrame({"comment_id": list("1234"), "text": "好看", "stars": 5, "time": times})
    assert Wording("en").say(summarise(clean(comments)).period) == "Data from 2024-01-02 to 2025-06-20."


def test_one_neighbourhood_does_not_pass_for_its_city(homes):
    def notes(table):
        return " ".join(map(Wording("en").say, summarise(clean(table)).notes))

    assert "are in 东湖" in notes(homes.assign(area_name="东湖"))
    assert "are in" not in notes(homes) + notes(homes.assign(area_name=["东湖"] + [None] * 11))
