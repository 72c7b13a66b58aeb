"""Plotted numbers and findings of the stock charts, against the standard library's arithmetic."""

import csv
import statistics
from collections import Counter, defaultdict
from datetime import date

import pandas as pd
import pytest

from analysis.cases import stock, stock_texts
from analysis.cases.study import Rows
from analysis.clean import clean
from analysis.kinds.stock import FORUM
from analysis.mood import ACCURACY
from analysis.reporting import figures
from analysis.wording import LANGUAGES, Wording
from shisui import sentiment
from shisui.practice.stock import data, forum, scores
from tests.analysis.labels import faults
from tests.analysis.studies import EN, Studied

DAY = date(2026, 3, 20)


def articles(titles, **columns):
    ids = [f"2026030100000000{number:02}" for number in range(len(titles))]
    return pd.DataFrame({"article_id": ids, "title": titles, "summary": None, "published_at": "2026-03-01"} | columns)


def ranks(values):
    return [statistics.mean(i for i, other in enumerate(sorted(values)) if other == value) for value in values]


@pytest.mark.parametrize(("prefix", "key"), [("stock/commentary/", "article_id"), ("stock/forum/", "post_id")])
def test_days_and_hours_of_real_rows(captured, prefix, key):
    rows = captured(prefix)
    study = Studied(pd.DataFrame(rows))
    times = [row["published_at"] for row in {row[key]: row for row in rows}.values()]
    days = Counter(time[:10] for time in times)
    assert study.charts["days"].plot.values == [days[day] for day in sorted(days)]
    assert f"{days.most_common(1)[0][1]} {'posts' if key == 'post_id' else 'articles'}" in study.say("days.title")
    assert study.bars("hours") == Counter(str(int(time[11:13])) for time in times)


def test_daily_mood_is_the_mean_of_a_days_titles():
    posts = forum.expected_rows(DAY)
    by_day = defaultdict(list)
    for post in posts:
        by_day[post["published_at"].date()].append(sentiment(post["title"]))
    means = {day: statistics.mean(marks) for day, marks in sorted(by_day.items()) if len(marks) >= 3}
    study = Studied(pd.DataFrame(posts))
    assert study.charts["mood"].plot.values == pytest.approx(list(means.values()))
    assert f"positive on {sum(mean >= 0.005 for mean in means.values())} of {len(means)} days" in study.say(
        "mood.title"
    )
    assert f"lowest on {min(means, key=means.get)}" in study.say("mood.finding")
    assert f"{ACCURACY['forum']:.2f} on held-out forum posts" in EN.say(study.charts["mood"].remark)
    assert study.charts["most_read"].plot.values == sorted((post["read_count"] for post in posts), reverse=True)[:10]


def test_tones_and_the_words_behind_them():
    study = Studied(articles(["甲上涨", "乙上涨", "丙亏损收窄", "丁跌停", "午评"]))
    assert study.charts["tones"].plot.counts == [0, 0, 1, 0, 0, 1, 0, 3, 0, 0, 0]
    assert study.say("tones.title") == "60% of titles read as positive and 20% as negative"
    assert study.bars("mood_words") == {"上涨": 4, "亏损收窄": 2, "跌停": -3}
    assert f"{ACCURACY['headlines']:.2f} on held-out company" in EN.say(study.charts["tones"].remark)
    assert not {"days", "hours", "mood"} & set(study.charts)


def test_a_cloud_word_has_the_mood_of_its_titles():
    titles = ["银行，保险，上涨"] * 3 + ["煤炭，钢铁，下跌"] * 2 + ["黄金，白银"] * 2 + ["石油"]
    plot = Studied(articles(titles)).charts["cloud"].plot
    assert (plot.weights["银行"], plot.weights["煤炭"], "石油" in plot.weights) == (3, 2, False)
    assert [plot.moods[word] for word in ("银行", "煤炭", "黄金")] == pytest.approx(sentiment(["上涨", "下跌", ""]))


def test_an_article_counts_once_for_a_sector():
    study = Studied(articles(["芯片与半导体齐涨", "芯片回调", "AI带动芯片", "TAIWAN指数", "午评"]))
    assert study.bars("sectors") == {"Semiconductors": 3, "AI": 1}


def test_a_story_counts_once_with_or_without_its_original():
    table = articles([f"第{number}篇" for number in range(8)])
    ids, absent = table["article_id"], "202501010000000000"
    table["duplicate_of"] = [None, ids[0], ids[1], absent, absent, None, None, None]
    study = Studied(table)
    assert study.figures["articles"] == study.charts["tones"].sample == 5


