"""The crawl loop. What a scraper needs of it is exported here."""

from scrapers.engine.dated import Dated
from scrapers.engine.markup import Node
from scrapers.engine.page import Page
from scrapers.engine.request import Render, Request
from scrapers.engine.scraper import End, Found, Record, Scraper, SetAside, Total, each, option

__all__ = [
    "Dated",
    "End",
    "Found",
    "Node",
    "Page",
    "Record",
    "Render",
    "Request",
    "Scraper",
    "SetAside",
    "Total",
    "each",
    "option",
]
