"""`shisui.report`: any sources as one page of charts."""

import locale
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from analysis.cleaning.cleaned import Cleaned
from analysis.report import Report, write_report
from analysis.wording import Wording
from scrapers.errors import InputError
from shisui.cleaning import clean

Source = str | Path | pd.DataFrame | Cleaned


def report(
    sources: Source | Sequence[Source],
    /,
    out: str | Path,
    *,
    lang: str | None = None,
    title: str | None = None,
    city: str | None = None,
    case: str | None = None,
    db: str | Path = "shisui.db",
    practice: bool | None = None,
) -> Report:
    """Clean each source, and write `out/index.html` with a section for each.

    `lang` is "zh" or "en", by default this computer's language. `city` focuses the housing sections.
    """
    words = wording_in(lang)
    sources = [sources] if isinstance(sources, str) or not isinstance(sources, Sequence) else sources
    if not sources:
        raise InputError("There is no table to report on. Name at least one source.")
    tables = [fully_cleaned(source, case, db, practice) for source in sources]
    files = {Path(source).expanduser().resolve() for source in sources if isinstance(source, str | Path)}
    return write_report(tables, Path(out).expanduser().resolve(), words, title or words("page.title"), city, files)


def wording_in(lang: str | None) -> Wording:
    """The chosen language, else Chinese on a computer that is set to it, else English."""
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    own = next(filter(None, settings), None) or (locale.getlocale()[0] if sys.platform != "linux" else "") or ""
    return Wording(lang or ("zh" if own.lower().startswith(("zh", "chinese")) else "en"))


def fully_cleaned(source: Source, case: str | None, db: str | Path, practice: bool | None) -> Cleaned:
    """A result of `clean` may have been only parsed, or edited since; otherwise cleaning it again changes nothing."""
    if not isinstance(source, Cleaned):
        return clean(source, case=case, db=db, practice=practice)
    again = clean(source.table, case=case or source.case)
    set_aside = pd.concat([source.set_aside, again.set_aside]) if len(again.set_aside) else source.set_aside
    return replace(source, table=again.table, log=source.log + again.log, set_aside=set_aside, kind=again.kind)
