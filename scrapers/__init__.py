"""Scrapers, and the engine and store that they run on."""

from pathlib import Path


def sites() -> list[str]:
    """The names of the site packages: those that `python -m` can run."""
    return sorted(path.parent.name for path in Path(__file__).parent.glob("*/__main__.py"))
