"""The kinds of table that Shisui understands, one module a case."""

from collections.abc import Iterable

from analysis.cases import douban, housing, stock
from analysis.cases.kind import Kind
from scrapers.storage import InputError

KINDS = (douban.TOP250, douban.CHART, stock.COMMENTARY, housing.SALE)
CASES = tuple(dict.fromkeys(kind.case for kind in KINDS))


def recognise(columns: Iterable[str], case: str | None = None) -> Kind:
    """The kind that shares most columns with a table, within `case` if that is given."""
    present = set(columns)
    if case is None:
        candidates = [kind for kind in KINDS if len(kind.signs & present) >= 2]
    elif case in CASES:
        candidates = [kind for kind in KINDS if kind.case == case and kind.columns.keys() & present]
    else:
        raise InputError(f"There is no case {case!r}. Choose from {', '.join(CASES)}.")
    if not candidates:
        signs = {kind.case: ", ".join(sorted(kind.signs)) for kind in KINDS if case in (None, kind.case)}
        raise InputError(
            f"Cannot recognise a table whose columns are: {', '.join(sorted(map(str, present))[:12]) or 'none'}. "
            f"Rename them so that two match a case ({'; '.join(f'{name}: {signs[name]}' for name in signs)})."
        )
    return max(candidates, key=lambda kind: len(kind.columns.keys() & present))
