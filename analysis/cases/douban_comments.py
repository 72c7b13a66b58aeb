"""Douban's short comments."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial

import pandas as pd

from analysis.cases.study import Rows, Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase

_MOST_SPLIT = 10_000
_FEWEST_IN_A_CLOUD, _MOST_IN_A_CLOUD = 8, 60


def stars(comments: pd.DataFrame) -> Chart:
    given = plots.known(comments, "stars")["stars"]
    chart = plots.count_chart(plots.Columns, given.value_counts().reindex(range(1, 6), fill_value=0), len(given))
    return replace(chart, facts={**chart.facts, "mean": given.mean(), "liked": (given >= 4).mean()})


def split(comments: pd.DataFrame) -> pd.DataFrame:
    """The `words` and `stars` of each comment, or of a sample where there are very many."""
    from analysis.words import content_words

    texts = plots.known(comments, "text")["text"]
    if len(texts) > _MOST_SPLIT:
        texts = texts.sample(_MOST_SPLIT, random_state=0)
    return pd.DataFrame(
        {"words": [sorted(content_words(text)) for text in texts], "stars": comments["stars"].loc[texts.index]}
    )


def cloud(worded: pd.DataFrame) -> Chart:
    counts = plots.members(worded["words"]).value_counts()
    repeated = plots.ranked(counts[counts > 1]).head(_MOST_IN_A_CLOUD)
    if len(repeated) < _FEWEST_IN_A_CLOUD:
        raise ThinDataError
    plot = plots.Cloud({str(word): count for word, count in repeated.items()})
    return Chart(plot, len(worded), {"words": repeated.index[:3].tolist()}, Phrase("douban.cloud.remark"))


def word_stars(worded: pd.DataFrame) -> Chart:
    pairs = plots.known(worded, "words", "stars").explode("words").dropna()
    groups = plots.by_group(pairs, "words", "stars", "mean")
    return plots.group_chart(plots.Dots, groups, pairs.index[pairs["words"].isin(groups.index)].nunique())


def douban_comments(rows: Rows) -> Study:
    comments = rows.latest
    worded = cache(partial(split, comments))
    charts: dict[str, Callable[[], Chart]] = {
        "stars": partial(stars, comments),
        "words": lambda: plots.commonest(worded(), "words"),
        "cloud": lambda: cloud(worded()),
        "word_stars": lambda: word_stars(worded()),
    }
    notes = [Phrase("douban.note.popular")]
    if (films := comments["subject_id"].nunique()) > 1:
        notes.append(Phrase("douban.note.pooled", {"films": films}))
    if comments["text"].count() > _MOST_SPLIT:
        notes.append(Phrase("douban.note.sampled", {"count": _MOST_SPLIT}))
    return Study({"comments": len(comments), "mean_stars": comments["stars"].mean()}, charts, tuple(notes))
