"""`shisui SITE SCRAPER`, for every scraper that a site package holds."""

import argparse
from functools import partial

from scrapers.engine.catalogue import scrapers_of
from shisui.cli.arguments import add_fields, add_scraping_options, run_scraper


def configure(parser: argparse.ArgumentParser) -> None:
    """Add a sub-command for each of the site's scrapers."""
    commands = parser.add_subparsers(title="scrapers", metavar="SCRAPER", required=True)
    for name, scraper in scrapers_of(parser.get_default("command")).items():
        purpose = (scraper.__doc__ or "").partition("\n")[0]
        command = commands.add_parser(name, help=purpose.replace("%", "%%"), description=purpose)
        add_fields(command, scraper)
        add_scraping_options(command)
        command.set_defaults(run=partial(run_scraper, scraper))
