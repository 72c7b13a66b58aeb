"""Second-hand homes for sale on Lianjia and Beike."""

from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from analysis import columns, plots
from analysis.cases.kind import Kind, Study
from analysis.plots import Chart
from analysis.wording import Phrase

_TOTAL, _UNIT, _AREA = "total_price_wan", "unit_price_yuan_m2", "area_m2"
_MEASURES = [_TOTAL, _UNIT, _AREA]
_PRICE_TOLERANCE = 0.05
_FEWEST_PEERS = 8
_MANY_ROOMS = 6


def parking(listings: pd.DataFrame) -> pd.Series:
    """What the scraper saw, else a guess. A title alone proves nothing: flats boast of their parking."""
    named = listings["title"].str.contains("车位|车库")
    details = listings[["rooms", "decoration", "floor_level", "total_floors"]].notna()
    # Bare rows stand out only in a table whose other rows have these details.
    bare = ~details.any(axis="columns") & bool(details.all(axis="columns").any())
    return listings["is_parking"].fillna(listings["rooms"].isna() & (named | bare)).astype(bool)


def contradictory(listings: pd.DataFrame) -> pd.Series:
    """Measures that are not positive, a total far from area times unit price, or an impossible year."""
    implied = listings[_AREA] * listings[_UNIT] / 10_000
    mismatch = (listings[_TOTAL] - implied).abs() > implied * _PRICE_TOLERANCE
    return (listings[_MEASURES] <= 0).any(axis="columns") | mismatch | ~listings["year_built"].between(1800, 2100)


def outlier(listings: pd.DataFrame) -> pd.Series:
    """Beyond three interquartile ranges from the city's quartiles, on a log scale because prices are skewed."""
    measures = listings.loc[~parking(listings), _MEASURES].astype(float)
    logs = measures.where(measures > 0).apply(np.log)
    peers = logs.groupby(listings["city"].fillna(""))
    q1, q3 = peers.transform("quantile", 0.25), peers.transform("quantile", 0.75)
    # Where homes are much alike the range is tiny, so a factor of three is always allowed.
    reach = (3 * (q3 - q1)).clip(lower=np.log(3))
    far = ((logs < q1 - reach) | (logs > q3 + reach)) & (peers.transform("count") >= _FEWEST_PEERS)
    return far.any(axis="columns").reindex(listings.index, fill_value=False)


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


def _study(listings: pd.DataFrame) -> Study:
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


SALE = Kind(
    name="housing_sale",
    case="housing",
    columns={
        "listing_id": columns.identifier,
        **dict.fromkeys(["title", "community", "area_name", "city", "url"], columns.text),
        **dict.fromkeys(["decoration", "floor_level", "building_type"], columns.text),
        **dict.fromkeys(["rooms", "halls", "total_floors", "year_built", "followers"], columns.integer),
        **dict.fromkeys([_UNIT, _AREA], columns.number),
        _TOTAL: columns.wan,
        "is_parking": columns.truth,
        "day": columns.day,
    },
    signs=frozenset({"listing_id", *_MEASURES}),
    identity="listing_id",
    history=("day",),
    flags={"is_parking": parking, "is_contradictory": contradictory, "is_outlier": outlier},
    study=_study,
)
