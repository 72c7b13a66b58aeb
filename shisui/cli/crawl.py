"""`shisui crawl URL...`."""

import argparse
from functools import partial

from scrapers.web import WebCrawler
from shisui.cli.arguments import add_fields, add_scraping_options, run_scraper


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_fields(parser, WebCrawler)
    add_scraping_options(parser)
    parser.set_defaults(run=partial(run_scraper, WebCrawler))
