"""Fetch a driver with webdriver-manager. Run as: download_driver.py DRIVER_NAME BROWSER_VERSION FOLDER"""

# mypy: allow-untyped-calls

import sys

from webdriver_manager.chrome import ChromeDriverManager
from webdriver_manager.core.driver_cache import DriverCacheManager
from webdriver_manager.core.os_manager import OperationSystemManager
from webdriver_manager.microsoft import EdgeChromiumDriverManager


def download(driver_name: str, browser_version: str, folder: str) -> None:
    system = OperationSystemManager()
    # Left alone, webdriver-manager asks the system's default browser, which may not be the one being driven.
    system.get_browser_version_from_os = lambda browser_type=None: browser_version or None  # type: ignore[method-assign]
    manager = EdgeChromiumDriverManager if driver_name == "msedgedriver" else ChromeDriverManager
    cache = DriverCacheManager(root_dir=folder, os_system_manager=system)
    manager(os_system_manager=system, cache_manager=cache).install()


if __name__ == "__main__":
    download(*sys.argv[1:])
