"""The SQLite store, and the targets that are filled from it."""

from scrapers.errors import InputError

__all__ = ["InputError"]
