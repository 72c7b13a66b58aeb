"""Crawl4AI: a reused tab for each worker, and prefetch mode, which skips cleaning and Markdown."""

import asyncio
import os

import job
from parsel import Selector

# Both are read on import: its files stay in the run's folder, and LiteLLM downloads no price list.
os.environ |= {"CRAWL4_AI_BASE_DIRECTORY": ".", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}

from crawl4ai import AsyncWebCrawler, BrowserConfig, CacheMode, CrawlerRunConfig
from crawl4ai.async_crawler_strategy import AsyncHTTPCrawlerStrategy


def renderer():
    # Not text_mode, which turns scripts off.
    crawler = AsyncWebCrawler(config=BrowserConfig(light_mode=True, extra_args=job.FLAGS, verbose=False))
    # No setting names the browser's program.
    manager = crawler.crawler_strategy.browser_manager
    launch = manager._build_browser_args() | {"executable_path": job.options.browser}
    manager._build_browser_args = lambda: launch
    return crawler


def downloader():
    strategy = AsyncHTTPCrawlerStrategy(max_connections=job.options.concurrency)
    return AsyncWebCrawler(crawler_strategy=strategy, config=BrowserConfig(verbose=False))


async def main():
    configs = [
        CrawlerRunConfig(
            session_id=f"tab{worker}",
            cache_mode=CacheMode.DISABLED,
            wait_for=f"css:{job.ITEM}",
            delay_before_return_html=0,
            prefetch=True,
            verbose=False,
        )
        for worker in range(job.options.concurrency)
    ]
    async with renderer() if job.options.browser else downloader() as crawler:

        async def read(url, worker):
            job.save(Selector((await crawler.arun(url, configs[worker])).html))

        await job.share_out(read)


asyncio.run(main())
job.finish()
