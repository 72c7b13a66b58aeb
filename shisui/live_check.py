"""`shisui doctor --live`: whether each built-in scraper can still read its site."""

import dataclasses
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from scrapers.engine.addresses import host_of, parse_url
from scrapers.engine.options import Options
from scrapers.engine.scraper import Scraper
from scrapers.engine.summary import Summary
from scrapers.errors import IncompleteError, LayoutError, RefusedError
from shisui.scraping import built_in, scraping

_VERDICTS = {"refused": "refused", "forbidden": "refused", "changed": "changed"}
# The gravest comes first, as in a run.
_FAILURES = {
    "refused": (RefusedError, "Wait, log in with `shisui login URL`, or read pages saved by hand with --from."),
    "changed": (LayoutError, "Run that scraper itself: it keeps the page for inspection."),
    "unreachable": (IncompleteError, "Check your connection, or try again later."),
}


@dataclass
class Finding:
    """How one scraper fared."""

    scraper: str
    verdict: str
    reason: str


def check_live(options: Options) -> int:
    """Print one finding a line. The exit code is that of the gravest."""
    if options.practice:
        print("These are the practice sites. The result says nothing about the real ones.\n")
    print(f"{'Scraper':<18}{'Result':<13}Reason")
    verdicts = set()
    for finding in _findings(options):
        print(f"{finding.scraper:<18}{finding.verdict:<13}{finding.reason}", flush=True)
        verdicts.add(finding.verdict)
    failures = [verdict for verdict in _FAILURES if verdict in verdicts]
    advice = [f"{verdict}: {_FAILURES[verdict][1]}" for verdict in failures]
    print("", *advice or ["Every scraper read its page."], sep="\n")
    return _FAILURES[failures[0]][0].exit_code if failures else 0


def _findings(options: Options) -> Iterator[Finding]:
    last_asked: dict[str, float] = {}
    blocked: dict[str, str] = {}
    for dotted, kind in built_in().items():
        name, scraper = dotted.replace(".", " "), kind(**kind.example)
        host = host_of(parse_url(next(iter(scraper.start())).url))
        if host in blocked:
            yield Finding(name, "refused", f"not asked, because {host} has just refused {blocked[host]}")
            continue
        if host in last_asked:  # each run keeps its own pace, and knows nothing of the one before
            time.sleep(max(0, last_asked[host] + _gap(scraper, options) - time.monotonic()))
        with (
            tempfile.TemporaryDirectory(prefix="shisui-check-") as folder,
            scraping(scraper, dataclasses.replace(options, db=Path(folder, "check.db"), limit=1)) as summary,
        ):
            finding = Finding(name, *_judge(summary, host))
        last_asked[host] = time.monotonic()
        if "refused" in summary.tally.states:
            blocked[host] = name
        yield finding


def _gap(scraper: Scraper, options: Options) -> float:
    usual = 0 if options.practice else max(1, scraper.delay)
    return usual if options.delay is None else options.delay


def _judge(summary: Summary, host: str) -> tuple[str, str]:
    tally = summary.tally
    for state, _, reason in tally.failures:
        # The kept page goes with the temporary store.
        return _VERDICTS.get(state, "unreachable"), reason.partition(". The page is kept")[0].rstrip(".")
    if not tally.rows:
        return "changed", f"{host} lists nothing where there should be records"
    if tally.set_aside:
        return "changed", f"some records cannot be read: {tally.set_aside[0][0]}"
    return "ok", f"read a page of {host}"
