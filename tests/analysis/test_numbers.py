"""Plotted numbers and findings of the Douban and housing charts, against the standard library's arithmetic."""

import statistics
from collections import Counter
from math import isnan

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analysis.reporting import plots
from analysis.words import content_words, word_counts
from scrapers.errors import InputError
from tests.analysis.studies import EN, Studied, index_rows


def ranks(values):
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def test_top250(captured):
    films = captured("douban/top250/top250-2025-p")
    study = Studied(pd.DataFrame(films))
    rating, votes = [film["rating"] for film in films], [film["votes"] for film in films]
    assert study.figures == pytest.approx(
        {"films": 250, "mean_rating": statistics.mean(rating), "median_votes": statistics.median(votes)}
    )
    assert study.bars("ratings") == Counter(map(str, rating))
    assert study.bars("decades") == Counter(str(film["year"])[:3] + "0" for film in films)
    best = sorted(films, key=lambda film: (-film["rating"], -film["votes"]))[:10]
    assert list(study.bars("top_films").items()) == [(film["title"], film["rating"]) for film in best]
    assert study.charts["most_voted"].plot.values == sorted(votes, reverse=True)[:10]
    rho = statistics.correlation(ranks(rating), ranks(votes))
    assert study.charts["rating_and_votes"].facts["r"] == pytest.approx(rho)
    assert study.bars("genres") == dict(Counter(genre for film in films for genre in film["genres"]).most_common(10))
    countries = Counter(country for film in films for country in film["countries"])
    assert study.bars("countries").items() <= countries.items()
    [(top, count)] = countries.most_common(1)
    assert (
        study.say("countries.finding")
        == f"{top} produced or co-produced the most films: {count}, or {count / 250:.0%}."
    )
    drama = [film["rating"] for film in films if "剧情" in film["genres"]]
    assert study.bars("genre_ratings")[f"剧情 ({len(drama)})"] == pytest.approx(statistics.mean(drama))


def test_the_category_chart_has_no_years(captured):
    films = captured("douban/chart/")
    study = Studied(pd.DataFrame(films))
    assert "actors" in study.charts
    assert "decades" not in study.charts


def test_a_director_named_twice_counts_once_for_a_film(films):
    study = Studied(films.assign(directors=[["林青", "林青"], ["林青", "周远"], ["周远"], ["林青"], ["何川"], None]))
    assert study.bars("directors") == {"林青": 3, "周远": 2, "何川": 1}
    assert study.charts["directors"].sample == 5


def test_a_film_without_an_id_on_several_days_counts_once_as_last_seen(films):
    later = films.assign(day=pd.Timestamp("2026-03-02"), rating=7.0)
    study = Studied(pd.concat([later, films]).drop(columns="subject_id"))
    assert (study.figures["films"], study.figures["mean_rating"]) == (6, 7.0)


def test_movers_compare_the_last_two_days_of_one_ranking(films):
    def ranking(genre, day, order):
        return films.head(len(order)).assign(genre=genre, band="100:90", day=pd.Timestamp(2026, 3, day), rank=order)

    days = [ranking("剧情", 9, [3, 1, 2, 4, 5, 6]), ranking("剧情", 1, [6, 5, 4, 3, 2, 1])]
    days += [ranking("剧情", 5, [1, 2, 3, 4, 5, 6]), ranking("喜剧", 9, [2, 1]), ranking("喜剧", 10, [1, 2])]
    study = Studied(pd.concat(days))
    assert study.bars("movers") == {"渡口": 1, "长夜": 1, "远山": -2}
    assert study.say("movers.finding").startswith("From 2026-03-05 to 2026-03-09, 2 of the films climbed and 1 fell")


def test_comments():
    texts = ["配乐很好，配乐难忘", "我们喜欢配乐", "配乐和剧本", "剧本太差", "剧本无聊", "配乐 🎬", "123"]
    stars = [5, 4, 3, 1, 2, None, 5]
    study = Studied(pd.DataFrame({"comment_id": list("1234567"), "text": texts, "stars": stars, "useful_votes": 0}))
    assert study.bars("stars") == Counter(str(given) for given in stars if given)
    assert list(study.bars("words").items())[:2] == [("配乐", 4), ("剧本", 3)]
    assert study.bars("word_stars") == {"配乐 (3)": 4, "剧本 (3)": 2}
    assert study.say("stars.finding") == "Rated comments give 3.33 stars on average, and 50% give four or five."


