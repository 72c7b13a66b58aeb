"""Finds the built-in scrapers by their place: `scrapers/SITE/NAME.py`, in a package with a `__main__.py`."""

import importlib
import importlib.util
import pkgutil
import sys
import traceback
from pathlib import Path

from scrapers.engine.scraper import Scraper
from scrapers.errors import InputError


def scrapers_of(site: str) -> dict[str, type[Scraper]]:
    """A site's scrapers by name."""
    found = {}
    for module in pkgutil.iter_modules(importlib.import_module(f"scrapers.{site}").__path__):
        if not module.name.startswith("_"):
            for scraper in defined_in(vars(importlib.import_module(f"scrapers.{site}.{module.name}"))):
                found[module.name] = scraper
    return found


def scraper_in_file(path: Path) -> type[Scraper]:
    """The one scraper that a user's Python file defines. Like any script, it can import its neighbours."""
    if not path.is_file():
        raise InputError(f"There is no file {path}.")
    spec = importlib.util.spec_from_file_location(f"shisui_user_{path.stem}", path)
    assert spec is not None and spec.loader is not None
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    sys.path.append(str(path.resolve().parent))
    try:
        spec.loader.exec_module(module)
    except Exception as error:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == spec.origin]
        place = f", line {frames[-1].lineno}" if frames else ""
        raise InputError(f"{path}{place}: {type(error).__name__}: {error}") from error
    found = defined_in(vars(module))
    if len(found) != 1:
        raise InputError(f"{path} must define one subclass of shisui.Scraper with a `table`, not {len(found)}.")
    if missing := [name for name in ("record", "key") if not hasattr(found[0], name)]:
        raise InputError(f"{path}: {found[0].__name__} must declare its {' and '.join(missing)}.")
    return found[0]


def defined_in(namespace: dict[str, object]) -> list[type[Scraper]]:
    """The scrapers that a module defines itself. Bases have no table and are left out."""
    return [
        value
        for value in namespace.values()
        if isinstance(value, type)
        and issubclass(value, Scraper)
        and value.__module__ == namespace["__name__"]
        and hasattr(value, "table")
    ]
