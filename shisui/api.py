"""`shisui.scrape`: a scraping command as a function that returns a DataFrame."""

import dataclasses
import sys
import typing
from collections.abc import Mapping
from pathlib import Path, PurePath
from typing import Any

import msgspec
import pandas as pd

from scrapers.classroom import practice_is_default
from scrapers.engine.options import Options
from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError
from scrapers.storage.frames import to_frame
from shisui.scraping import configured, find_scraper, scraping


def scrape(source: str | Path | type[Scraper] | Scraper, /, **arguments: Any) -> pd.DataFrame:
    """Run a scraper and return this run's rows. They are also kept in the store.

    `source` is a name such as "douban.top250", a recipe's path or a scraper class. The arguments are the command
    line's options (`practice=True`, `limit=50`, `to="films.csv"`, `saved="page.html"` for `--from`) and the
    scraper's own (`genre="喜剧"`). A run that is not complete raises a `ShisuiError` whose `table` has the rows so far.
    """
    found = find_scraper(str(source)) if isinstance(source, str | PurePath) else source
    shared = _typed(Options, {"practice": practice_is_default()} | arguments)
    own = _typed(found, arguments) if isinstance(found, type) else {}
    if unknown := arguments.keys() - shared.keys() - own.keys():
        known = [field.name for owner in (found, Options) for field in dataclasses.fields(owner) if field.metadata]  # type: ignore[arg-type]
        raise InputError(f"scrape() has no option {', '.join(sorted(unknown))}. It takes {', '.join(known)}.")
    options = Options(**shared)
    with scraping(configured(found, own, options) if isinstance(found, type) else found, options) as summary:
        table = to_frame(summary.run.dataset())
    if summary.error:
        error = summary.error(str(summary))
        error.table = table
        raise error
    print(summary, file=sys.stderr)
    return table


def _typed(owner: type, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments that are a dataclass's fields, converted as the command line would."""
    hints, typed = typing.get_type_hints(owner), {}
    for field in dataclasses.fields(owner):
        if field.init and field.name in arguments:
            hint, value = hints[field.name], arguments[field.name]
            if typing.get_origin(hint) is list and not isinstance(value, list | tuple):
                value = [value]
            if hint in (str, str | None, list[str], list[str] | None):  # ids may come as numbers, and files as paths
                value = (
                    list(map(str, value)) if isinstance(value, list | tuple) else value if value is None else str(value)
                )
            try:
                typed[field.name] = msgspec.convert(value, hint, strict=False, dec_hook=lambda kind, given: kind(given))
            except msgspec.ValidationError as error:
                raise InputError(f"{field.name}={value!r} will not do: {error}.") from None
    return typed
