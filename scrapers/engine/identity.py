"""How Shisui names itself, over HTTP and in the browser alike."""

import sys

from scrapers.version import __version__

_PLATFORM = {"win32": "Windows NT 10.0; Win64; x64", "darwin": "Macintosh; Intel Mac OS X 10_15_7"}

USER_AGENT = (
    f"Mozilla/5.0 ({_PLATFORM.get(sys.platform, 'X11; Linux x86_64')}) AppleWebKit/537.36 (KHTML, like Gecko) "
    f"Chrome/156.0.0.0 Safari/537.36 shisui/{__version__}"
)
