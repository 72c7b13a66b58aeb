"""`shisui scrape RECIPE.toml` and `shisui scrape SCRAPER.py`."""

import argparse

from shisui.cli.arguments import add_fields, add_scraping_options, run_scraper
from shisui.scraping import find_scraper


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments, and those that a scraper in a Python file declares."""
    parser.add_argument("file", metavar="RECIPE.toml|SCRAPER.py", help="what to run")
    script = next((word for word in parser.get_default("words") if word.lower().endswith(".py")), None)
    scraper = find_scraper(script) if script else None
    if scraper:
        add_fields(parser, scraper)
    add_scraping_options(parser)
    parser.set_defaults(run=lambda arguments: run_scraper(scraper or find_scraper(arguments.file), arguments))
