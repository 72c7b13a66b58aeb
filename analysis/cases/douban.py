"""Douban's film lists."""

from dataclasses import replace
from functools import partial

import pandas as pd

from analysis import columns, plots
from analysis.cases.kind import Kind, Study
from analysis.plots import Chart
from analysis.wording import Phrase

_FIRST_FILM_YEAR = 1888
_LAST_PLAUSIBLE_YEAR = 2100


def impossible(films: pd.DataFrame) -> pd.Series:
    """Values that no film can have. One to five stars make a rating of 2 to 10."""
    return ~films["rating"].between(2, 10) | (films["votes"] < 0) | (films["rank"] < 1)


def impossible_with_year(films: pd.DataFrame) -> pd.Series:
    return impossible(films) | ~films["year"].between(_FIRST_FILM_YEAR, _LAST_PLAUSIBLE_YEAR)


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


def _study(films: pd.DataFrame, *, dated: bool) -> Study:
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


_FILM = {
    "rank": columns.integer,
    "subject_id": columns.identifier,
    "title": columns.text,
    "rating": columns.number,
    "votes": columns.integer,
    "countries": columns.names,
    "genres": columns.names,
    "url": columns.text,
    "day": columns.day,
}

TOP250 = Kind(
    name="douban_top250",
    case="douban",
    columns=_FILM
    | {"original_title": columns.text, "year": columns.integer, "quote": columns.text, "directors": columns.names},
    signs=frozenset({"subject_id", "rating", "votes", "genres"}),
    identity="subject_id",
    history=("day", "genre"),
    flags={"is_contradictory": impossible_with_year},
    study=partial(_study, dated=True),
)

# release_date can be that of a re-release decades later, so nothing is derived from it.
CHART = replace(
    TOP250,
    name="douban_chart",
    columns=_FILM | {"genre": columns.text, "release_date": columns.text, "actors": columns.names},
    flags={"is_contradictory": impossible},
    study=partial(_study, dated=False),
)
