"""What the titles of articles and posts say: their mood, their words and the sectors that they name."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from analysis import mood
from analysis.reporting import plots
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase

MOST_READ = 30_000
_MOST_DAYS = 60
_FEWEST_IN_A_CLOUD, _MOST_IN_A_CLOUD = 8, 60
_CLEAR_MOOD = 0.2

# Model-labelled: words by which an article is taken to name a sector.
_SECTORS = {
    "semiconductors": "半导体|芯片|光刻",
    "ai": "人工智能|算力|大模型|(?:^|[^A-Za-z])AI(?:[^A-Za-z]|$)",
    "new_energy": "新能源|光伏|锂电|储能|风电",
    "cars": "汽车|车企",
    "robotics": "机器人",
    "health_care": "医药|医疗|创新药",
    "banks": "银行股|银行板块|银行业",
    "brokers": "券商|证券板块",
    "insurance": "保险|险资",
    "property": "地产|楼市|房企",
    "consumer_goods": "消费股|消费板块|白酒|食品|家电|零售",
    "defence": "军工|国防|航天",
    "metals": "有色|黄金|稀土|贵金属",
    "fossil_fuels": "石油|原油|油价|天然气|煤炭",
    "power": "电力|电网",
    "telecoms_and_media": "通信|传媒|游戏",
}


def latest_days(items: pd.DataFrame) -> pd.Series:
    """The day of each row that was published on one of the table's latest days."""
    day: pd.Series = plots.known(items, "published_at")["published_at"].dt.normalize()
    return day[day.ge(day.drop_duplicates().nlargest(_MOST_DAYS).min())]


def day_label(days: pd.Index) -> Callable[[pd.Timestamp], str]:
    """The year is written only where it changes."""
    form = "%m-%d" if days.min().year == days.max().year else "%Y-%m-%d"
    return lambda day: day.strftime(form)


def scored(items: pd.DataFrame) -> pd.DataFrame:
    """The `title`, weighted `words` and `score` of each row, or of a sample where there are very many."""
    titles = _titles(items)
    words = [mood.sentiment_words(title) for title in titles]
    return titles.to_frame().assign(words=pd.Series(words, titles.index), score=[mood.score(one) for one in words])


def daily_mood(items: pd.DataFrame, accuracy: Phrase) -> Chart:
    day = latest_days(items)
    scores = scored(items.loc[day.index, ["title"]])["score"]
    daily = scores.groupby(day.loc[scores.index]).agg(["mean", "size"])
    daily = daily[daily["size"] >= plots.MIN_GROUP]
    means = daily["mean"]
    if len(means) < 2 or not means.any():
        raise ThinDataError
    facts = {
        "days": len(means),
        # A mean that prints as 0.00 has no bar to see, and leans to neither side.
        "up": int((means.round(2) > 0).sum()),
        "down": int((means.round(2) < 0).sum()),
        "top": means.index[int(means.argmax())].date(),
        "high": means.max(),
        "bottom": means.index[int(means.argmin())].date(),
        "low": means.min(),
        "fewest": plots.MIN_GROUP,
    }
    plot = plots.DivergingColumns(list(map(day_label(means.index), means.index)), means.tolist(), "+.2f")
    return Chart(plot, int(daily["size"].sum()), facts, accuracy)


def tones(titles: pd.DataFrame, accuracy: Phrase) -> Chart:
    score = titles["score"]
    edges = np.linspace(-1.1, 1.1, 12)  # zero is the middle of a bar, so neutral titles lean to neither side
    plot = plots.Histogram(edges.tolist(), np.histogram(score, edges)[0].tolist(), score.median())
    shares = {"negative": (score < 0).mean(), "neutral": (score == 0).mean(), "positive": (score > 0).mean()}
    return Chart(plot, len(score), shares, accuracy)


def mood_words(titles: pd.DataFrame) -> Chart:
    """The words and pairs that add most to the scores, and those that take most away."""
    uses = pd.DataFrame([use for words in titles["words"] for use in words], columns=["word", "weight"])
    totals = plots.extremes(uses.groupby("word")["weight"].sum().astype(float).round(2))
    strongest = int(totals.abs().argmax())
    facts = {"top": totals.index[strongest], "tie": plots.tie(totals.abs())}
    return Chart(plots.Diverging(totals.index.tolist(), totals.tolist(), "+,.1f"), len(titles), facts)


def cloud(titles: pd.DataFrame) -> Chart:
    from analysis.words import content_words

    uses = titles.assign(word=titles["title"].map(lambda title: sorted(content_words(title)))).explode("word")
    words = uses.groupby("word")["score"].agg(["size", "mean"])
    counts = plots.ranked(words.loc[words["size"] > 1, "size"]).head(_MOST_IN_A_CLOUD)
    if len(counts) < _FEWEST_IN_A_CLOUD:
        raise ThinDataError
    means = words.loc[counts.index, "mean"]
    moods = means.where(means.abs() >= _CLEAR_MOOD, 0)
    plot = plots.Cloud(*({str(word): value for word, value in values.items()} for values in (counts, moods)))
    remark = Phrase("stock.cloud.remark", {"clear": _CLEAR_MOOD})
    return Chart(plot, len(titles), {"words": counts.index[:3].tolist()}, remark)


def sectors(items: pd.DataFrame) -> Chart:
    texts = _titles(items)
    if "summary" in items:
        texts = texts + " " + items["summary"].loc[texts.index].fillna("")
    counts = pd.Series({sector: texts.str.contains(words).sum() for sector, words in _SECTORS.items()})
    most = plots.ranked(counts[counts > 0]).head(plots.MOST_BARS)
    return plots.count_chart(plots.Ranking, most, len(texts), lambda sector: Phrase(f"stock.sector.{sector}"))


def _titles(items: pd.DataFrame) -> pd.Series:
    titles = plots.known(items, "title")["title"]
    return titles.sample(MOST_READ, random_state=0) if len(titles) > MOST_READ else titles
