"""Finds the built-in scrapers by their place: `scrapers/SITE/NAME.py`, in a package with a `__main__.py`."""

import importlib
import pkgutil

from scrapers.engine.scraper import Scraper


def scrapers_of(site: str) -> dict[str, type[Scraper]]:
    """A site's scrapers by name."""
    found = {}
    for module in pkgutil.iter_modules(importlib.import_module(f"scrapers.{site}").__path__):
        if not module.name.startswith("_"):
            for scraper in defined_in(vars(importlib.import_module(f"scrapers.{site}.{module.name}"))):
                found[module.name] = scraper
    return found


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
