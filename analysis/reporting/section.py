"""One table's part of a report, as numbers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import pandas as pd

from analysis.cases import BLANK, study_of
from analysis.clean import clean
from analysis.cleaning.cleaned import Cleaned
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase


@dataclass(frozen=True)
class Section:
    """Key figures and charts by name, the charts that had too little data, and notes on what is covered."""

    cleaned: Cleaned
    figures: Mapping[str, float]
    charts: Mapping[str, Chart]
    left_out: tuple[str, ...]
    notes: tuple[Phrase, ...]
    practice: bool


def summarise(source: pd.DataFrame | Cleaned) -> Section:
    """Clean a table and compute all that its section shows."""
    cleaned = _fully_cleaned(source)
    kind = cleaned.kind
    table = kind.complete(cleaned.table)
    things = _latest(table, kind.identity)
    sound = things[~things[list(kind.flags)].any(axis="columns")]
    study = study_of(kind)(sound)

    charts, left_out = {}, []
    for name, compute in study.charts.items():
        try:
            charts[name] = compute()
        except ThinDataError:
            left_out.append(name)

    notes = _period(table)
    if len(things) < len(table):
        notes.append(Phrase("note.counted_once", {"rows": len(table), "things": len(things)}))
    if len(sound) < len(things):
        notes.append(Phrase("note.flagged", {"count": len(things) - len(sound)}))
    figures = {name: float(value) for name, value in study.figures.items() if pd.notna(value)}
    practice = "practice" in table and bool(table["practice"].any())
    return Section(cleaned, figures, charts, tuple(left_out), (*notes, *study.notes), practice)


def _fully_cleaned(source: pd.DataFrame | Cleaned) -> Cleaned:
    if isinstance(source, pd.DataFrame) and source.shape == (0, 0):
        return Cleaned(source, (), source, BLANK, rows_in=0)
    if not isinstance(source, Cleaned):
        return clean(source)
    # It may have been only parsed, or edited since; otherwise this changes nothing.
    again = clean(source.table, case=source.case)
    set_aside = pd.concat([source.set_aside, again.set_aside]) if len(again.set_aside) else source.set_aside
    return replace(source, table=again.table, log=source.log + again.log, set_aside=set_aside, kind=again.kind)


def _latest(table: pd.DataFrame, identity: str) -> pd.DataFrame:
    """Each film, article or listing once, as it was last seen."""
    if "day" in table:
        table = table.sort_values("day", kind="stable", na_position="first")
    ids = table.reindex(columns=[identity])[identity]
    return table[ids.isna() | ~ids.duplicated(keep="last")]


def _period(table: pd.DataFrame) -> list[Phrase]:
    for _, times in table.filter(["published_at", "day"]).select_dtypes(["datetime", "datetimetz"]).items():
        if times.notna().any():
            first, last = times.min().date(), times.max().date()
            return [Phrase("note.day" if first == last else "note.period", {"first": first, "last": last})]
    return []
