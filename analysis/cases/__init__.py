"""The charts for each kind of table, one module a case."""

from collections.abc import Callable
from importlib import import_module

from analysis.cases.study import Rows, Study
from analysis.kinds.kind import Kind

BLANK = Kind("blank", "blank")
"""A table with neither rows nor columns, which is what pandas makes of no records."""


def study_of(kind: Kind) -> Callable[[Rows], Study]:
    """The function named after the kind in the module named after its case, such as `stock.stock_scores`."""
    if kind is BLANK:
        return lambda _: Study({}, {})
    study: Callable[[Rows], Study] = getattr(import_module(f"{__name__}.{kind.case}"), kind.name)
    return study
