"""What the numbers of a listing say about each other."""

import numpy as np
import pandas as pd

TOTAL, UNIT, AREA, RENT = "total_price_wan", "unit_price_yuan_m2", "area_m2", "rent_yuan_month"
PRICE_TOLERANCE = 0.05
_MEASURES = [TOTAL, UNIT, AREA]
_FEWEST_PEERS = 8
_SURELY_YUAN = (50_000, 500_000_000)


def total_in_yuan(listings: pd.DataFrame) -> pd.Series:
    """Area times unit price confirms it. Other rows follow their column, if its median is absurd in 万."""
    total = listings[TOTAL].astype(float)
    is_yuan = _is_near(total, listings[AREA] * listings[UNIT])
    if total.notna().any() and _SURELY_YUAN[0] <= total.median() < _SURELY_YUAN[1]:
        is_yuan |= total >= 10_000
    return -4 * is_yuan


def unit_price_in_wan(listings: pd.DataFrame) -> pd.Series:
    """3.5 for 35,000 yuan a square metre."""
    return 4 * (_is_near(listings[TOTAL], listings[AREA] * listings[UNIT]) & (listings[UNIT] < 50).fillna(False))


def parking(listings: pd.DataFrame) -> pd.Series:
    """What the scraper saw, else a guess. A title alone proves nothing: flats boast of their parking."""
    unsure = listings["is_parking"].isna() & listings["rooms"].isna()
    named = listings.loc[unsure, "title"].str.contains("车位|车库").reindex(listings.index, fill_value=False)
    details = listings[["rooms", "decoration", "floor_level", "total_floors"]].notna()
    # Bare rows stand out only in a table whose other rows have these details.
    bare = ~details.any(axis="columns") & bool(details.all(axis="columns").any())
    return listings["is_parking"].fillna(unsure & (named | bare)).astype(bool)


def contradictory(listings: pd.DataFrame) -> pd.Series:
    """Measures that are not positive, a total far from area times unit price, or an impossible year."""
    implied = listings[AREA] * listings[UNIT] / 10_000
    mismatch = (listings[TOTAL] - implied).abs() > implied * PRICE_TOLERANCE
    return (listings[_MEASURES] <= 0).any(axis="columns") | mismatch | ~listings["year_built"].between(1800, 2100)


def outlier(listings: pd.DataFrame) -> pd.Series:
    homes = listings.loc[~parking(listings), [*_MEASURES, "city"]]
    return _far_from_peers(homes[_MEASURES], homes["city"].fillna("")).reindex(listings.index, fill_value=False)


def impossible_rental(rentals: pd.DataFrame) -> pd.Series:
    return (rentals[[RENT, AREA]] <= 0).any(axis="columns")


def rental_outlier(rentals: pd.DataFrame) -> pd.Series:
    """A room is compared with rooms, and a flat with flats."""
    return _far_from_peers(rentals[[RENT, AREA]], rentals["city"].fillna("") + rentals["rent_type"].fillna(""))


def impossible_index(months: pd.DataFrame) -> pd.Series:
    """An index near 0 is a percentage change, not a ratio to 100."""
    return (months[["new_mom", "new_yoy", "resale_mom", "resale_yoy"]] < 30).any(axis="columns")


def _is_near(given: pd.Series, implied: pd.Series) -> pd.Series:
    return ((given - implied).abs() < implied * PRICE_TOLERANCE).fillna(False).astype(bool)


def _far_from_peers(measures: pd.DataFrame, groups: pd.Series) -> pd.Series:
    """Beyond three interquartile ranges from the group's quartiles, on a log scale because prices are skewed."""
    measures = measures.astype(float)
    logs = measures.where(measures > 0).apply(np.log)
    peers = logs.groupby(groups)
    q1, q3 = peers.transform("quantile", 0.25), peers.transform("quantile", 0.75)
    # Where homes are much alike the range is tiny, so a factor of three is always allowed.
    reach = (3 * (q3 - q1)).clip(lower=np.log(3))
    far = ((logs < q1 - reach) | (logs > q3 + reach)) & (peers.transform("count") >= _FEWEST_PEERS)
    return far.any(axis="columns")
