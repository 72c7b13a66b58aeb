"""Crawlee: storage in memory, a fixed concurrency and no fingerprints.

It downloads the public suffix list only to compare host names, never for an IP address.
"""

import asyncio

import job
from crawlee import ConcurrencySettings, crawlers
from crawlee.configuration import Configuration
from crawlee.storage_clients import MemoryStorageClient
from parsel import Selector


async def read_rendered(context):
    await context.page.wait_for_selector(job.ITEM, state="attached")
    job.save(Selector(await context.page.content()))


async def read_plain(context):
    job.save(context.selector)


async def main():
    at_once = job.options.concurrency
    settings = {
        "concurrency_settings": ConcurrencySettings(at_once, at_once, desired_concurrency=at_once),
        "configuration": Configuration(log_level="ERROR"),
        "storage_client": MemoryStorageClient(),
        "use_session_pool": False,
    }
    if job.options.browser:
        crawler = crawlers.PlaywrightCrawler(
            request_handler=read_rendered,
            browser_launch_options={
                "chromium_sandbox": False,  # Playwright's default, which the other peers keep
                "executable_path": job.options.browser,
                "args": job.FLAGS,
            },
            goto_options={"wait_until": "commit"},
            fingerprint_generator=None,
            headless=True,
            **settings,
        )
    else:
        crawler = crawlers.ParselCrawler(request_handler=read_plain, **settings)
    await crawler.run(job.urls)


asyncio.run(main())
job.finish()