def test_words_leave_out_stop_words_numbers_and_repeats():
    assert content_words("我们觉得 the 配乐很好，2024 配乐！") == {"配乐"}
    assert content_words("Hope, hope, AI") == {"hope", "AI"}
    assert word_counts(["配乐，配乐", "配乐和剧本"]) == {"配乐": 2, "剧本": 1}


def test_housing_keeps_cities_apart_and_parking_out(captured):
    listings = [listing | {"city": listing["url"][8:10]} for listing in captured("housing/sale/")]
    study = Studied(pd.DataFrame(listings).drop(columns="city"))  # their addresses tell
    beijing = [home for home in listings if home["city"] == "bj"]
    area, total = [home["area_m2"] for home in beijing], [home["total_price_wan"] for home in beijing]
    assert study.figures["median_total"] == statistics.median(total)
    assert study.charts["area_and_price"].plot.fit == pytest.approx(tuple(statistics.linear_regression(area, total)))
    xian = [home["unit_price_yuan_m2"] for home in listings if home["city"] == "xa" and home["rooms"]]
    assert study.bars("cities")[f"西安 ({len(xian)})"] == statistics.median(xian)


def test_housing_findings(homes):
    homes["year_built"] = [1995, 2012] * 6
    homes["floor_level"] = ["高楼层", "低楼层"] * 6
    homes["decoration"] = ["毛坯"] * 3 + ["精装"] * 9
    study = Studied(homes)
    assert study.say("places.finding").endswith("from ¥40,000/m² in 东湖 to ¥50,000/m² in 西岸.")
    assert study.say("layouts.finding") == "The commonest layout is 1 bed, in 5 homes (42%) (tied)."
    q1, _, q3 = statistics.quantiles(homes["total_price_wan"] / 100, method="inclusive")
    assert f"¥{q1:.2f} million and ¥{q3:.2f} million" in study.say("total_prices.finding")
    assert list(study.bars("floors").items()) == [("Low floors (6)", 50_000), ("High floors (6)", 40_000)]
    assert study.bars("finishes") == {"Bare shell (3)": 40_000, "Fine finish (9)": 50_000}
    assert study.say("ages.title") == "Homes of the 2010s have the highest median: ¥50,000/m²"
    heat = study.charts["correlations"].plot
    assert [EN.say(row) for row in heat.rows] == ["unit price", "total price", "area", "bedrooms", "year built"]
    assert heat.values[1][2] == pytest.approx(statistics.correlation(homes["total_price_wan"], homes["area_m2"]))
    assert "correlates most with year built (r = 1.00)" in study.say("correlations.title")


def test_districts_come_before_business_areas_unless_there_is_only_one(homes):
    assert list(Studied(homes.assign(district=["海淀"] * 3 + ["朝阳"] * 9)).bars("places")) == ["朝阳 (9)", "海淀 (3)"]
    assert list(Studied(homes.assign(district="海淀")).bars("places")) == ["西岸 (6)", "东湖 (6)"]


def test_a_city_is_chosen_by_name_or_code(homes):
    others = homes.head(5).assign(city=["杭州", "hz", "杭州市", "杭州", "杭州"], listing_id=list("56789"))
    both = pd.concat([homes, others])
    assert [Studied(both, city).figures["homes"] for city in (None, "HZ", "杭州市")] == [12, 5, 5]
    assert Studied(both, "hz").charts["areas"].scope == "杭州"
    with pytest.raises(InputError, match=r"'sz'.*北京, 杭州"):
        Studied(both, "sz")
    with pytest.raises(InputError, match="names no city"):
        Studied(homes.drop(columns="city"), "bj")