def test_many_titles_are_sampled_alike_and_the_report_says_so(monkeypatch):
    monkeypatch.setattr(stock_texts, "MOST_READ", 50)
    table = pd.DataFrame(data.expected_rows(DAY))
    first, second = Studied(table), Studied(table)
    assert first.charts["mood_words"] == second.charts["mood_words"]
    assert (first.charts["sectors"].sample, first.charts["hours"].sample) == (50, first.figures["articles"])
    rows = FORUM.complete(clean(pd.DataFrame(forum.expected_rows(DAY)[:51])).table)
    assert "at most 50 rows, drawn at random" in EN.say(stock.stock_forum(Rows(rows, rows)).notes[-1])


def test_the_hundred_real_scores(captures):
    path = captures / "stock" / "reference" / "qgqp-csv-2026-1.csv"
    rows = list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))
    study = Studied(pd.DataFrame(rows))

    def numbers(*names):
        return zip(*([float(row[name]) for name in names] for row in rows if all(map(row.get, names))), strict=True)

    [score], [change] = numbers("综合得分"), numbers("涨跌幅")
    assert study.charts["scores"].plot.median == pytest.approx(statistics.median(score))
    assert study.charts["top_scores"].plot.values == sorted(score, reverse=True)[:10]
    ordered = sorted(change, reverse=True)
    assert study.charts["movers"].plot.values == ordered[:6] + ordered[-6:]
    assert f"{sum(x > 0 for x in change)} rose and {sum(x < 0 for x in change)} fell" in study.say("movers.finding")
    for chart, column in [("score_and_change", "涨跌幅"), ("score_and_institutions", "机构参与度")]:
        rho = statistics.correlation(*map(ranks, numbers(column, "综合得分")))
        assert study.charts[chart].facts["r"] == pytest.approx(rho)
    assert study.charts["score_and_institutions"].plot.x.max() == pytest.approx(100 * max(*numbers("机构参与度")))


def test_movers_are_those_of_the_latest_trading_day():
    stocks = pd.DataFrame(scores.expected_rows(DAY)).dropna().head(8)
    earlier = stocks.assign(trade_date=date(2026, 3, 2), change_pct=9.0)
    latest = stocks.head(6).assign(change_pct=[1.0, 2, 3, 0, -1, -4])
    study = Studied(pd.concat([latest, earlier], ignore_index=True))
    assert study.charts["movers"].plot.values == [3, 2, 1, -1, -4]
    assert study.say("movers.title") == f"{latest['name'].iloc[5]} moved most, by -4.00%"
    assert (study.figures["stocks"], study.figures["risers"], study.figures["fallers"]) == (8, 3, 2)


@pytest.mark.parametrize("site", [data, forum, scores])
def test_thin_tables_leave_charts_out(site):
    table = pd.DataFrame(site.expected_rows(DAY))
    assert not Studied(table.head(0)).charts
    assert not Studied(table.head(1)).charts
    for column in table:
        gapped = Studied(table.head(12).assign(**{column: None}))
        assert all(chart.sample for chart in gapped.charts.values())


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("site", [data, scores])
def test_no_label_is_clipped_or_overlaps(site, lang):
    study, words = Studied(pd.DataFrame(site.expected_rows(DAY))), Wording(lang)
    assert len(study.charts) == (8 if site is data else 5)
    for name, chart in study.charts.items():
        if name != "cloud":  # its words nest, so their boxes overlap where their strokes do not
            assert not faults(figures.draw(f"stock.{name}", chart, words)), name


def test_an_old_pinned_post_adds_no_day():
    posts = pd.DataFrame(forum.expected_rows(DAY))
    study = Studied(posts)
    days = {time.date() for time in posts.loc[~posts["pinned"], "published_at"]}
    assert posts["published_at"].min().date() < min(days)
    assert len(study.charts["days"].plot.values) == study.figures["days"] == len(days)
    assert study.figures["posts"] == len(posts)


def test_a_day_whose_titles_cancel_out_leans_to_neither_side(monkeypatch):
    scores = pd.DataFrame({"title": "甲", "words": [[]] * 6, "score": [0.1, 0.2, -0.3, 0.5, 0.5, 0.5]})
    monkeypatch.setattr(stock_texts, "scored", lambda _: scores)
    study = Studied(articles(list("甲乙丙丁戊己"), published_at=["2026-03-01"] * 3 + ["2026-03-02"] * 3))
    assert study.say("mood.title") == "The mood is positive on 1 of 2 days and negative on 0"
