"""The 70-city price index, as changes in percent."""

from functools import partial

import numpy as np
import pandas as pd

from analysis.cases.housing_cities import chosen, named
from analysis.cases.study import Rows, Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart, Label, ThinDataError
from analysis.wording import Phrase

_MARKETS = ("new", "resale")
_INDICES = ["new_mom", "new_yoy", "resale_mom", "resale_yoy"]
_MOST_MONTHS, _MOST_CITIES = 60, 70


def trend(changes: pd.DataFrame, basis: str, city: str | None) -> Chart:
    """The median city in both markets, behind the highlighted city if there is one."""
    rows = changes[["city", "month", *(f"{market}_{basis}" for market in _MARKETS)]].set_index(["city", "month"])
    rows = rows.dropna(how="all").dropna(axis="columns", how="all")
    cities = rows.index.unique("city")
    subjects: list[tuple[Label, pd.DataFrame]] = []
    if city in cities:
        subjects.append((str(city), rows[rows.index.get_level_values("city") == city].droplevel("city")))
    if len(cities) > 1:
        subjects.append((Phrase("housing.label.median_city"), rows.groupby("month").median()))
    if not subjects or len(subjects[0][1]) < 2:
        raise ThinDataError
    months = rows.index.unique("month")
    times = pd.date_range(months.min(), months.max(), freq="MS")
    labels = [Phrase("housing.label.line", {"who": who, "market": _market(one)}) for who, _ in subjects for one in rows]
    values = [table[one].reindex(times).tolist() for _, table in subjects for one in rows]
    who, table = subjects[0]
    lead = table.dropna(axis="columns", how="all").iloc[:, 0].dropna().sort_index()
    facts = {"who": who, "market": _market(lead.name), "month": lead.index[-1], "move": _move(lead.iloc[-1])}
    remark = Phrase("housing.label.median_of", {"cities": len(cities)}) if len(cities) > 1 else ""
    return Chart(plots.Lines(times, labels, values, baseline=0), len(rows), facts, remark)


def leaders(changes: pd.DataFrame, column: str, city: str | None) -> Chart:
    """The strongest and weakest cities of the newest month, and the highlighted one."""
    rows = plots.known(changes, "city", "month", column)
    month = rows["month"].max()
    ordered = plots.ranked(rows[rows["month"] == month].set_index("city")[column])
    places = np.arange(len(ordered))
    shown = ordered[(places < 6) | (places >= len(ordered) - 6) | (ordered.index == city)]
    facts = _breadth(ordered) | {"month": month, "market": _market(column)}
    facts |= {"top": ordered.index[0], "high": ordered.iloc[0], "bottom": ordered.index[-1], "low": ordered.iloc[-1]}
    plot = plots.Diverging(_marked(shown.index, city), shown.tolist(), "+.1f")
    remark = Phrase("housing.label.ends_and_city" if city in shown.index else "housing.label.ends")
    return Chart(plot, len(ordered), facts, remark if len(shown) < len(ordered) else "")


def heat_map(changes: pd.DataFrame, column: str, city: str | None) -> Chart:
    """Cities by month, the strongest on average first."""
    grid = plots.known(changes, "city", "month", column).pivot_table(column, "city", "month")
    if min(grid.shape) < 2:
        raise ThinDataError
    facts = _breadth(grid.iloc[:, -1].dropna()) | {"month": grid.columns[-1], "market": _market(column)}
    order = plots.ranked(grid.mean(axis="columns").round(9)).index
    grid = grid.loc[order[(np.arange(len(order)) < _MOST_CITIES) | (order == city)]]
    limit = max(round(float(np.nanquantile(grid.abs(), 0.98)), 1), 0.1)  # one leap must not wash out the rest
    months = pd.DatetimeIndex(grid.columns).strftime("%Y-%m").tolist()
    plot = plots.HeatMap(_marked(grid.index, city), months, grid.to_numpy().tolist(), limit, market=True, form="+.1f")
    return Chart(plot, int(grid.count().sum()), facts, Phrase("housing.label.heat"))


def housing_index(rows: Rows) -> Study:
    table = named(rows.history)
    present = table["city"].dropna().unique().tolist()
    city = chosen(rows.city, present) if rows.city and len(table) else present[0] if len(present) == 1 else None
    months = pd.to_datetime(table["month"], format="%Y-%m", errors="coerce")
    changes = (table[_INDICES].astype(float) - 100).round(6).assign(city=table["city"], month=months)
    changes = changes.dropna(subset=["city", "month"]).drop_duplicates(["city", "month"])
    older = changes["month"] <= months.max() - pd.DateOffset(months=_MOST_MONTHS)
    changes = changes[~older]
    newest = changes[changes["month"] == months.max()]
    figures = {
        "cities": len(present),
        "months": changes["month"].nunique(),
        "new_yoy": newest["new_yoy"].median(),
        "resale_yoy": newest["resale_yoy"].median(),
    }
    charts = {
        "yearly_trend": partial(trend, changes, "yoy", city),
        "monthly_trend": partial(trend, changes, "mom", city),
        "new_leaders": partial(leaders, changes, "new_yoy", city),
        "resale_leaders": partial(leaders, changes, "resale_yoy", city),
        "new_heat": partial(heat_map, changes, "new_mom", city),
        "resale_heat": partial(heat_map, changes, "resale_mom", city),
    }
    notes = [Phrase("housing.note.index")]
    if not table["practice"].any():
        notes.append(Phrase("housing.note.bureau"))
    if older.any():
        notes.append(Phrase("housing.note.older", {"months": _MOST_MONTHS, "count": int(older.sum())}))
    return Study(figures, charts, tuple(notes))


def _market(column: object) -> Phrase:
    return Phrase(f"housing.label.{str(column).partition('_')[0]}")


def _move(change: float) -> Phrase:
    direction = "flat" if round(change, 2) == 0 else "rose" if change > 0 else "fell"
    return Phrase(f"housing.label.{direction}", {"size": round(abs(change), 2)})


def _breadth(changes: pd.Series) -> dict[str, object]:
    counts = {"up": int((changes > 0).sum()), "down": int((changes < 0).sum()), "cities": len(changes)}
    spread = "all_up" if (changes > 0).all() else "all_down" if (changes < 0).all() else "mixed"
    return {**counts, "breadth": Phrase(f"housing.label.{spread}", counts)}


def _marked(cities: pd.Index, city: str | None) -> list[str]:
    return [f"▶ {name}" if name == city else name for name in cities]
