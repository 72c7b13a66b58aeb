"""Douban's film lists."""

from dataclasses import replace
from functools import partial

import pandas as pd

from analysis.cases.study import Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart
from analysis.wording import Phrase


def ratings(films: pd.DataFrame) -> Chart:
    rating = plots.known(films, "rating")["rating"]
    counts = (rating * 10).round().astype(int).value_counts()
    counts = counts.reindex(range(counts.index.min(), counts.index.max() + 1), fill_value=0)
    chart = plots.count_chart(plots.Columns, counts.rename(lambda tenths: f"{tenths / 10:.1f}"), len(rating))
    return replace(chart, facts={**chart.facts, "low": rating.min(), "high": rating.max()})


def decades(films: pd.DataFrame) -> Chart:
    decade = plots.known(films, "year")["year"] // 10 * 10
    counts = decade.value_counts().reindex(range(decade.min(), decade.max() + 1, 10), fill_value=0)
    return plots.count_chart(plots.Columns, counts, len(decade))


def genre_ratings(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "genres", "rating").explode("genres").reset_index(names="film").drop_duplicates()
    groups = plots.by_group(rows, "genres", "rating", "mean")
    return plots.group_chart(plots.Dots, groups, rows.loc[rows["genres"].isin(groups.index), "film"].nunique())


def rating_and_votes(films: pd.DataFrame) -> Chart:
    rows = plots.known(films[films["votes"] > 0], "votes", "rating")
    # Votes span orders of magnitude, so ranks are compared (Spearman).
    facts = plots.correlation(rows["votes"].rank(), rows["rating"].rank())
    return Chart(plots.Scatter(rows["votes"], rows["rating"], log_x=True), len(rows), facts)


def most_voted(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "title", "votes")
    votes = plots.ranked(rows.set_index("title")["votes"]).head(plots.MOST_BARS)
    return plots.count_chart(plots.Ranking, votes, len(rows))


def study(films: pd.DataFrame, *, dated: bool) -> Study:
    figures = {"films": len(films), "mean_rating": films["rating"].mean(), "median_votes": films["votes"].median()}
    charts = {
        "ratings": partial(ratings, films),
        "countries": partial(plots.commonest, films, "countries"),
        "genre_ratings": partial(genre_ratings, films),
        "rating_and_votes": partial(rating_and_votes, films),
        "most_voted": partial(most_voted, films),
    }
    if dated:
        return Study(figures, charts | {"decades": partial(decades, films)})
    return Study(figures, charts | {"actors": partial(plots.commonest, films, "actors")}, (Phrase("note.no_year"),))
