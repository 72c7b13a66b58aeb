"""One table's part of a report, as numbers."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from analysis.cases import study_of
from analysis.cases.study import Rows, Study
from analysis.cleaning.cleaned import Cleaned
from analysis.kinds.kind import Kind
from analysis.reporting.plots import Chart, ThinDataError
from analysis.wording import Phrase

_SIGHTINGS = ("day", "trade_date", "month")


@dataclass(frozen=True)
class Section:
    """Key figures and charts by name, the charts that had too little data, and notes on what is covered."""

    cleaned: Cleaned
    figures: Mapping[str, float]
    charts: Mapping[str, Chart]
    left_out: tuple[str, ...]
    notes: tuple[Phrase, ...]

    @property
    def period(self) -> Phrase | None:
        """The days that the rows are of."""
        table, is_known = self.cleaned.table, bool(self.cleaned.kind.fields)
        dated = table.filter(["published_at", *_SIGHTINGS, "time"]) if is_known else table
        for name, values in dated.items():
            if is_text := is_known and name in ("month", "time"):
                values = values[values.astype("str").str.match(r"\d{4}-\d\d")]
            if values.notna().any() and (is_text or pd.api.types.is_datetime64_any_dtype(values)):
                first, last = str(values.min())[:10], str(values.max())[:10]
                return Phrase("note.day" if first == last else "note.period", {"first": first, "last": last})
        return None


def summarise(cleaned: Cleaned, city: str | None = None) -> Section:
    """Compute all that a cleaned table's section shows."""
    study, notes = studied(cleaned, city)
    charts, left_out = {}, []
    for name, compute in study.charts.items():
        try:
            charts[name] = compute()
        except ThinDataError:
            left_out.append(name)
    figures = {name: float(value) for name, value in study.figures.items() if pd.notna(value)}
    return Section(cleaned, figures, charts, tuple(left_out), (*notes, *study.notes))


def studied(cleaned: Cleaned, city: str | None) -> tuple[Study, list[Phrase]]:
    """A table's study, and notes on the rows that it does not count."""
    kind = cleaned.kind
    if cleaned.table.empty:
        return Study({}, {}), []
    table = kind.complete(cleaned.table)
    is_latest, is_sound = _is_latest(table, kind), ~table[list(kind.flags)].any(axis="columns")
    things, flagged, notes = int(is_latest.sum()), int((is_latest & ~is_sound).sum()), []
    if things < len(table) and "month" not in kind.history:
        notes.append(Phrase("note.counted_once", {"rows": len(table), "things": things}))
    if flagged:
        notes.append(Phrase("note.flagged", {"count": flagged}))
        counts = table.loc[is_latest, list(kind.flags)].sum()
        notes += [Phrase(f"flagged.{flag}", {"count": int(count)}) for flag, count in counts.items() if count]
        if counts.sum() > flagged:
            notes.append(Phrase("flagged.overlap"))
    history = table if is_sound.all() else table[is_sound]
    latest = history if things == len(table) else table[is_latest & is_sound]
    return study_of(kind)(Rows(latest, history, city)), notes


def is_practice(cleaned: Cleaned) -> bool:
    """Whether any of the rows are invented."""
    marks = cleaned.table.get("practice")
    return marks is not None and pd.api.types.is_bool_dtype(marks) and bool(marks.any())


def wording_key(cleaned: Cleaned, chart: str) -> str:
    """Where a chart's sentences are. A profile numbers the charts that it repeats for several columns."""
    return f"{cleaned.case}.{re.sub(r'_[0-9]+$', '', chart)}"


def _is_latest(table: pd.DataFrame, kind: Kind) -> pd.Series:
    """True for the last sighting of each film, article or listing."""
    if kind.identity not in table:
        return pd.Series(True, index=table.index)
    sightings = table.filter([kind.identity, *_SIGHTINGS])
    ids = sightings.sort_values(list(sightings.columns[1:]), kind="stable", na_position="first")[kind.identity]
    return (ids.isna() | ~ids.duplicated(keep="last")).reindex(table.index)
