"""The charts for each kind of table, one module a case."""

from collections.abc import Callable
from functools import partial

import pandas as pd

from analysis.cases import douban, housing, stock
from analysis.cases.study import Study
from analysis.kinds.kind import Kind
from scrapers.storage import InputError

BLANK = Kind("blank", "blank")
"""A table with neither rows nor columns, which is what pandas makes of no records."""

_STUDIES: dict[str, Callable[[pd.DataFrame], Study]] = {
    "douban_top250": partial(douban.study, dated=True),
    "douban_chart": partial(douban.study, dated=False),
    "stock_commentary": stock.study,
    "housing_sale": housing.study,
    BLANK.name: lambda _: Study({}, {}),
}


def study_of(kind: Kind) -> Callable[[pd.DataFrame], Study]:
    """The function that is given one unflagged row a thing, with all of the kind's columns."""
    if kind.name not in _STUDIES:
        charted = ", ".join(name for name in _STUDIES if name != BLANK.name)
        raise InputError(f"Reports have no charts for a {kind.name} table. Pass one of {charted}.")
    return _STUDIES[kind.name]
