"""The link-following crawler."""

from scrapers.web.crawler import WebCrawler

__all__ = ["WebCrawler"]
