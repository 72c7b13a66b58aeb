"""What the peers' scripts share: the command line, the reading of a page and the rows file."""

import argparse
import asyncio
import json
import time
from pathlib import Path

ITEM = "div.film"
# Unlike aborting each request, this flag costs no round trip and leaves the browser's cache on.
FLAGS = ["--blink-settings=imagesEnabled=false", "--disable-background-networking", "--disable-gpu"]

_parser = argparse.ArgumentParser()
_parser.add_argument("address")
_parser.add_argument("--pages", type=int, required=True)
_parser.add_argument("--concurrency", type=int, required=True)
_parser.add_argument("--browser", help="the browser to render with; without it, plain HTTP")
_parser.add_argument("--chromedriver")
_parser.add_argument("--block", action="store_true", help="let Scrapling abort style sheets and fonts too")
options = _parser.parse_args()
urls = [f"{options.address}?page={number}" for number in range(1, options.pages + 1)]

_rows = Path("rows.jsonl").open("w", encoding="utf-8")  # noqa: SIM115
_saved_at = []


def save(page):
    """Write the films of a page that has Parsel's interface, as Scrapling's pages also do."""
    for film in page.css(ITEM):
        row = {
            "id": film.attrib["data-id"],
            "title": film.css("h2 a::text").get(),
            "year": int(film.css(".year::text").get()),
            "genre": film.css(".genre::text").get(),
            "rating": float(film.css(".rating::text").get()),
            "votes": int(film.css(".votes::text").get().removesuffix("人评价")),
        }
        _rows.write(json.dumps(row, ensure_ascii=False) + "\n")
    _saved_at.append(time.perf_counter())


async def share_out(read):
    """Await `read(url, worker)` for every page, with as many workers as the concurrency."""
    waiting = iter(urls)

    async def work(worker):
        for url in waiting:
            await read(url, worker)

    await asyncio.gather(*map(work, range(options.concurrency)))


def finish():
    """Close the rows, and note the seconds a page after the first batch, which screening projects from."""
    _rows.close()
    steady = _saved_at[options.concurrency - 1 :]
    if len(steady) > 1:
        Path("pace.txt").write_text(str((steady[-1] - steady[0]) / (len(steady) - 1)), encoding="utf-8")
