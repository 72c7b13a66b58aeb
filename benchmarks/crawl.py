"""Time `shisui crawl` in each order on a small and a ten times larger site, and compare a focused crawl with bfs."""

import argparse
import sys
import tempfile
from pathlib import Path

import results
from link_site import SUBJECTS
from measuring import measure, read_lines

from run import attempt, serving

SITE = Path(__file__).with_name("link_site.py")
ORDERS = ["bfs", "dfs", "backlinks", "pagerank", "large-site"]
CRAWL = [sys.executable, "-m", "shisui", "crawl", "--to", "rows.jsonl"]
BUDGET = 500


def orders(names: list[str], pages: int) -> None:
    print("| Order | Pages | Seconds | Pages a second | Peak MB |\n|---|---|---|---|---|")
    for order in names:
        for size in (pages, 10 * pages):
            with serving(SITE, size) as (origin, truth):
                options = ["--order", order, "--concurrency", "32", "--depth", str(size)]
                run = attempt([*CRAWL, f"{origin}/p/0", *options], truth)
            figures = f"{run['seconds']:.1f} | {size / run['seconds']:.0f} | {run['megabytes']:.0f}"
            print(f"| {order} | {size:,} | {run['problem'] or figures} |", flush=True)


def focus(pages: int) -> None:
    topic = SUBJECTS[3]  # not the start page's
    with serving(SITE, pages) as (origin, _):
        for options in (["--order", "bfs"], ["--topic", topic]):
            with tempfile.TemporaryDirectory() as name:
                run = measure([*CRAWL, f"{origin}/p/0", "--limit", str(BUDGET), *options], Path(name))
                found = sum(row["title"].startswith(topic) for row in read_lines(Path(name, "rows.jsonl")))
            print(f"{' '.join(options)}: {run.problem or found} of {BUDGET} pages on the topic", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=10_000, help="of the small site (default: 10,000)")
    parser.add_argument("--order", nargs="*", choices=ORDERS, default=ORDERS)
    arguments = parser.parse_args()
    focus(arguments.pages)
    orders(arguments.order, arguments.pages)
    print(results.hardware())
