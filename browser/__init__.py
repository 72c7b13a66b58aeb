"""One interface to Chromium over Playwright and Selenium.

async with Pool(Launch(driver="selenium")) as pool, pool.tab() as tab:
    snapshot = await tab.open("https://example.org/", Wanted("div.film"))
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from browser.launch import Launch
    from browser.pool import Pool
    from browser.snapshot import Reply, Snapshot, Wanted, Watcher
    from browser.tab import Tab

__all__ = ["Launch", "Pool", "Reply", "Snapshot", "Tab", "Wanted", "Watcher"]

_MODULES = {"Launch": "launch", "Pool": "pool", "Tab": "tab"}


def __getattr__(name: str) -> object:
    # Loaded on use, because run.py imports `browser.find` before any library is installed.
    if name not in __all__:
        raise AttributeError(name)
    return getattr(importlib.import_module(f"browser.{_MODULES.get(name, 'snapshot')}"), name)
