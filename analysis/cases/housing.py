"""Second-hand homes for sale on Lianjia and Beike."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis.cases.study import Study
from analysis.reporting import plots
from analysis.reporting.plots import Chart
from analysis.wording import Phrase

_TOTAL, _UNIT, _AREA = "total_price_wan", "unit_price_yuan_m2", "area_m2"
_MANY_ROOMS = 6


def spread(homes: pd.DataFrame, column: str) -> Chart:
    return plots.distribution(plots.known(homes, column)[column])


def total_prices(homes: pd.DataFrame) -> Chart:
    chart = spread(homes, _TOTAL)
    millions = homes[_TOTAL].quantile([0.25, 0.5, 0.75]) / 100
    return replace(chart, facts={**chart.facts, "millions": millions.tolist()})


def unit_price_by(homes: pd.DataFrame, column: str) -> Chart:
    groups = plots.by_group(plots.known(homes, column, _UNIT), column, _UNIT, "median")
    return plots.group_chart(plots.Ranking, groups, int(groups["size"].sum()))


def area_and_price(homes: pd.DataFrame) -> Chart:
    rows = plots.known(homes, _AREA, _TOTAL).astype(float)
    facts = plots.correlation(rows[_AREA], rows[_TOTAL])
    slope, intercept = np.polyfit(rows[_AREA], rows[_TOTAL], 1)
    plot = plots.Scatter(rows[_AREA], rows[_TOTAL], fit=(slope, intercept))
    return Chart(plot, len(rows), facts | {"slope": slope, "slope_yuan": slope * 10_000})


def bedrooms(homes: pd.DataFrame) -> Chart:
    rooms = plots.known(homes, "rooms")["rooms"].clip(upper=_MANY_ROOMS)
    counts = rooms.value_counts().sort_index().rename({_MANY_ROOMS: f"{_MANY_ROOMS}+"})
    return plots.count_chart(plots.Columns, counts, len(rooms))


def study(listings: pd.DataFrame) -> Study:
    cities = listings["city"].fillna("?")
    homes, comparison = listings, {}
    notes: tuple[Phrase, ...] = ()
    if cities.nunique() > 1:  # pooled prices of two cities describe neither
        city = plots.ranked(cities.value_counts()).index[0]
        homes = listings[cities == city]
        comparison = {"cities": partial(unit_price_by, listings, "city")}
        notes = (Phrase("note.main_city", {"city": city, "count": len(homes), "cities": cities.nunique()}),)
    elif listings["city"].notna().any():
        notes = (Phrase("note.city", {"city": cities.iloc[0]}),)
    figures = {
        "homes": len(homes),
        "median_total": homes[_TOTAL].median(),
        "median_unit": homes[_UNIT].median(),
        "median_area": homes[_AREA].median(),
    }
    charts = {
        "total_prices": partial(total_prices, homes),
        "unit_prices": partial(spread, homes, _UNIT),
        "places": partial(unit_price_by, homes, "area_name"),
        "area_and_price": partial(area_and_price, homes),
        "areas": partial(spread, homes, _AREA),
        "bedrooms": partial(bedrooms, homes),
    }
    return Study(figures, comparison | charts, notes)
