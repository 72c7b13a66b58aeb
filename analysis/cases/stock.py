"""Eastmoney's market commentary."""

from functools import partial

import pandas as pd

from analysis.cases.study import Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart
from analysis.wording import Phrase

_MOST_DAYS = 60

# Model-labelled: words by which an article is taken to name a sector.
_SECTORS = {
    "半导体": "半导体|芯片|光刻",
    "人工智能": "人工智能|算力|大模型|(?:^|[^A-Za-z])AI(?:[^A-Za-z]|$)",
    "新能源": "新能源|光伏|锂电|储能|风电",
    "汽车": "汽车|车企",
    "机器人": "机器人",
    "医药": "医药|医疗|创新药",
    "银行": "银行股|银行板块|银行业",
    "券商": "券商|证券板块",
    "保险": "保险|险资",
    "房地产": "地产|楼市|房企",
    "消费": "消费股|消费板块|白酒|食品|家电|零售",
    "军工": "军工|国防|航天",
    "有色金属": "有色|黄金|稀土|贵金属",
    "油气煤炭": "石油|原油|油价|天然气|煤炭",
    "电力": "电力|电网",
    "通信传媒": "通信|传媒|游戏",
}


def days(articles: pd.DataFrame) -> Chart:
    dates = plots.known(articles, "published_at")["published_at"].dt.strftime("%Y-%m-%d")
    # A day without rows may simply not have been scraped, so it is not drawn as zero.
    counts = dates.value_counts().sort_index().tail(_MOST_DAYS)
    return plots.count_chart(plots.Columns, counts, int(counts.sum()))


def hours(articles: pd.DataFrame) -> Chart:
    hour = plots.known(articles, "published_at")["published_at"].dt.hour
    return plots.count_chart(plots.Columns, hour.value_counts().reindex(range(24), fill_value=0), len(hour))


def sectors(articles: pd.DataFrame) -> Chart:
    titles = plots.known(articles, "title")["title"]
    texts = titles + " " + articles.loc[titles.index, "summary"].fillna("")
    counts = pd.Series({sector: texts.str.contains(words).sum() for sector, words in _SECTORS.items()})
    return plots.count_chart(plots.Ranking, plots.ranked(counts[counts > 0]).head(plots.MOST_BARS), len(texts))


def lengths(articles: pd.DataFrame, column: str) -> Chart:
    return plots.distribution(plots.known(articles, column)[column].str.len())


def study(articles: pd.DataFrame) -> Study:
    figures = {
        "articles": len(articles),
        "days": articles["published_at"].dt.normalize().nunique() or float("nan"),
        "sources": articles["source"].nunique() or float("nan"),
    }
    charts = {
        "days": partial(days, articles),
        "hours": partial(hours, articles),
        "sectors": partial(sectors, articles),
        "sources": partial(plots.commonest, articles, "source"),
        "title_lengths": partial(lengths, articles, "title"),
        "summary_lengths": partial(lengths, articles, "summary"),
    }
    return Study(figures, charts, (Phrase("note.partial_days"),))
