"""Homes for sale and for rent, one city at a time."""

from functools import partial

import pandas as pd

from analysis.cases import housing_charts as charts
from analysis.cases.housing_cities import focus
from analysis.cases.housing_index import housing_index
from analysis.cases.study import Rows, Study
from analysis.kinds.housing_rules import AREA, RENT, TOTAL, UNIT
from analysis.reporting.plots import Label
from analysis.wording import Phrase

__all__ = ["housing_index", "housing_rent", "housing_sale"]

_RENT_M2 = "rent_yuan_m2"
_LETTINGS = {"整租": "whole", "合租": "shared", "独栋": "serviced", "": "unstated"}


def housing_sale(rows: Rows) -> Study:
    found = focus(rows)
    homes = found.homes
    figures = {
        "homes": len(homes),
        "median_total": homes[TOTAL].median(),
        "median_unit": homes[UNIT].median(),
        "median_area": homes[AREA].median(),
    }
    local = {
        "total_prices": partial(charts.total_prices, homes),
        "unit_prices": partial(charts.spread, homes, UNIT),
        "areas": partial(charts.spread, homes, AREA),
        "places": partial(charts.price_by_place, homes, UNIT),
        "area_and_price": partial(charts.area_and_price, homes, TOTAL),
        "layouts": partial(charts.layouts, homes),
        "floors": partial(charts.price_by_grade, homes, "floor_level", charts.FLOORS),
        "ages": partial(charts.price_by_age, homes),
        "finishes": partial(charts.price_by_grade, homes, "decoration", charts.FINISHES),
        "correlations": partial(charts.correlations, homes),
        "price_changes": partial(charts.price_changes, found.history, TOTAL),
    }
    several = found.everywhere["city"].nunique() > 1
    comparison = {"cities": partial(charts.price_by, found.everywhere, "city", UNIT)} if several else {}
    return Study(figures, comparison | charts.scoped(local, found.city), found.notes + _one_place(homes))


def housing_rent(rows: Rows) -> Study:
    """A room's rent is not a flat's, so only the commonest way of letting is charted in full."""
    found = focus(rows)
    sizes = found.homes["rent_type"].fillna("").value_counts().sort_index()
    letting = str(sizes.idxmax()) if len(sizes) else ""
    homes, history, everywhere = (
        table[table["rent_type"].fillna("") == letting] for table in (found.homes, found.history, found.everywhere)
    )
    homes = homes.assign(**{_RENT_M2: homes[RENT] / homes[AREA]})
    figures = {
        "rentals": len(homes),
        "median_rent": homes[RENT].median(),
        "median_rent_m2": homes[_RENT_M2].median(),
        "median_area": homes[AREA].median(),
    }
    local = {
        "rents": partial(charts.spread, homes, RENT),
        "areas": partial(charts.spread, homes, AREA),
        "rent_places": partial(charts.price_by_place, homes, _RENT_M2),
        "area_and_rent": partial(charts.area_and_price, homes, RENT),
        "layouts": partial(charts.layouts, homes),
        "rent_changes": partial(charts.price_changes, history, RENT),
    }
    kind = _letting(letting) if letting else ""
    scope = Phrase("housing.label.both", {"city": found.city, "kind": kind}) if found.city and kind else found.city
    drawn, notes = charts.scoped(local, scope or kind), found.notes + _one_place(homes)
    if len(sizes) > 1:
        by_letting = partial(charts.price_by, found.homes, "rent_type", RENT, _letting)
        drawn |= charts.scoped({"lettings": by_letting}, found.city)
        notes += (Phrase("housing.note.letting", {"kind": _letting(letting), "count": len(homes)}),)
    if found.everywhere["city"].nunique() > 1:
        drawn = charts.scoped({"rent_cities": partial(charts.price_by, everywhere, "city", RENT)}, kind) | drawn
    return Study(figures, drawn, notes)


def _one_place(homes: pd.DataFrame) -> tuple[Phrase, ...]:
    """One neighbourhood's prices must not pass for the city's."""
    for column in ("area_name", "district"):
        if len(homes) > 1 and homes[column].eq(place := homes[column].iloc[0]).fillna(False).all():
            return (Phrase("housing.note.one_place", {"place": place}),)
    return ()


def _letting(name: str) -> Label:
    return Phrase(f"housing.letting.{_LETTINGS[name]}") if name in _LETTINGS else name
