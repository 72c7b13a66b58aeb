"""Douban's film lists and film pages."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import pandas as pd

from analysis.cases.douban_comments import douban_comments
from analysis.cases.study import Rows, Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase

__all__ = ["douban_chart", "douban_comments", "douban_film", "douban_top250"]


def ratings(films: pd.DataFrame) -> Chart:
    rating = plots.known(films, "rating")["rating"]
    counts = (rating * 10).round().astype(int).value_counts()
    counts = counts.reindex(range(counts.index.min(), counts.index.max() + 1), fill_value=0)
    chart = plots.count_chart(plots.Columns, counts, len(rating), lambda tenths: f"{tenths / 10:.1f}")
    return replace(chart, facts={**chart.facts, "low": rating.min(), "high": rating.max()})


def top_films(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "title", "rating").assign(votes=films["votes"])
    best = rows.nlargest(plots.MOST_BARS, "rating", keep="all")
    best = best.sort_values(["rating", "votes", "title"], ascending=[False, False, True]).head(plots.MOST_BARS)
    facts = {"top": best["title"].iloc[0], "high": best["rating"].iloc[0], "tie": plots.tie(best["rating"])}
    plot = plots.Dots(best["title"].tolist(), best["rating"].tolist(), ".1f")
    return Chart(plot, len(rows), facts, Phrase("douban.top_films.remark") if best["votes"].notna().any() else "")


def most_voted(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "title", "votes")
    most = rows.nlargest(plots.MOST_BARS, "votes", keep="all").set_index("title")["votes"]
    return plots.count_chart(plots.Ranking, plots.ranked(most).head(plots.MOST_BARS), len(rows))


def decades(films: pd.DataFrame) -> Chart:
    decade = plots.known(films, "year")["year"] // 10 * 10
    counts = decade.value_counts().reindex(range(decade.min(), decade.max() + 1, 10), fill_value=0)
    return plots.count_chart(plots.Columns, counts, len(decade))


def genres(films: pd.DataFrame) -> Chart:
    """A genre that every film has, as in its own ranking, is no finding, so the chart is of the others."""
    chart = plots.commonest(films, "genres")
    if chart.facts["share"] == 1:
        shared = chart.facts["top"]
        listed = plots.members(plots.known(films, "genres")["genres"])
        others = listed[listed != shared].value_counts()
        if len(others) > 1:
            chart = plots.count_chart(plots.Ranking, plots.ranked(others).head(plots.MOST_BARS), chart.sample)
            besides, remark = (Phrase(f"douban.genres.{part}", {"genre": shared}) for part in ("besides", "remark"))
            return replace(chart, facts={**chart.facts, "besides": besides}, remark=remark)
    return replace(chart, facts={**chart.facts, "besides": ""})


def genre_ratings(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "genres", "rating")
    listed = plots.members(rows["genres"])
    pairs = listed.to_frame().assign(rating=rows["rating"].to_numpy(float)[listed.index])
    groups = plots.by_group(pairs, "genres", "rating", "mean")
    return plots.group_chart(plots.Dots, groups, listed.index[listed.isin(groups.index)].nunique())


def rating_and_votes(films: pd.DataFrame) -> Chart:
    rows = plots.known(films, "votes", "rating").astype(float)
    # Votes span orders of magnitude, so ranks are compared (Spearman).
    facts = plots.correlation(rows["votes"].rank(), rows["rating"].rank())
    return Chart(plots.Scatter(rows["votes"], rows["rating"], log_x=True), len(rows), facts)


def movers(history: pd.DataFrame) -> Chart:
    """Changes of rank between a ranking's last two days. Ranks in different genres or bands are never compared."""
    if history["day"].nunique() < 2:
        raise ThinDataError
    film = history["subject_id"].fillna(history["title"])
    rows = plots.known(history.assign(film=film), "film", "title", "rank", "day")
    lists = history.reindex(index=rows.index, columns=["genre", "band"]).astype("str").fillna("")
    rankings = rows.groupby([lists["genre"], lists["band"]])
    (genre, band), pairs = max(((name, _last_two_days(one)) for name, one in rankings), key=lambda one: len(one[1]))
    climbs = pairs["rank_before"] - pairs["rank"]
    shown = plots.extremes(climbs)
    facts = {
        "up": int((climbs > 0).sum()),
        "down": int((climbs < 0).sum()),
        "most": int(climbs.abs().max()),
        "first": pairs["day_before"].iloc[0].date(),
        "last": pairs["day"].iloc[0].date(),
    }
    plot = plots.Diverging(pairs.loc[shown.index, "title"].tolist(), shown.tolist(), "+,.0f")
    return Chart(plot, len(pairs), facts, Phrase("douban.movers.remark", facts), f"{genre} {band}".strip())


def _last_two_days(ranking: pd.DataFrame) -> pd.DataFrame:
    last = ranking["day"] == ranking["day"].max()
    before = ranking["day"] == ranking.loc[~last, "day"].max()
    now, then = (ranking[on_day].drop_duplicates("film", keep=False) for on_day in (last, before))
    return pd.merge(now, then, on="film", suffixes=("", "_before")).set_index("film")


def runtimes(films: pd.DataFrame) -> Chart:
    return plots.distribution(plots.known(films, "runtime_minutes")["runtime_minutes"])


def douban_top250(rows: Rows) -> Study:
    films = _once(rows.latest)
    return _study(
        films,
        decades=partial(decades, films),
        directors=partial(plots.commonest, films, "directors"),
        movers=partial(movers, rows.history),
    )


def douban_chart(rows: Rows) -> Study:
    """No decades: the chart's release date can be that of a re-release."""
    films = _once(rows.latest)
    study = _study(films, actors=partial(plots.commonest, films, "actors"), movers=partial(movers, rows.history))
    return replace(study, notes=(Phrase("douban.note.no_year"),))


def douban_film(rows: Rows) -> Study:
    films = _once(rows.latest)
    return _study(
        films,
        decades=partial(decades, films),
        directors=partial(plots.commonest, films, "directors"),
        runtimes=partial(runtimes, films),
    )


def _once(films: pd.DataFrame) -> pd.DataFrame:
    """In a table of several days or rankings, a film without an id is known by its title and year."""
    unnamed = films["subject_id"].isna() & films["title"].notna()
    if not unnamed.any() or films.filter(["day", "genre"]).nunique().max() < 2:
        return films
    films = films.sort_values("day", kind="stable", na_position="first")
    return films[~(unnamed.loc[films.index] & films.duplicated(["title", "year"], keep="last"))]


def _study(films: pd.DataFrame, **further: Callable[[], Chart]) -> Study:
    figures = {"films": len(films), "mean_rating": films["rating"].mean(), "median_votes": films["votes"].median()}
    charts = {
        "ratings": partial(ratings, films),
        "top_films": partial(top_films, films),
        "most_voted": partial(most_voted, films),
        "countries": partial(plots.commonest, films, "countries"),
        "genres": partial(genres, films),
        "genre_ratings": partial(genre_ratings, films),
        "rating_and_votes": partial(rating_and_votes, films),
    }
    return Study(figures, charts | further)
