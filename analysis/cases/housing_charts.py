"""The charts of listings, most of which serve both sales and rentals."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.kinds.housing_rules import AREA, TOTAL, UNIT
from analysis.reporting import plots
from analysis.reporting.plots import Chart, Label, ThinDataError
from analysis.wording import Phrase

FLOORS = {"地下室": "basement", "底层": "ground", "低楼层": "low", "中楼层": "middle", "高楼层": "high", "顶层": "top"}
FINISHES = {"毛坯": "bare", "简装": "simple", "精装": "fine", "其他": "other"}
_FEATURES = (AREA, "rooms", "year_built", "total_floors", "followers")
_MOST_PLACES, _FEWEST_PAIRS, _AMPLE = 16, 10, 20
_UNADJUSTED = Phrase("housing.label.unadjusted")


def scoped(charts: Mapping[str, Callable[[], Chart]], scope: Label) -> dict[str, Callable[[], Chart]]:
    """Charts that say what they cover, since each may travel alone."""

    def marked(chart: Callable[[], Chart]) -> Chart:
        return replace(chart(), scope=scope)

    return {name: partial(marked, chart) for name, chart in charts.items()}


def spread(homes: pd.DataFrame, column: str) -> Chart:
    return plots.distribution(plots.known(homes, column)[column])


def total_prices(homes: pd.DataFrame) -> Chart:
    chart = spread(homes, TOTAL)
    millions = np.array([chart.facts[name] for name in ("q1", "median", "q3")]) / 100
    return replace(chart, facts={**chart.facts, "millions": millions.tolist()})


def _medians(homes: pd.DataFrame, group: str, price: str) -> pd.DataFrame:
    return plots.by_group(plots.known(homes, group, price), group, price, "median", _MOST_PLACES)


def _sizeable(homes: pd.DataFrame, group: str) -> pd.DataFrame:
    """Median unit prices, without the handful of homes that could top a chart of thousands by chance."""
    groups = _medians(homes, group, UNIT)
    kept = groups[groups["size"] >= min(_AMPLE, groups["size"].sum() / 100)]
    if len(kept) < 2:
        raise ThinDataError
    return kept


def _bars(groups: pd.DataFrame, name: Callable[..., Label] = str, remark: Label = "") -> Chart:
    return replace(plots.group_chart(plots.Ranking, groups, int(groups["size"].sum()), name), remark=remark)


def price_by(homes: pd.DataFrame, group: str, price: str, name: Callable[..., Label] = str) -> Chart:
    """Median prices, dearest first."""
    return _bars(_medians(homes, group, price), name)


def price_by_place(homes: pd.DataFrame, price: str) -> Chart:
    """By district, or by business area where districts are too few or mostly unknown."""
    by_district = 2 * homes["district"].count() >= homes["area_name"].count()
    for place in ("district", "area_name") if by_district else ("area_name", "district"):
        with suppress(ThinDataError):
            chart = price_by(homes, place, price)
            facts = {"place": Phrase(f"housing.label.{place}"), "places": Phrase(f"housing.label.{place}s")}
            limits = {"shown": chart.facts["groups"], "all": homes[place].nunique(), "fewest": plots.MIN_GROUP}
            remark = Phrase("housing.label.largest", facts | limits) if limits["shown"] != limits["all"] else ""
            return replace(chart, facts={**chart.facts, **facts}, remark=remark)
    raise ThinDataError


def price_by_grade(homes: pd.DataFrame, column: str, grades: Mapping[str, str]) -> Chart:
    """Median unit prices in the grades' own order."""
    groups = _sizeable(homes.loc[homes[column].isin(list(grades)), [column, UNIT]], column)
    ordered = groups.loc[[grade for grade in grades if grade in groups.index]]
    return _bars(ordered, lambda grade: Phrase(f"housing.grade.{grades[grade]}"), _UNADJUSTED)


def price_by_age(homes: pd.DataFrame) -> Chart:
    groups = _sizeable(homes.assign(decade=homes["year_built"] // 10 * 10), "decade").sort_index()
    return _bars(groups, lambda decade: Phrase("housing.label.decade", {"year": decade}), _UNADJUSTED)


def layouts(homes: pd.DataFrame) -> Chart:
    rows = plots.known(homes, "rooms").assign(halls=homes["halls"].fillna(-1))
    counts = plots.ranked(rows.value_counts()).head(plots.MOST_BARS)
    return plots.count_chart(plots.Ranking, counts, len(rows), _layout)


def _layout(counts: tuple[int, int]) -> Phrase:
    rooms, halls = counts
    return Phrase("housing.label.rooms" if halls < 0 else "housing.label.layout", {"rooms": rooms, "halls": halls})


def area_and_price(homes: pd.DataFrame, price: str) -> Chart:
    rows = plots.known(homes, AREA, price).astype(float)
    area, asked = rows[AREA], rows[price]
    facts = plots.correlation(area, asked)
    slope = area.cov(asked) / area.std() ** 2
    plot = plots.Scatter(area, asked, fit=(slope, asked.mean() - slope * area.mean()))
    return Chart(plot, len(rows), facts | {"slope": slope, "slope_yuan": slope * 10_000})


def correlations(homes: pd.DataFrame) -> Chart:
    numbers = homes[[UNIT, TOTAL, *_FEATURES]].astype(float)
    numbers = numbers.loc[:, (numbers.count() >= _FEWEST_PAIRS) & (numbers.max() > numbers.min())]
    matrix = numbers.corr(min_periods=_FEWEST_PAIRS)
    with_unit = matrix.reindex(index=_FEATURES, columns=[UNIT])[UNIT].dropna()
    if with_unit.empty:
        raise ThinDataError
    names = {column: Phrase(f"housing.column.{column}") for column in matrix}
    closest = str(with_unit.abs().idxmax())
    link = plots.link(with_unit[closest])
    facts = {"top": names[closest], "r": with_unit[closest], "link": link}
    facts["verdict"] = Phrase(f"housing.correlations.{'none' if link == plots.link(0) else 'some'}", dict(facts))
    plot = plots.HeatMap(list(names.values()), list(names.values()), matrix.to_numpy().tolist())
    paired = numbers.notna().to_numpy().sum(axis=1) > 1
    return Chart(plot, int(paired.sum()), facts, Phrase("housing.correlations.remark"))


def price_changes(history: pd.DataFrame, price: str) -> Chart:
    """From the first to the last day on which each listing was seen."""
    if history["day"].nunique() < 2:
        raise ThinDataError
    seen = plots.known(history, "listing_id", "day", price).reset_index(names="row")
    days = seen["day"].groupby(pd.factorize(seen["listing_id"])[0])
    earliest, latest = days.idxmin(), days.idxmax()
    first, last = (seen.loc[ends[earliest != latest]].set_index("listing_id") for ends in (earliest, latest))
    changes = pd.Series((last[price].to_numpy(float) / first[price].to_numpy(float) - 1) * 100, last.index)
    shown = plots.extremes(changes)
    homes = history.loc[last["row"].reindex(shown.index)]
    names = homes["community"].fillna(homes["title"]).fillna(homes["listing_id"])
    names += [f" {area:.0f}m²" if pd.notna(area) else "" for area in homes[AREA]]  # tells neighbours apart
    facts = {
        "seen": len(changes),
        "up": int((changes > 0).sum()),
        "down": int((changes < 0).sum()),
        "first": first["day"].min().date(),
        "last": last["day"].max().date(),
    }
    plot = plots.Diverging(names.tolist(), shown.tolist(), "+,.1f")
    return Chart(plot, len(changes), facts, Phrase("housing.label.changes", facts))
