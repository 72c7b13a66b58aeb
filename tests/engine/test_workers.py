import asyncio
from datetime import date

import psutil
import pytest

from scrapers.engine import Page
from scrapers.engine.harvest import ChangedError, Harvester
from scrapers.engine.workers import Worker
from scrapers.recipe import scraper_for
from scrapers.recipe.reading import parse_recipe

RECIPE = 'name = "t"\nstart = "http://localhost/"\nitem = "li"\nkey = "id"\n[fields]\nid = "::text"'


def test_a_page_gives_the_same_in_the_worker_and_after_its_death(monkeypatch):
    monkeypatch.setattr("scrapers.engine.workers._SAMPLE_SECONDS", 0)
    monkeypatch.setattr("scrapers.engine.workers._BUSY_SHARE", 1e-9)
    monkeypatch.setattr("os.cpu_count", lambda: 2)
    scraper = scraper_for(parse_recipe(RECIPE))()
    request = next(scraper.start())

    async def main():
        worker = Worker(Harvester(scraper, scraper.schema(), date(2027, 1, 1)).served)

        def read(html):
            return worker.read(Page(request.url, html, 200, request))

        traits = None
        while traits is None:  # only the worker works these out
            traits = (await read("<li>a")).traits
            await asyncio.sleep(0.05)
        assert [one.rows for one in await asyncio.gather(*(read(f"<li>{n}") for n in range(50)))] == [
            [(str(n),)] for n in range(50)
        ]
        with pytest.raises(ChangedError):
            await read("<p>redesigned")
        worker._process.kill()
        assert (await read("<li>b")).rows == [("b",)]
        await worker.close()

    asyncio.run(main())


@pytest.mark.parametrize("turns", range(8))
def test_a_worker_that_is_closed_as_it_starts_leaves_nothing_behind(turns):
    async def main():
        before, worker = psutil.Process().children(), Worker(len)
        worker.start()
        for _ in range(turns):
            await asyncio.sleep(0)
        await worker.close()
        assert len(asyncio.all_tasks()) == 1
        assert set(psutil.Process().children()) <= set(before)

    asyncio.run(main())
