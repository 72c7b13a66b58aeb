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


def rate(order: str, pages: int) -> tuple[float, float]:
    """Return the pages a second and the peak megabytes of one crawl."""
    with serving(SITE, pages) as (origin, truth):
        run = attempt([*CRAWL, f"{origin}/p/0", "--order", order, "--concurrency", "32", "--depth", str(pages)], truth)
    if run["problem"]:
        sys.exit(f"{order}, {pages:,} pages: {run['problem']}")
    return pages / run["seconds"], run["megabytes"]


def orders(names: list[str], pages: int) -> None:
    """The small crawl runs before and after the large one, so that a drift in the machine's speed touches both."""
    print(f"| Order | Pages a second, {pages:,} pages | {10 * pages:,} pages | Peak MB |\n|---|---|---|---|")
    for order in names:
        (before, _), (large, megabytes), (after, _) = (rate(order, size) for size in (pages, 10 * pages, pages))
        small = (before + after) / 2
        print(f"| `{order}` | {small:.0f} | {large:.0f} ({large / small:.0%}) | {megabytes:.0f} |", flush=True)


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
