"""robots.txt, as RFC 9309 has it."""

from functools import lru_cache

from protego import Protego

AGENT = "shisui"
MOST_BYTES = 1 << 20  # the RFC asks for at least 500 KiB
REFRESH_SECONDS = 24 * 3600


class Rules:
    """One origin's rules for one agent. An empty file allows everything."""

    def __init__(self, content: bytes = b"", agent: str = AGENT) -> None:
        self._parsed = Protego.parse(content[:MOST_BYTES].decode("utf-8-sig", errors="replace"))
        self._can_fetch = lru_cache(maxsize=256)(self._parsed.can_fetch)  # a page is asked about more than once
        self._agent = agent

    def allows(self, url: str) -> bool:
        """Whether the address may be asked for."""
        return self._can_fetch(url, self._agent)

    @property
    def delay(self) -> float:
        """The seconds between requests that the site asks for."""
        return self._parsed.crawl_delay(self._agent) or 0

    @property
    def sitemaps(self) -> list[str]:
        """The sitemaps that the file names."""
        return list(self._parsed.sitemaps)
