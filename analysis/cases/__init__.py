"""The charts for each kind of table, one module a case."""

from collections.abc import Callable
from importlib import import_module

from analysis.cases.study import Rows, Study
from analysis.kinds.kind import Kind


def study_of(kind: Kind) -> Callable[[Rows], Study]:
    """The function named after the kind in the module named after its case, such as `stock.stock_scores`."""
    study: Callable[[Rows], Study] = getattr(import_module(f"{__name__}.{kind.case}"), kind.name)
    return study
