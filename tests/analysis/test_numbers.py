"""Plotted numbers and findings, against the standard library's arithmetic."""

import statistics
from collections import Counter

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.reporting import figures, plots
from analysis.reporting.section import summarise
from analysis.wording import Wording

EN = Wording("en")


def bars(chart):
    return {EN.say(label): value for label, value in zip(chart.plot.labels, chart.plot.values, strict=True) if value}


def finding(section, name):
    return EN(f"{name}.finding", **section.charts[name].facts)


def ranks(values):
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def test_top250(captured):
    films = captured("douban/top250/top250-2025-p")
    section = summarise(pd.DataFrame(films))
    charts = section.charts
    rating, votes = [film["rating"] for film in films], [film["votes"] for film in films]
    assert section.figures == pytest.approx(
        {"films": 250, "mean_rating": statistics.mean(rating), "median_votes": statistics.median(votes)}
    )
    assert bars(charts["ratings"]) == Counter(map(str, rating))
    assert bars(charts["decades"]) == Counter(str(film["year"])[:3] + "0" for film in films)
    assert charts["most_voted"].plot.values == sorted(votes, reverse=True)[:10]
    assert charts["rating_and_votes"].facts["r"] == pytest.approx(statistics.correlation(ranks(rating), ranks(votes)))
    countries = Counter(country for film in films for country in film["countries"])
    assert bars(charts["countries"]).items() <= countries.items()
    [(top, count)] = countries.most_common(1)
    assert finding(section, "countries").startswith(f"{top} had a part in {count / 250:.0%} of films ({count})")
    drama = [film["rating"] for film in films if "剧情" in film["genres"]]
    assert bars(charts["genre_ratings"])[f"剧情 ({len(drama)})"] == pytest.approx(statistics.mean(drama))


def test_the_category_chart_has_no_years(captured):
    films = captured("douban/chart/")
    section = summarise(pd.DataFrame(films))
    assert section.figures["films"] == len({film["subject_id"] for film in films})
    assert len(section.charts) == 6
    assert "decades" not in section.charts


def test_commentary(captured):
    articles = captured("stock/commentary/")
    charts = summarise(pd.DataFrame(articles)).charts
    assert bars(charts["days"]) == Counter(article["published_at"][:10] for article in articles)
    assert bars(charts["hours"]) == Counter(str(int(article["published_at"][11:13])) for article in articles)
    assert bars(charts["sources"]).items() <= Counter(article["source"] for article in articles).items()
    assert charts["title_lengths"].plot.median == statistics.median(len(article["title"]) for article in articles)


def test_an_article_counts_once_for_a_sector():
    titles = ["芯片与半导体齐涨", "芯片回调", "AI带动芯片", "TAIWAN指数", "午评"]
    section = summarise(pd.DataFrame({"article_id": list("12345"), "title": titles, "summary": None}))
    assert bars(section.charts["sectors"]) == {"半导体": 3, "人工智能": 1}


def test_housing_keeps_cities_apart_and_parking_out(captured):
    listings = [listing | {"city": listing["url"][8:10]} for listing in captured("housing/sale/")]
    section = summarise(pd.DataFrame(listings))
    beijing = [home for home in listings if home["city"] == "bj"]
    area, total = [home["area_m2"] for home in beijing], [home["total_price_wan"] for home in beijing]
    assert section.figures["median_total"] == statistics.median(total)
    assert section.charts["area_and_price"].plot.fit == pytest.approx(tuple(statistics.linear_regression(area, total)))
    xian = [home["unit_price_yuan_m2"] for home in listings if home["city"] == "xa" and home["rooms"]]
    assert bars(section.charts["cities"])[f"xa ({len(xian)})"] == statistics.median(xian)


def test_housing_findings(homes):
    section = summarise(homes)
    assert finding(section, "places").endswith("from ¥40,000/m² in 东湖 to ¥50,000/m² in 西岸.")
    assert finding(section, "bedrooms") == "The commonest number of bedrooms is 1, in 5 homes (42%) (tied)."
    q1, _, q3 = statistics.quantiles(homes["total_price_wan"] / 100, method="inclusive")
    assert f"¥{q1:.2f} and ¥{q3:.2f} million" in finding(section, "total_prices")


def test_a_film_on_several_days_and_in_several_genres_counts_once_as_last_seen(films):
    later = films.assign(day=pd.Timestamp("2026-03-02"), rating=7.0)
    section = summarise(pd.concat([later.assign(genre="剧情"), later.assign(genre="喜剧"), films.assign(genre="剧情")]))
    assert section.cleaned.set_aside.empty
    assert (section.figures["films"], section.figures["mean_rating"]) == (6, 7.0)


def test_the_figure_shows_the_numbers(films):
    figure = figures.draw("countries", summarise(films).charts["countries"], Wording("zh"), practice=True)
    [axes] = figure.axes
    assert [bar.get_width() for bar in axes.patches] == [3, 2]
    assert [label.get_text() for label in axes.get_yticklabels()] == ["法国", "日本"]
    assert figure.get_suptitle() == "法国参与制作的影片最多，占 75%"
    assert axes.get_title("right") == "虚构的练习数据 · 样本量 n = 4"


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 10**7).map(lambda cents: cents / 100), min_size=5, max_size=40, unique=True))
def test_a_histogram_loses_no_value(values):
    plot = plots.distribution(pd.Series(values)).plot
    assert sum(plot.counts) == len(values)
    assert plot.counts[0] == sum(value < plot.edges[1] for value in values)
