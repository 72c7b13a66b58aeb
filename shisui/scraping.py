"""What the command line and the Python API share: finding a scraper, and running it live or on the practice sites."""

import difflib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from scrapers import sites
from scrapers.engine.catalogue import scraper_in_file, scrapers_of
from scrapers.engine.job import run_job
from scrapers.engine.options import Options
from scrapers.engine.scraper import Scraper
from scrapers.engine.summary import Summary
from scrapers.errors import InputError


def built_in() -> dict[str, type[Scraper]]:
    """The built-in scrapers by names such as `douban.top250`."""
    return {f"{site}.{name}": scraper for site in sites() for name, scraper in scrapers_of(site).items()}


def find_scraper(name: str) -> type[Scraper]:
    """A built-in scraper by name, or the scraper of a recipe or a Python file."""
    if name.lower().endswith(".toml"):
        from scrapers.recipe import load_recipe

        return load_recipe(Path(name))
    if name.lower().endswith(".py"):
        return scraper_in_file(Path(name))
    if name == "crawl":
        from scrapers.web import WebCrawler

        return WebCrawler
    known = built_in()
    if name not in known:
        close = difflib.get_close_matches(name, known, n=1)
        hint = f"Did you mean {close[0]}?" if close else f"Give a .toml or .py file, or one of {', '.join(known)}."
        raise InputError(f"There is no scraper called {name}. {hint}")
    return known[name]


def configured(scraper: type[Scraper], arguments: dict[str, Any], options: Options) -> Scraper:
    """A scraper with its arguments. On the practice sites it needs none."""
    return scraper(**(scraper.example if options.practice and not options.saved else {}) | arguments)


@contextmanager
def scraping(scraper: Scraper, options: Options) -> Iterator[Summary]:
    """Run a scraper, with the practice sites up if it needs them."""
    with ExitStack() as stack:
        stand_ins = None
        if options.practice and not options.saved:
            from shisui.practice.server import serve

            stand_ins = stack.enter_context(serve()).origins
        yield stack.enter_context(run_job(scraper, options, stand_ins))