def test_price_changes_run_from_a_listings_first_day_to_its_last(homes):
    def seen(day, factors):
        rows = homes.head(len(factors)).assign(day=pd.Timestamp(2026, 3, day))
        return rows.assign(**{price: rows[price] * factors for price in ("total_price_wan", "unit_price_yuan_m2")})

    study = Studied(pd.concat([seen(9, [0.9, 1.05, 1]), homes, seen(5, [1.2, 1, 1.1, 0.98])]))
    assert study.bars("price_changes") == pytest.approx(
        {"南向好房 1 60m²": 5, "南向好房 3 80m²": -2, "南向好房 0 50m²": -10}
    )
    assert study.say("price_changes.title") == "Of 4 homes seen again, 2 fell in price and 1 rose"


def test_rooms_and_flats_are_not_pooled(homes):
    rents = (homes["unit_price_yuan_m2"] / 500 * homes["area_m2"]).tolist()
    rentals = homes.drop(columns=["total_price_wan", "unit_price_yuan_m2"])
    study = Studied(rentals.assign(rent_yuan_month=rents, rent_type=["合租"] * 4 + ["整租"] * 8))
    flats, rooms = statistics.median(rents[4:]), statistics.median(rents[:4])
    assert (study.figures["rentals"], study.figures["median_rent"]) == (8, flats)
    assert study.bars("lettings") == {"Whole flats (8)": flats, "Shared rooms (4)": rooms}
    assert study.bars("rent_places") == {"西岸 (4)": 100, "东湖 (4)": 80}


def test_the_index_is_charted_as_changes_and_a_missing_month_is_a_gap():
    study = Studied(index_rows(["2025-11", "2025-12", "2026-02"]), "tj")
    city, _, median, _ = study.charts["yearly_trend"].plot.values
    assert [isnan(value) for value in city] == [False, False, True, False]
    assert (city[-1], median[-1]) == (-1, 1.5)
    assert study.say("yearly_trend.title") == "In 天津, new home prices fell 1% in the year to February 2026"
    assert study.say("new_leaders.title").endswith("rose in 5 of 8 cities and fell in 2")
    assert study.bars("resale_leaders")["▶ 天津"] == -4
    heat = study.charts["new_heat"].plot
    assert heat.values[heat.rows.index("▶ 天津")] == [-0.3, -0.2, -0.1]
    with pytest.raises(InputError, match="天津"):
        Studied(index_rows(["2026-02"]), "hz")


def test_a_real_release(captured):
    rows = captured("housing/index/nbs-release-2026-3")
    study = Studied(pd.DataFrame(rows))
    assert study.figures["new_yoy"] == pytest.approx(statistics.median(row["new_yoy"] for row in rows) - 100)
    assert study.charts["new_leaders"].facts["up"] == sum(row["new_yoy"] > 100 for row in rows)
    assert list(study.charts) == ["new_leaders", "resale_leaders"]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.integers(1, 10**7).map(lambda cents: cents / 100), min_size=5, max_size=40, unique=True))
def test_a_histogram_loses_no_value(values):
    plot = plots.distribution(pd.Series(values)).plot
    assert plot.beyond == sum(not plot.edges[0] <= value <= plot.edges[-1] for value in values) <= len(values) / 4
    assert sum(plot.counts) + plot.beyond == len(values)
    assert plot.counts[0] == sum(plot.edges[0] <= value < plot.edges[1] for value in values)


def test_a_genre_that_every_film_has_is_no_finding(films):
    study = Studied(films.assign(genres=[["剧情", "喜剧"]] * 3 + [["剧情", "战争"]] * 2 + [["剧情"]]))
    assert study.bars("genres") == {"喜剧": 3, "战争": 2}
    assert study.say("genres.title") == "喜剧 is the commonest genre after 剧情, with 50% of films"


def test_no_feature_is_said_to_correlate_most_when_none_does(homes):
    unit = pd.Series([40_000.0, 50_000, 50_000, 40_000] * 3)
    unrelated = homes.assign(unit_price_yuan_m2=unit, total_price_wan=unit * homes.area_m2 / 10_000, rooms=2)
    assert Studied(unrelated).say("correlations.title").startswith("Unit price barely correlates with any feature")


def test_a_fall_in_every_city_is_said_plainly():
    study = Studied(index_rows(["2026-01", "2026-02"]).assign(resale_yoy=95.0))
    assert study.say("resale_leaders.title").endswith("fell in all 8 cities")
    assert study.say("new_leaders.title").endswith("rose in 4 of 8 cities and fell in 3")
