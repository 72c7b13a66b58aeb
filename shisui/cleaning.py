"""`shisui.clean`: any source as a cleaned table, with an account of every change."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import pandas as pd

import analysis.clean
from analysis.cleaning.cleaned import Cleaned
from scrapers.errors import InputError
from scrapers.storage.frames import to_frame
from shisui.tables import open_source


def clean(
    source: str | Path | pd.DataFrame,
    /,
    *,
    case: str | None = None,
    columns: Mapping[str, str] | None = None,
    steps: str | Path | None = None,
    parse_only: bool = False,
    db: str | Path = "shisui.db",
    practice: bool | None = None,
) -> Cleaned:
    """Parse a table, set its duplicates aside, flag doubtful rows, and apply a file of `steps`.

    `case` and `columns` (a meaning for each name, or "keep") overrule what is recognised. `parse_only` leaves out the
    duplicates and the flags.
    """
    planned = []
    if steps is not None:
        from analysis.steps import read_steps

        planned = read_steps(Path(steps))
    table, label, notes = _read(source, db, practice)
    cleaned = analysis.clean.clean(table, case=case, meanings=columns, steps=planned, parse_only=parse_only)
    return replace(cleaned, label=label, notes=tuple(notes))


def _read(source: object, db: str | Path, practice: bool | None) -> tuple[pd.DataFrame, str, list[str]]:
    if isinstance(source, pd.DataFrame):
        return source, source.attrs.get("name", "DataFrame"), []
    if not isinstance(source, str | Path):
        raise InputError(f"Cannot clean a {type(source).__name__}. Pass a DataFrame, or the name of a file or a table.")
    with open_source(source, db, practice) as found:
        return to_frame(found.dataset), found.label, found.notes
