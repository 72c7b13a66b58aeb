"""Eastmoney's daily stock scores."""

from functools import partial

import pandas as pd

from analysis.cases.study import Rows, Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart
from analysis.wording import Phrase


def scores(stocks: pd.DataFrame) -> Chart:
    return plots.distribution(plots.known(stocks, "total_score")["total_score"])


def top_scores(stocks: pd.DataFrame) -> Chart:
    score = _by_name(stocks, "total_score")
    best = plots.ranked(score.nlargest(plots.MOST_BARS, keep="all")).head(plots.MOST_BARS)
    facts = {"top": best.index[0], "high": best.iloc[0], "tie": plots.tie(best)}
    return Chart(plots.Dots(best.index.tolist(), best.tolist(), ".1f"), len(score), facts)


def score_against(stocks: pd.DataFrame, column: str, scale: float = 1) -> Chart:
    rows = plots.known(stocks, column, "total_score").astype(float)
    # A new listing can rise several times over in a day, so ranks are compared (Spearman).
    facts = plots.correlation(rows[column].rank(), rows["total_score"].rank())
    plot = plots.Scatter(rows[column] * scale, rows["total_score"])
    return Chart(plot, len(rows), facts, Phrase("stock.label.rho", facts))


def movers(stocks: pd.DataFrame) -> Chart:
    change = _by_name(stocks, "change_pct")
    shown = plots.extremes(change)
    most = int(shown.abs().argmax())
    facts = {
        "top": shown.index[most],
        "change": shown.iloc[most],
        "tie": plots.tie(shown.abs()),
        "up": int((change > 0).sum()),
        "down": int((change < 0).sum()),
    }
    return Chart(plots.Diverging(shown.index.tolist(), shown.tolist(), "+.2f"), len(change), facts)


def stock_scores(rows: Rows) -> Study:
    stocks = rows.latest
    notes = [Phrase("stock.note.scores")] if len(stocks) else []
    # Changes on different days cannot be ranked against each other.
    last = stocks["trade_date"].max()
    traded = stocks[~(stocks["trade_date"] < last)]
    if rows.history["trade_date"].nunique() > 1 and pd.notna(last):
        notes.append(Phrase("stock.note.last_day", {"day": last.date()}))
    figures = {"stocks": len(stocks), "median_score": stocks["total_score"].median()}
    if len(change := traded["change_pct"].dropna()):
        figures |= {"risers": (change > 0).sum(), "fallers": (change < 0).sum()}
    charts = {
        "scores": partial(scores, stocks),
        "top_scores": partial(top_scores, stocks),
        "score_and_change": partial(score_against, traded, "change_pct"),
        "score_and_institutions": partial(score_against, stocks, "institution_participation", 100),
        "movers": partial(movers, traded),
    }
    return Study(figures, charts, tuple(notes))


def _by_name(stocks: pd.DataFrame, column: str) -> pd.Series:
    named = stocks.assign(name=stocks["name"].fillna(stocks["stock_code"]))
    return plots.known(named, "name", column).set_index("name")[column].astype(float)
