"""Shisui turns script-heavy web pages into clean tables and chart reports.

films = shisui.scrape("douban.top250", practice=True)
shisui.report(shisui.clean(films).table, out="report")
"""

import importlib
from typing import TYPE_CHECKING

from shisui import namesakes  # noqa: F401  # first, because it explains why the next import would fail

# isort: split
from scrapers.errors import IncompleteError, InputError, LayoutError, RefusedError, ShisuiError
from scrapers.version import __version__

if TYPE_CHECKING:
    from analysis.mood import sentiment, sentiment_words
    from scrapers.engine import Dated, End, Page, Record, Render, Request, Scraper, SetAside, Total, each, option
    from shisui import charts, toolbox
    from shisui.api import scrape
    from shisui.cleaning import clean
    from shisui.reporting import report
    from shisui.tables import export, read

__all__ = [
    "Dated", "End", "IncompleteError", "InputError", "LayoutError", "Page", "Record", "RefusedError", "Render",
    "Request", "Scraper", "SetAside", "ShisuiError", "Total", "__version__", "charts", "clean", "each", "export",
    "option", "read", "report", "scrape", "sentiment", "sentiment_words", "toolbox",
]  # fmt: skip

_HOMES = {"clean": "shisui.cleaning", "report": "shisui.reporting", "scrape": "shisui.api"}
_HOMES |= {"export": "shisui.tables", "read": "shisui.tables"}
_HOMES |= {"sentiment": "analysis.mood", "sentiment_words": "analysis.mood"}


def __getattr__(name: str) -> object:
    # Loaded on use, so that the command line does not wait for pandas and matplotlib.
    if name not in __all__:
        raise AttributeError(f"module 'shisui' has no attribute {name!r}")
    if name in ("charts", "toolbox"):
        return importlib.import_module(f"shisui.{name}")
    return getattr(importlib.import_module(_HOMES.get(name, "scrapers.engine")), name)


def __dir__() -> list[str]:
    return __all__
