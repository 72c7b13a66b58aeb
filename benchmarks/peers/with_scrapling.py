"""Scrapling: one session for all pages. Its fingerprint data comes with its packages."""

import asyncio
import logging

import job
from scrapling import fetchers


async def render():
    async with fetchers.AsyncStealthySession(
        executable_path=job.options.browser,
        extra_flags=job.FLAGS,
        max_pages=job.options.concurrency,
        disable_resources=job.options.block,
        wait_selector=job.ITEM,
        google_search=False,
    ) as session:
        await read_all(session.fetch)


async def download():
    async with fetchers.FetcherSession(stealthy_headers=False) as session:
        await read_all(session.get)


async def read_all(fetch):
    logging.getLogger("scrapling").setLevel(logging.ERROR)

    async def read(url, _):
        job.save(await fetch(url))

    await job.share_out(read)


asyncio.run(render() if job.options.browser else download())
job.finish()
