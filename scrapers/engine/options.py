"""The options of every scraping command, defined once for the command line and the Python API."""

import math
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, Literal
from urllib.parse import urlsplit

from scrapers.engine.identity import USER_AGENT
from scrapers.errors import InputError
from scrapers.storage.targets import TARGETS


def _option(default: object, metavar: str | None, help: str, flag: str | None = None) -> Any:
    metadata = {"help": help, "metavar": metavar, "flag": flag}
    return (
        field(default_factory=list, metadata=metadata) if default == [] else field(default=default, metadata=metadata)
    )


@dataclass(kw_only=True)
class Options:
    """How to fetch, and where the rows go."""

    db: Path = _option(Path("shisui.db"), "FILE", "the store (default: shisui.db)")
    to: list[str] = _option([], "TARGET", f"also write this run's rows to {TARGETS}")
    saved: list[Path] = _option(
        [], "PATH", "read saved pages (a file, a folder or a HAR), with no network; repeatable", "--from"
    )
    day: date | None = _option(None, "YYYY-MM-DD", "the day on which the saved pages were saved")
    save_pages: Path | None = _option(None, "DIR", "keep the pages, so that --from DIR gives the same rows again")
    practice: bool = _option(False, None, "use the bundled practice sites, whose data is invented")
    driver: Literal["playwright", "selenium"] = _option(
        "playwright", None, "what drives the browser (default: playwright)"
    )
    mode: Literal["auto", "browser", "http"] = _option(
        "auto", None, "auto takes the cheapest way proven to give the browser's rows"
    )
    concurrency: int | None = _option(None, "N", "pages at once (default: 8, of them 4 in the browser)")
    delay: float | None = _option(None, "S", "seconds between requests to a host (default: 1 or more; 0 on loopback)")
    limit: int | None = _option(None, "N", "stop after this many rows")
    show: bool = _option(False, None, "show the browser's window")
    proxy: str | None = _option(None, "URL", "send requests through this HTTP proxy")
    user_agent: str | None = _option(None, "TEXT", "send this user agent")
    ignore_robots: bool = _option(False, None, "skip robots.txt, if you have the site's permission")
    fresh: bool = _option(False, None, "start a new run although the last one is unfinished; deletes no rows")
    cluster: str | None = _option(None, "ADDRESS", "fetch and parse on a Dask cluster, such as tcp://HOST:8786")

    def __post_init__(self) -> None:
        if self.concurrency is not None and not 1 <= self.concurrency <= 256:
            raise InputError(f"--concurrency must be from 1 to 256, not {self.concurrency}.")
        if self.limit is not None and self.limit < 1:
            raise InputError(f"--limit must be 1 or more, not {self.limit}.")
        if self.delay is not None and not 0 <= self.delay < math.inf:
            raise InputError(f"--delay must be 0 or more seconds, not {self.delay:g}.")
        if self.day and not self.saved:
            raise InputError("--day dates saved pages, so it needs --from. A live run has today's date.")
        if self.saved and self.save_pages:
            raise InputError("--save-pages keeps the pages of a live run, so it does not go with --from.")
        if self.cluster and (self.saved or self.show):
            raise InputError("--cluster reads pages on other computers, so it does not go with --from or --show.")
        if self.user_agent and not (self.user_agent.isascii() and self.user_agent.isprintable()):
            raise InputError("--user-agent must be one line of plain ASCII text.")
        if self.proxy and not _is_proxy(self.proxy):
            raise InputError("--proxy must be an HTTP proxy's address, such as http://127.0.0.1:7890.")

    @property
    def user_agent_in_use(self) -> str:
        """The user's, or Shisui's own."""
        return self.user_agent or USER_AGENT

    @property
    def proxy_in_use(self) -> str | None:
        """None for the practice sites, which are on this computer."""
        return None if self.practice else self.proxy


def _is_proxy(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
