"""Scrapy, with scrapy-playwright for rendered pages."""

import job
from scrapy import Request, Spider
from scrapy.crawler import AsyncCrawlerProcess

settings = {
    "CONCURRENT_REQUESTS": job.options.concurrency,
    "CONCURRENT_REQUESTS_PER_DOMAIN": job.options.concurrency,
    "COOKIES_ENABLED": False,  # the cookie middleware is also what has tldextract download the suffix list
    "DOWNLOAD_DELAY": 0,
    "LOG_LEVEL": "ERROR",
    "REMOTE_CONTROL_ENABLED": False,
    "TELNETCONSOLE_ENABLED": False,
}
if job.options.browser:
    from scrapy_playwright.page import PageMethod

    settings |= {
        "DOWNLOAD_HANDLERS": {"http": "scrapy_playwright.handler.ScrapyPlaywrightDownloadHandler"},
        "PLAYWRIGHT_LAUNCH_OPTIONS": {"executable_path": job.options.browser, "args": job.FLAGS},
        "PLAYWRIGHT_PROCESS_REQUEST_HEADERS": None,
    }


def rendering():
    return {
        "playwright": True,
        "playwright_page_goto_kwargs": {"wait_until": "commit"},
        "playwright_page_methods": [PageMethod("wait_for_selector", job.ITEM, state="attached")],
    }


class Films(Spider):
    name = "films"

    async def start(self):
        for url in job.urls:
            yield Request(url, meta=rendering() if job.options.browser else None)

    def parse(self, response):
        job.save(response)


process = AsyncCrawlerProcess(settings)
process.crawl(Films)
process.start()
job.finish()
