"""How the browser is started."""

import os
import shlex
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

WINDOW = (1280, 900)

# Nothing but the pages may use the network, and a tab in the background must run at full speed.
# Without RenderDocument a tab keeps its frame from page to page of one site; sites stay in separate processes.
_FLAGS = (
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-renderer-backgrounding",
    "--disable-back-forward-cache",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--disable-features=RenderDocument,PaintHolding,HttpsUpgrades,MediaRouter,OptimizationHints,Translate",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--mute-audio",
    "--no-first-run",
    "--window-size={},{}".format(*WINDOW),
)


@dataclass(frozen=True)
class Launch:
    """The choices that hold for a browser's whole life."""

    driver: Literal["playwright", "selenium"] = "playwright"
    show: bool = False
    user_agent: str | None = None
    proxy: str | None = None
    cookies: list[dict[str, Any]] = field(default_factory=list, repr=False)
    """In the form of DevTools' `Network.CookieParam`."""
    local_storage: dict[str, dict[str, str]] = field(default_factory=dict, repr=False)
    """Entries by origin."""

    @property
    def sandbox(self) -> bool:
        """On, except as root, where Chromium refuses to start with it, or where the user has opted out."""
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0
        return not is_root and os.environ.get("SHISUI_NO_SANDBOX") != "1"

    def environment(self, folder: Path) -> dict[str, Any]:
        """Keeps the browser's temporary files in its own folder, since it is never given time to remove them."""
        return os.environ | dict.fromkeys(("TMPDIR", "TEMP", "TMP"), str(folder))

    def flags(self) -> list[str]:
        """Chromium's command line, apart from what a driver adds."""
        flags = [*_FLAGS, *shlex.split(os.environ.get("SHISUI_BROWSER_FLAGS", ""))]
        if self.user_agent:
            flags.append(f"--user-agent={self.user_agent}")
        if self.proxy:
            scheme, _, address = self.proxy.partition("://")
            # The password stays off the command line, which other users can read. The tab answers the challenge.
            flags += [f"--proxy-server={scheme}://{address.rpartition('@')[2]}", "--proxy-bypass-list=<-loopback>"]
        return flags
