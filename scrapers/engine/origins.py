"""Where an address is really served. In practice mode each real host has a stand-in on loopback."""

import re
from collections.abc import Mapping

from yarl import URL

from scrapers.engine.addresses import is_loopback
from scrapers.errors import InputError

_LOOPBACK_ORIGIN = re.compile(r"http://127\.0\.0\.1:\d+")


class Origins:
    """Scrapers and the store see only the real addresses, so rows do not depend on today's ports."""

    def __init__(self, stand_ins: Mapping[str, str] | None = None) -> None:
        self._stand_ins = stand_ins
        self._real = {origin: f"https://{host}" for host, origin in (stand_ins or {}).items()}

    def outward(self, url: URL) -> URL:
        """The address to connect to."""
        host = url.host or ""
        if self._stand_ins is None or is_loopback(host):
            return url
        if host not in self._stand_ins:
            raise InputError(f"No practice site stands in for {host}. `shisui practice` lists those that exist.")
        return URL(self._stand_ins[host] + str(url.relative()), encoded=True)

    def inward(self, text: str) -> str:
        """An address or a body, with the real origins put back."""
        return _LOOPBACK_ORIGIN.sub(lambda found: self._real.get(found[0], found[0]), text) if self._real else text
