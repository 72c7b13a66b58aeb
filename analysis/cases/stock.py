"""Eastmoney's commentary and forum posts."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial

import pandas as pd

from analysis.cases import stock_texts as texts
from analysis.cases.stock_scores import stock_scores
from analysis.cases.study import Rows, Study
from analysis.mood import ACCURACY
from analysis.reporting import plots
from analysis.reporting.plots import Chart
from analysis.wording import Phrase

__all__ = ["stock_commentary", "stock_forum", "stock_scores"]


def days(items: pd.DataFrame) -> Chart:
    # A day without rows may simply not have been scraped, so it is not drawn as zero.
    counts = texts.latest_days(items).value_counts().sort_index()
    chart = plots.count_chart(plots.Columns, counts, int(counts.sum()), texts.day_label(counts.index))
    return replace(chart, facts={**chart.facts, "top": counts.index[int(counts.argmax())].date()})


def hours(items: pd.DataFrame) -> Chart:
    hour = plots.known(items, "published_at")["published_at"].dt.hour
    if not hour.any():  # dates without a time of day
        raise plots.ThinDataError
    return plots.count_chart(plots.Columns, hour.value_counts().reindex(range(24), fill_value=0), len(hour))


def most_read(posts: pd.DataFrame) -> Chart:
    rows = plots.known(posts, "title", "read_count")
    reads = rows["read_count"].astype(float)
    most = rows.loc[reads.nlargest(plots.MOST_BARS, keep="all").index].set_index("title")["read_count"]
    chart = plots.count_chart(plots.Ranking, plots.ranked(most).head(plots.MOST_BARS), len(rows))
    return replace(chart, facts={**chart.facts, "median": reads.median()})


def stock_commentary(rows: Rows) -> Study:
    articles = _without_copies(rows.latest)
    study = _study(articles, "headlines", {"sources": partial(plots.commonest, articles, "source")})
    figures = {"articles": len(articles), **study.figures, "sources": articles["source"].nunique() or float("nan")}
    copies = len(rows.latest) - len(articles)
    notes = (Phrase("stock.note.copies", {"count": copies}),) if copies else ()
    return Study(figures, study.charts, notes + study.notes)


def stock_forum(rows: Rows) -> Study:
    posts = rows.latest
    # A notice pinned months ago would stand beside the first day that was scraped.
    published, pinned = posts["published_at"], posts["pinned"].fillna(False)
    old = pinned & (published.dt.normalize() < published[~pinned].dt.normalize().min())
    dated = posts.assign(published_at=published.mask(old))
    study = _study(dated, "forum", {"most_read": partial(most_read, posts)})
    figures = {"posts": len(posts), **study.figures, "median_reads": posts["read_count"].median()}
    notes = (Phrase("stock.note.pinned", {"count": int(old.sum())}),) if old.any() else ()
    return Study(figures, study.charts, notes + study.notes)


def _without_copies(articles: pd.DataFrame) -> pd.DataFrame:
    """Each story once: its original, or its first copy where the table lacks the original."""
    original = articles["duplicate_of"]
    if original.isna().all():
        return articles
    # Numbers are matched far faster than text.
    codes, _ = pd.factorize(pd.concat([articles["article_id"], original]))
    own, copied = pd.Series(codes[: len(articles)]), pd.Series(codes[len(articles) :])
    return articles[~((copied >= 0) & (copied != own) & (copied.isin(own) | copied.duplicated())).to_numpy()]


def _study(items: pd.DataFrame, genre: str, further: Mapping[str, Callable[[], Chart]]) -> Study:
    """The charts that articles and posts share. `genre` picks their name and the accuracy that is stated."""
    accuracy = Phrase(f"stock.{genre}.accuracy", {"accuracy": ACCURACY[genre]})
    names = {"items": Phrase(f"stock.{genre}.items"), "axis": Phrase(f"stock.{genre}.axis")}
    scored = cache(partial(texts.scored, items))

    def named(compute: Callable[[], Chart]) -> Chart:
        chart = compute()
        return replace(chart, facts={**chart.facts, **names})

    charts: dict[str, Callable[[], Chart]] = {
        "days": partial(days, items),
        "hours": partial(hours, items),
        "mood": partial(texts.daily_mood, items, accuracy),
        "tones": lambda: texts.tones(scored(), accuracy),
        "mood_words": lambda: texts.mood_words(scored()),
        "cloud": lambda: texts.cloud(scored()),
        "sectors": partial(texts.sectors, items),
        **further,
    }
    notes = [Phrase("stock.note.partial_days"), Phrase("stock.note.word_lists")] if len(items) else []
    if items["title"].count() > texts.MOST_READ:
        notes.append(Phrase("stock.note.sampled", {"count": texts.MOST_READ}))
    figures = {"days": items["published_at"].dt.normalize().nunique() or float("nan")}
    return Study(figures, {name: partial(named, compute) for name, compute in charts.items()}, tuple(notes))
